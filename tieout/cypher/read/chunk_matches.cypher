// Several searches in one round trip, with no text: most of their matches are never looked at.
CYPHER 5
UNWIND $searches AS search
RETURN search.number AS number, COLLECT {
  CALL db.index.fulltext.queryNodes('tieout_chunk_text', search.lucene, {limit: $k}) YIELD node, score
  WHERE score > 0
  RETURN [node.id, score]
} AS matches
