CYPHER 5
MATCH (document:Document:Tieout {name: $document})
RETURN properties(document) AS document
