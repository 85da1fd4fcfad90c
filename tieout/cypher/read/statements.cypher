CYPHER 5
UNWIND $ids AS id
MATCH (node:Tieout {id: id})
OPTIONAL MATCH (node)<-[:SUMMARIZES]-(report)
RETURN id, report.statements AS report, coalesce(node.quote, node.description) AS text,
       node.chunk AS chunk, node.places AS places,
       COLLECT {
         MATCH (node)-[evidence:EVIDENCE]->(source)
         RETURN [source.id, evidence.start, evidence.end] ORDER BY source.column
       } AS evidence
