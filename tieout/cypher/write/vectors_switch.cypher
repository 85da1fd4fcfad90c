CYPHER 5
UNWIND $rows AS row
MATCH (node:Tieout {id: row.id})
CALL db.create.setNodeVectorProperty(node, 'embedding', node.next_embedding)
REMOVE node.next_embedding, node.next_text
