// The lines of the statements, and the other metrics that have one of the terms.
// A layer built by metrics/1 has hidden cells too.
CYPHER 5
UNWIND $documents AS id
MATCH (document:Tieout:Document {id: id})-[report:REPORTS]->(metric:Metric)
WHERE report.as_of <= $as_of
  AND (report.is_primary OR $terms IS NULL OR any(term IN $terms WHERE term IN report.terms))
  AND EXISTS {
    (metric)<-[:OF_METRIC]-(cell)
    WHERE cell.id STARTS WITH id AND NOT 'hidden' IN coalesce(cell.marks, [])
  }
RETURN document.name AS document, report.rank AS rank, report.is_primary AS is_primary,
       report.core AS core,
       metric {.id, .item, .basis, .frequency, .unit, name: report.name, context: report.context,
               company: report.company, statement: report.statement, scope: report.scope} AS metric
ORDER BY rank DESC, metric.id
