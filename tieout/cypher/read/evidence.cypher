// The verifier's walk: from each cited cell up to a current document.
CYPHER 5
UNWIND $ids AS cell_id
MATCH (cell:Tieout:Cell {id: cell_id})<-[:HAS_CELL]-(table:Table)<-[:CONTAINS]-(section:Section)
MATCH (section)<-[:HAS_SECTION*]-(document:Document)
RETURN table {.id, .title, .columns, .scale_in_doubt} AS table, document,
       collect(cell) AS cells
