// The chunks that print the lines of the statements in $statements, or a metric that the terms name.
CYPHER 5
UNWIND $documents AS id
MATCH (:Tieout {id: id})-[report:REPORTS]->(metric)
WITH id, report, metric, report.core <> [] AND all(term IN report.core WHERE term IN $terms) AS is_named
WHERE is_named OR report.is_primary AND report.statement IN $statements
CALL (id, metric) {
  MATCH (metric)<-[link:OF_METRIC]-(cell) WHERE cell.id STARTS WITH id
  WITH cell ORDER BY link.position LIMIT 1
  MATCH (cell)<-[:HAS_CELL]-()<-[:COVERS]-(chunk)
  WHERE chunk.page = cell.page AND chunk.text CONTAINS cell.text
    AND chunk.text CONTAINS coalesce(cell.row_path[-1], '')
  RETURN chunk.id AS chunk
}
RETURN chunk, CASE WHEN report.is_primary THEN report.statement END AS statement,
       collect(DISTINCT CASE WHEN is_named THEN report.terms END) AS named
