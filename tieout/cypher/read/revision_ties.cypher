CYPHER 5
MATCH (result:Tieout) WHERE result.id STARTS WITH $id + ':'
MATCH (cell)-[ties:TIES]->(result)
RETURN result.id AS result, collect({cell: cell.id, edge: properties(ties)}) AS terms
