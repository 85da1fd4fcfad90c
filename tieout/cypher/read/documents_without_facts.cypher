CYPHER 5
MATCH (document:Document:Tieout) WHERE document.has_facts IS NULL
WITH document ORDER BY document.name
RETURN properties(document) AS document
