// The chunks that a summary, entity or triple may quote. A summary's statements name theirs.
CYPHER 5
UNWIND range(0, size($hits) - 1) AS at
OPTIONAL MATCH (hit:Tieout {id: $hits[at].id})
UNWIND CASE WHEN size($hits[at].sources) > 0 THEN $hits[at].sources ELSE [hit.chunk] END AS id
WITH at, id WHERE hit.statements IS NULL OR hit.statements CONTAINS '"' + id + '"'
MATCH (chunk:Tieout:Chunk {id: id})
RETURN at, id, chunk.document AS document, chunk.page AS page, chunk.text AS text
