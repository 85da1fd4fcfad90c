CYPHER 5
UNWIND $ids AS id
MATCH (node:Tieout {id: id}) WHERE node.bbox IS NOT NULL
RETURN id, node.bbox AS bbox
