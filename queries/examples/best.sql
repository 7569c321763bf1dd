-- Which individuals rank highest in each run, for each evaluator version and
-- objective? Take run_id out of the last PARTITION BY for one ranking of all runs.
--
-- For DuckDB or Spark, over the tables of `claimwalk export parquet SOURCE... -o lake`.
-- Make a view of each table first:
--   DuckDB: CREATE VIEW fitness AS FROM 'lake/fitness/*/*.parquet';
--   Spark:  CREATE TEMPORARY VIEW fitness USING parquet OPTIONS (path 'lake/fitness');
-- It also reads individuals and archives.
WITH
live AS (
  SELECT run_id, seq, target, evaluator, version, verdict, objective, goal, score,
    row_number() OVER (PARTITION BY run_id, target, evaluator ORDER BY seq DESC) AS age,
    row_number() OVER (PARTITION BY run_id, target, evaluator, version, objective, goal ORDER BY seq DESC) AS score_age
  FROM fitness
  WHERE status = 'active' AND NOT lapsed
),
failed AS (
  SELECT run_id, target FROM live WHERE age = 1 AND verdict = 'fail'
),
selections AS (
  SELECT run_id, members, row_number() OVER (PARTITION BY run_id, archive ORDER BY seq DESC) AS age
  FROM archives
  WHERE action = 'select'
),
ranked AS (
  SELECT l.*, rank() OVER (
    PARTITION BY l.run_id, evaluator, version, objective, goal
    ORDER BY CASE goal WHEN 'min' THEN score ELSE -score END) AS place
  FROM live l JOIN individuals i ON i.run_id = l.run_id AND i.id = l.target
  WHERE score_age = 1 AND coalesce(verdict, '') <> 'fail' AND i.tainted_by IS NULL
    AND abs(score) < CAST('Infinity' AS DOUBLE) -- both engines put NaN above Infinity
    AND NOT EXISTS (SELECT 1 FROM failed f WHERE f.run_id = l.run_id AND f.target = l.target)
)
SELECT run_id AS run, target AS id, evaluator, version, objective, goal, score, place AS rank,
  EXISTS (SELECT 1 FROM selections s WHERE s.run_id = r.run_id AND s.age = 1 AND array_contains(s.members, r.target)) AS selected
FROM ranked r
ORDER BY run_id, evaluator, version, objective, goal, place, target;
