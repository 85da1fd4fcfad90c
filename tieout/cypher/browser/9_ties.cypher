// A figure, with what it means and its ties
// Put a concept, or a part of an item, between the quotes. Else it is a tie that fails, if any does.
WITH '' AS wanted
MATCH (:Cell)-[ties:TIES]->(result:Cell:Tieout)
WHERE result.chart_concept = wanted OR toLower(coalesce(result.item, '')) CONTAINS toLower(wanted)
WITH result, min(toInteger(ties.agrees)) AS agrees, count(*) AS terms
ORDER BY agrees, terms DESC, result.id LIMIT 1
MATCH path = (result)-[ties:TIES]-(other)
RETURN other.company AS company, other.item AS item, other.chart_concept AS concept,
       other.dimensions AS dimensions, other.period AS period, other.text AS printed,
       ties.kind AS tie, ties.agrees AS agrees, path
LIMIT 100
