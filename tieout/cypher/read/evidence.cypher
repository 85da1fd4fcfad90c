// The verifier's walk: from each cited cell or paragraph up to a current document.
CYPHER 5
UNWIND $ids AS id
MATCH (node:Tieout {id: id}) WHERE node:Cell OR node:Paragraph
MATCH (node)<-[:HAS_CELL*0..1]-(block)<-[:CONTAINS]-(section:Section)
WITH block, section, collect(properties(node)) AS nodes
MATCH (section)<-[:HAS_SECTION*]-(document:Document)
RETURN CASE WHEN block:Table THEN block {.id, .title, .columns, .scale_in_doubt} END AS table,
       section.title AS section, properties(document) AS document, nodes
