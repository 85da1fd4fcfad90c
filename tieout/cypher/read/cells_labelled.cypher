CYPHER 5
UNWIND $tables AS wanted
MATCH (table:Tieout:Table {id: wanted.id})-[:HAS_CELL]->(cell)
WHERE any(label IN cell.row_path + cell.column_path WHERE label IN wanted.labels)
WITH table, collect(properties(cell)) AS cells
RETURN table {.id, .title, .columns, .scale_in_doubt} AS table, cells
