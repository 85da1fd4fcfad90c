CYPHER 5
MATCH (document:Document:Tieout)
RETURN collect(document.id) AS ids
