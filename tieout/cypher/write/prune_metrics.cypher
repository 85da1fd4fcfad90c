// Takes the metrics whose last report is gone. Each gets the wording of the next, or goes too.
CYPHER 5
MATCH (metric:Metric:Tieout)
WHERE NOT EXISTS { (:Document)-[report:REPORTS]->(metric) WHERE report.rank = metric.rank }
WITH metric LIMIT $limit
WITH metric, head(COLLECT {
  MATCH (:Document)-[report:REPORTS]->(metric) RETURN report ORDER BY report.rank DESC
}) AS last
SET metric += coalesce(last {.name, .context, .company, .statement, .scope, .rank}, {})
FOREACH (_ IN CASE WHEN last IS NULL THEN [1] ELSE [] END | DETACH DELETE metric)
RETURN count(*) AS done
