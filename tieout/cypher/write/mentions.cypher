CYPHER 5
UNWIND $rows AS row
MATCH (chunk:Tieout {id: row.chunk})
MATCH (entity:Tieout {id: row.entity})
CREATE (chunk)-[:MENTIONS {triples: row.triples, is_topic: row.is_topic}]->(entity)
