CYPHER 5
UNWIND $rows AS row
MATCH (community:Tieout {id: row.community})
CALL (community) {
  MATCH (community)<-[:SUMMARIZES]-(earlier)
  DETACH DELETE earlier
}
WITH community, row, COLLECT {
  UNWIND row.documents AS name RETURN name
  UNION
  MATCH (community)<-[:PARENT]-()<-[:SUMMARIZES]-(below) WHERE row.inherits
  UNWIND below.documents AS name RETURN name
} AS documents
CREATE (report:Tieout:Summary:TieoutReport)-[:SUMMARIZES]->(community)
SET report = row.node, report.documents = documents, community.name = row.node.name
WITH report, row
UNWIND row.evidence AS place
MATCH (source:Tieout {id: place.node})
CREATE (report)-[:EVIDENCE {statement: place.statement, start: place.start, end: place.end}]->(source)
