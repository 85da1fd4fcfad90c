CYPHER 5
UNWIND $rows AS row
MATCH (node:Tieout {id: row.id})
SET node.terms = row.terms
