CYPHER 5
UNWIND $ids AS id
MATCH (node:Tieout {id: id})
RETURN id, coalesce(node.text, node.quote, node.description, node.name, '') AS text
