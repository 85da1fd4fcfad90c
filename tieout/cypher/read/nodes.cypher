CYPHER 5
UNWIND $ids AS id
MATCH (node:Tieout {id: id}) WHERE node:Chunk OR node:Entity
RETURN id, CASE WHEN node:Chunk THEN 'chunk' ELSE 'entity' END AS kind,
       node.document AS document, node.page AS page,
       CASE WHEN node:Chunk THEN node.text ELSE node.name END AS text
