// Hides up to $limit nodes of the old revisions, and marks the claims that cite them as stale.
CYPHER 5
MATCH (journal:Tieout {id: 'journal'})
UNWIND journal.retiring AS revision
MATCH (node:Tieout) WHERE node.id STARTS WITH revision AND NOT node:Staged
WITH node LIMIT $limit
CALL (node) {
  MATCH (claim:Claim:Tieout)-[:CITES]->(node)
  SET claim.stale = true
}
SET node:Staged
REMOVE node:$([node.kind, 'TieoutChunk', 'TieoutTable', 'TieoutSummary'])
