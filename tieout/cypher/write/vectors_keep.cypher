// Beside the vector that serves, where no index sees it.
CYPHER 5
UNWIND $rows AS row
MATCH (node:Tieout {id: row.id})
SET node.reembedding = $run, node.next_text = row.text
WITH node, row
CALL db.create.setNodeVectorProperty(node, 'next_embedding', row.vector)
