// A label counts once for its table. A section without a heading has the file's name for a title.
CYPHER 5
MATCH (document:Tieout:Document {id: $id})
CALL (document) {
  MATCH path = (document)-[:HAS_SECTION*]->(section)
  RETURN collect(section) AS sections, max(length(path)) AS depth
}
WITH document, sections, depth,
     [s IN sections WHERE NOT document.name STARTS WITH s.title + '.' | s.title] AS headings,
     COLLECT { UNWIND sections AS s MATCH (s)-[:CONTAINS]->(table:Table) RETURN table } AS tables
RETURN size(headings) AS sections, coalesce(depth, 0) AS depth,
       size(tables) AS tables,
       headings
       + COLLECT { UNWIND sections AS s MATCH (s)-[:CONTAINS]->(p:Paragraph) RETURN p.text }
       + COLLECT { UNWIND tables AS t MATCH (t)-[:HAS_CELL]->(cell) RETURN cell.text }
       + COLLECT {
           UNWIND tables AS t MATCH (t)-[:HAS_CELL]->(cell)
           UNWIND cell.row_path + cell.column_path AS label
           WITH DISTINCT t, label RETURN label
         } AS texts,
       COLLECT {
         MATCH (chunk:Tieout:Chunk)-[:MENTIONS]->(entity)
         WHERE chunk.id STARTS WITH document.id AND entity.type <> 'value'
         WITH entity.id AS id, count(*) AS mentions RETURN [id, mentions]
       } AS entities
