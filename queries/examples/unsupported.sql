-- Which final claims are anything but supported? Worst first, across runs.
--
-- For DuckDB or Spark, over the tables of `claimwalk export parquet SOURCE... -o lake`.
-- Make a view of each table first:
--   DuckDB: CREATE VIEW claims AS FROM 'lake/claims/*/*.parquet';
--   Spark:  CREATE TEMPORARY VIEW claims USING parquet OPTIONS (path 'lake/claims');
SELECT run_id AS run, id, standing, text, reason
FROM claims
WHERE standing <> 'supported'
ORDER BY
  CASE standing WHEN 'contradicted' THEN 1 WHEN 'disputed' THEN 2 WHEN 'stale' THEN 3 WHEN 'unsupported' THEN 4 ELSE 5 END,
  run_id, seq;
