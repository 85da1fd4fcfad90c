// A node whose text has changed since this run embedded it is due again.
CYPHER 5
MATCH (node:TieoutChunk|TieoutEntity|TieoutSummary)
WHERE node.embedding IS NOT NULL
  AND (coalesce(node.reembedding, '') <> $run OR node.next_text <> node.text)
RETURN node.id AS id
