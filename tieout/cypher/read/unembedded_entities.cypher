CYPHER 5
MATCH (entity:TieoutUnembedded)
RETURN entity.id AS id, entity.text AS text ORDER BY id
