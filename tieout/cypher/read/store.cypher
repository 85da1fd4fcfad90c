CYPHER 5
MATCH (store:Tieout {id: 'store'})
RETURN store.schema_version AS version, store.embedder AS embedder,
       store.filters_vectors AS filters_vectors
