CYPHER 5
UNWIND $rows AS row
MATCH (parent:Tieout {id: row.parent})
CREATE (parent)-[:CONTAINS]->(block:Tieout:Staged)
SET block = row.node
