// A metric takes the wording of the report that ranks last.
CYPHER 5
MATCH (document:Tieout {id: $document})
UNWIND $rows AS row
MERGE (metric:Tieout {id: row.id})
SET metric:Metric, metric += row.identity
CREATE (document)-[report:REPORTS]->(metric)
SET report = row.report, report += row.wording
FOREACH (_ IN CASE WHEN coalesce(metric.rank, '') <= report.rank THEN [1] ELSE [] END |
  SET metric += row.wording, metric.rank = report.rank)
FOREACH (issuer IN $issuers |
  MERGE (entity:Tieout {id: issuer.id})
  ON CREATE SET entity:Entity, entity.name = issuer.name, entity.type = issuer.type
  MERGE (metric)-[:REPORTED_BY]->(entity))
WITH metric, row
UNWIND range(0, size(row.cells) - 1) AS position
MATCH (cell:Tieout {id: row.cells[position]})
CREATE (cell)-[:OF_METRIC {position: position}]->(metric)
