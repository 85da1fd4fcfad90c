CYPHER 5
UNWIND $ids AS id
MATCH (:Tieout {id: id})-[:MENTIONS]->(entity) WHERE entity.type <> 'value'
RETURN id AS chunk, entity.id AS entity
