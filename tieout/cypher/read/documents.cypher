CYPHER 5
MATCH (document:Document:Tieout)
RETURN document ORDER BY document.name
