// A correction belongs to a file's content, so it stays while another document is that file.
CYPHER 5
MATCH (:Tieout {id: 'corrections'})-[:LOGGED]->(entry) WHERE entry.document IN $names
OPTIONAL MATCH (twin:Document:Tieout {sha256: entry.sha256})
WITH entry, min(twin.name) AS twin
SET entry.document = twin
WITH entry WHERE twin IS NULL
DETACH DELETE entry
