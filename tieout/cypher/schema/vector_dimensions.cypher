CYPHER 5 SHOW VECTOR INDEXES YIELD name, options WHERE name STARTS WITH 'tieout_'
RETURN options.indexConfig['vector.dimensions'] AS dimensions
