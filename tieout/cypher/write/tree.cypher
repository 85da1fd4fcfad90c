// A child may be in this same batch, so all are created before any is linked.
CYPHER 5
UNWIND $rows AS row
CREATE (summary:Tieout:Summary:TieoutSummary)
SET summary = row.node
WITH summary, row
CALL db.create.setNodeVectorProperty(summary, 'embedding', row.vector)
WITH collect({summary: summary, row: row}) AS created
UNWIND created AS entry
WITH entry.summary AS summary, entry.row AS row
CALL (summary, row) {
  UNWIND row.children AS id
  MATCH (child:Tieout {id: id})
  CREATE (summary)-[:SUMMARIZES]->(child)
}
UNWIND row.evidence AS place
MATCH (source:Tieout {id: place.node})
CREATE (summary)-[:EVIDENCE {statement: place.statement, start: place.start, end: place.end}]->(source)
