CYPHER 5
MERGE (store:Tieout {id: 'store'})
ON CREATE SET store:Store, store.schema_version = $version, store.embedder = $embedder,
              store.filters_vectors = $filters_vectors
RETURN store.schema_version AS version, store.embedder AS embedder,
       store.filters_vectors AS filters_vectors
