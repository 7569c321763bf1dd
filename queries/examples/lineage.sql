-- What was an individual derived from? As written, it asks of the last one
-- that each run derived: change `subjects` to ask of others.
--
-- For DuckDB or Spark, over the tables of `claimwalk export parquet SOURCE... -o lake`.
-- Make a view of each table first:
--   DuckDB: CREATE VIEW edges AS FROM 'lake/edges/*/*.parquet';
--   Spark:  CREATE TEMPORARY VIEW edges USING parquet OPTIONS (path 'lake/edges');
-- It also reads individuals. Spark stops at 100 steps and a million rows, unless you raise
-- spark.sql.cteRecursionLevelLimit and spark.sql.cteRecursionRowLimit.
WITH RECURSIVE
subjects AS (
  SELECT i.run_id, max_by(i.id, i.seq) AS id
  FROM individuals i JOIN edges e ON e.run_id = i.run_id AND e.child = i.id
  GROUP BY i.run_id
),
-- Spark has no recursive UNION. DISTINCT keeps a row for each individual and
-- depth, where UNION ALL alone would keep one for each path.
walk (run_id, subject, id, depth) AS (
  SELECT run_id, id, id, 0 FROM subjects
  UNION ALL
  SELECT DISTINCT w.run_id, w.subject, e.parent, w.depth + 1
  FROM walk w JOIN edges e ON e.run_id = w.run_id AND e.child = w.id
)
SELECT w.run_id AS run, w.subject, w.id, i.kind, min(w.depth) AS depth, i.operator
FROM walk w JOIN individuals i ON i.run_id = w.run_id AND i.id = w.id
WHERE w.depth > 0
GROUP BY w.run_id, w.subject, w.id, i.kind, i.operator, i.seq
ORDER BY w.run_id, w.subject, min(w.depth), i.seq;
