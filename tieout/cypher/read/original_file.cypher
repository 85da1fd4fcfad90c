CYPHER 5
MATCH (piece:Tieout) WHERE piece.id STARTS WITH $id + ':file:'
RETURN piece.content AS content ORDER BY piece.position
