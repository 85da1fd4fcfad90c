// A chunk or table enters the search indexes with its second label.
CYPHER 5
MATCH (node:Tieout) WHERE node.id STARTS WITH $id
WITH node, CASE WHEN node.kind IN ['Chunk', 'Table'] THEN ['Tieout' + node.kind] ELSE [] END AS indexed
SET node:$([node.kind] + indexed)
REMOVE node:Staged
