// From a table's chunk to those of the paragraphs that explain it, and the other way.
CYPHER 5
UNWIND $ids AS id
MATCH (:Tieout {id: id})-[:COVERS]->()-[link:EXPLAINS]-()<-[:COVERS]-(other:Chunk)
RETURN id AS seed, other.id AS chunk, max(link.score) AS score
