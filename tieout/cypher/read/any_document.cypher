CYPHER 5
MATCH (document:Document:Tieout)
RETURN document.id AS id LIMIT 1
