CYPHER 5
MATCH (document:Document:Tieout) WHERE document[$layer + '_made_by'] IS NOT NULL
RETURN document.id AS id, document[$layer + '_made_by'] AS made_by,
       document[$layer + '_failures'] AS failures
