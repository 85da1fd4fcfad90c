CYPHER 5
MATCH (:Tieout:Cell {id: $id})<-[:HAS_CELL]-(table:Table)
MATCH (table)-[:HAS_CELL]->(cell)
RETURN cell ORDER BY cell.row, cell.column
