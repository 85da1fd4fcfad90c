CYPHER 5
UNWIND $ids AS id
MATCH (table:Tieout:Table {id: id})<-[:CONTAINS]-(section)
RETURN table.id AS id, table.page AS page, table.position AS position, section.title AS section,
       table.title AS title, table.caption AS caption, table.columns AS columns,
       table.scale_in_doubt AS scale_in_doubt,
       [(table)-[:HAS_CELL]->(cell) | properties(cell)] AS cells
