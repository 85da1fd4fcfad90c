CYPHER 5
MATCH (node:TieoutChunk|TieoutEntity|TieoutSummary) WHERE node.next_text IS NOT NULL
RETURN node.id AS id
