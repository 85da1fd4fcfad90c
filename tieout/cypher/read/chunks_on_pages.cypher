// Without pages, all of a document's chunks.
CYPHER 5
UNWIND $wanted AS wanted
MATCH (chunk:Tieout) WHERE chunk.id STARTS WITH wanted.id + ':chunk:'
  AND (wanted.pages IS NULL OR chunk.page IN wanted.pages)
RETURN chunk.id AS id, chunk.document AS document, chunk.page AS page, chunk.text AS text
ORDER BY document, chunk.position
