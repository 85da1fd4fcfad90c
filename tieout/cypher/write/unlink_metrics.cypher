CYPHER 5
MATCH (:Tieout {id: $document})-[report:REPORTS]->(metric:Metric)
WITH report, metric LIMIT $limit
CALL (metric) {
  MATCH (cell)-[link:OF_METRIC]->(metric) WHERE cell.id STARTS WITH $document
  DELETE link
}
DELETE report
RETURN count(*) AS done
