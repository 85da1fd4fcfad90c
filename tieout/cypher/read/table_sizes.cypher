CYPHER 5
MATCH (:Tieout:Document {id: $id})-[:HAS_SECTION*]->()-[:CONTAINS]->(table:Table)
RETURN table.id AS id,
       [table.title]
       + COLLECT { MATCH (table)-[:HAS_CELL]->(cell) RETURN DISTINCT cell.row_path[-1] } AS words,
       COUNT { (table)-[:HAS_CELL]->(cell) WHERE cell.value IS NOT NULL } AS figures,
       EXISTS { (table)<-[:EXPLAINS]-() } AS is_explained
ORDER BY table.position
