// Never committed: it is here for the write lock that it takes.
CYPHER 5
MATCH (store:Tieout {id: 'store'})
SET store.writing = true
