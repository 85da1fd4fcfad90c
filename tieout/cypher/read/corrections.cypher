CYPHER 5
MATCH (:Tieout {id: 'corrections'})-[:LOGGED]->(entry:Correction)
WHERE $sha256 IS NULL OR entry.sha256 = $sha256
WITH entry ORDER BY entry.logged_at
RETURN entry {.*, id: entry.cell} AS entry
