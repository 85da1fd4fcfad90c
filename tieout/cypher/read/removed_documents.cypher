// Those whose erasure is due, each with the name of a document that is the same file, if one is.
CYPHER 5
MATCH (removed:Staged:Tieout {is_removed: true})
OPTIONAL MATCH (twin:Document:Tieout {sha256: removed.sha256})
RETURN removed.id AS id, removed.name AS name, min(twin.name) AS twin
