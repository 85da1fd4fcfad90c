CYPHER 5
UNWIND $ids AS id
OPTIONAL MATCH (node:Tieout {id: id})
RETURN collect([node.embedding]) AS rows
