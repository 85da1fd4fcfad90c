CYPHER 5
MATCH (entity:Entity:Tieout) WHERE NOT entity:TieoutEntity AND entity.text IS NOT NULL
RETURN entity.id AS id, entity.text AS text ORDER BY id
