// Shows up to $limit parts of the new revision.
// A chunk or table enters the search indexes with its second label.
CYPHER 5
MATCH (journal:Tieout {id: 'journal'})
WITH journal.publishing + ':' AS prefix
MATCH (node:Tieout) USING INDEX node:Tieout(id) WHERE node.id STARTS WITH prefix AND node:Staged
WITH node LIMIT $limit
WITH node, CASE WHEN node.kind IN ['Chunk', 'Table'] THEN ['Tieout' + node.kind] ELSE [] END AS indexed
SET node:$([node.kind] + indexed)
REMOVE node:Staged
