// A claim is stale once the figure that it cites is read otherwise.
CYPHER 5
UNWIND $rows AS row
MATCH (node:Tieout {id: row.id})
SET node += row.changes
WITH node, row WHERE row.outdates
MATCH (claim:Claim:Tieout)-[:CITES]->(node)
SET claim.stale = true
