CYPHER 5
MERGE (store:Tieout {id: 'store'})
ON CREATE SET store:Store, store += $properties
RETURN properties(store) AS store
