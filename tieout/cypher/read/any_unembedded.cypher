CYPHER 5
MATCH (entity:TieoutUnembedded)
RETURN entity.id AS id LIMIT 1
