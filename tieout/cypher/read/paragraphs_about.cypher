// A cause often stands in the paragraph after the one that gives the figure.
CYPHER 5
UNWIND $ids AS id
MATCH (cell:Tieout:Cell {id: id})<-[:HAS_CELL]-(table)
UNWIND [(cell)<-[:STATES]-(p) | p] + [(table)<-[:EXPLAINS]-(p) | p] AS about
WITH DISTINCT about, split(about.id, ':')[0] AS revision
UNWIND [0, 1] AS after
MATCH (block:Tieout:Paragraph {id: revision + ':' + toString(about.position + after)})
MATCH (block)<-[:CONTAINS]-(section), (document:Tieout {id: revision})
RETURN DISTINCT block.id AS id, block.page AS page, block.position AS position,
       section.title AS section, block.marks AS marks,
       block.text AS text, document.decimal_mark AS mark
