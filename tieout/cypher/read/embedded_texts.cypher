CYPHER 5
UNWIND $ids AS id
MATCH (node:Tieout {id: id})
RETURN id, node.text AS text
