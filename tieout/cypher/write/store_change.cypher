// With a $run, only while that is the store's re-embedding. It follows the lock, to read the latest.
CYPHER 5
MATCH (store:Tieout {id: 'store'})
REMOVE store.writing
WITH store WHERE $run IS NULL OR store.reembedding = $run
SET store += $properties
RETURN store.id AS id
