CYPHER 5
UNWIND $ids AS id
MATCH (removed:Tieout {id: id})
REMOVE removed.is_removed
