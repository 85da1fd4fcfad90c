CYPHER 5
MATCH (store:Tieout {id: 'store'})
RETURN properties(store) AS store
