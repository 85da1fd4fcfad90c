CYPHER 5
UNWIND $rows AS row
MATCH (node:Tieout {id: row.id})
REMOVE node.reembedding, node.next_embedding, node.next_text
