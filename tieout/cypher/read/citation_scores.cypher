// A citation is valid if it leads to what it says, and right if it lies within the gold evidence.
CYPHER 5
MATCH (:Run:Tieout {id: $run})-[:PRODUCED]->(answer:Answer)-[:ANSWERS]->(question)
WHERE answer.was_read
CALL (answer, question) {
  MATCH (answer)-[:HAS_CLAIM]->()-[cites:CITES]->(source)
  WHERE CASE WHEN source:Cell THEN source.text = cites.text
             WHEN source:Paragraph
             THEN substring(source.text, cites.start, cites.end - cites.start) = cites.text
             WHEN source:Document THEN coalesce(cites.page, 1) <= source.pages END
  WITH DISTINCT source, cites.start AS start, cites.end AS stop,
                coalesce(cites.page, source.page) AS page
  WITH COLLECT {
    MATCH (question)-[expects:EXPECTS]->(gold)
    WHERE CASE WHEN gold:Document
               THEN source.id STARTS WITH gold.id AND (expects.page IS NULL OR expects.page = page)
               WHEN gold:Table
               THEN source.id STARTS WITH gold.id + ':'
                    AND expects.label IN source.row_path + source.column_path
               WHEN gold:Paragraph THEN gold = source AND start < expects.end AND expects.start < stop
               ELSE gold = source END
    RETURN expects.item
  } AS items
  RETURN count(*) AS valid, sum(sign(size(items))) AS relevant, collect(items) AS met
}
WITH *, size([item IN range(0, question.expects - 1) WHERE any(own IN met WHERE item IN own)]) AS found
RETURN answer.system AS system, question.name AS question,
       CASE WHEN answer.cites > 0 THEN 1.0 * valid / answer.cites END AS citation_validity,
       CASE WHEN question.expects = 0 THEN null WHEN answer.cites = 0 THEN 0.0
            ELSE 1.0 * relevant / answer.cites END AS citation_precision,
       CASE WHEN question.expects > 0 THEN 1.0 * found / question.expects END AS citation_recall
