CYPHER 5
MATCH (document:Tieout {id: $id})
UNWIND $rows AS row
MERGE (entity:Tieout {id: row.id})
ON CREATE SET entity.name = row.naming.name, entity.type = row.naming.type
SET entity:Entity:TieoutUnsettled
CREATE (document)-[naming:NAMES]->(entity)
SET naming = row.naming
