CYPHER 5
MATCH (piece:Tieout) WHERE piece.id STARTS WITH $id + ':' + $copy + ':'
RETURN piece.content AS content ORDER BY piece.position
