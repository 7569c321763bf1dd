-- What did each evaluator version judge in each run, and how? most_repeated is
-- the largest number of different individuals that it gave one identical score.
--
-- For DuckDB or Spark, over the tables of `claimwalk export parquet SOURCE... -o lake`.
-- Make a view of each table first:
--   DuckDB: CREATE VIEW fitness AS FROM 'lake/fitness/*/*.parquet';
--   Spark:  CREATE TEMPORARY VIEW fitness USING parquet OPTIONS (path 'lake/fitness');
WITH
judged AS (
  SELECT * FROM fitness WHERE status = 'active'
),
verdicts AS (
  SELECT run_id, evaluator, version,
    count(*) FILTER (WHERE verdict = 'pass') AS pass,
    count(*) FILTER (WHERE verdict = 'fail') AS fail,
    count(*) FILTER (WHERE verdict = 'inconclusive') AS inconclusive
  FROM judged
  GROUP BY run_id, evaluator, version
),
sole AS ( -- a record that names no objective counts if it has one score
  SELECT run_id, seq, min(name) AS name, min(score) AS score
  FROM scores GROUP BY run_id, seq HAVING count(*) = 1
),
counted AS (
  SELECT j.run_id, evaluator, version, target, goal, coalesce(objective, s.name) AS measure, coalesce(j.score, s.score) AS score
  FROM judged j LEFT JOIN sole s ON s.run_id = j.run_id AND s.seq = j.seq AND j.objective IS NULL
  WHERE coalesce(verdict, '') <> 'fail'
),
repeats AS (
  SELECT run_id, evaluator, version, count(DISTINCT target) AS sharing
  FROM counted
  WHERE abs(score) < CAST('Infinity' AS DOUBLE) -- both engines put NaN above Infinity
  GROUP BY run_id, evaluator, version, measure, goal, score
)
SELECT v.run_id AS run, v.evaluator AS name, v.version, pass, fail, inconclusive, coalesce(max(sharing), 0) AS most_repeated
FROM verdicts v LEFT JOIN repeats r ON r.run_id = v.run_id AND r.evaluator = v.evaluator AND r.version = v.version
GROUP BY v.run_id, v.evaluator, v.version, pass, fail, inconclusive
ORDER BY v.run_id, v.evaluator, v.version;
