// The answers that name a document, have one of some texts, or hold an LLM's words with no citation.
CYPHER 5
MATCH (answer:Answer:Tieout)-[:ANSWERS]->(question)
WITH answer, question, COLLECT { MATCH (answer)-[:HAS_CLAIM]->(claim) RETURN claim } AS claims
WITH answer, question, claims,
     [answer.reason, answer.alternatives, answer.outcome, question.text, question.answer]
     + coalesce(question.evidence, [])
     + [claim IN claims | claim.citations] + [claim IN claims | claim.text] AS texts
WHERE any(text IN texts WHERE text IN $texts OR any(name IN $names WHERE text CONTAINS name))
   OR (answer.reader <> 'local' AND any(claim IN claims WHERE claim.citations = '[]'))
OPTIONAL MATCH (run:Run)-[:PRODUCED]->(answer)
RETURN answer {.*} AS answer, [claim IN claims | claim {.*}] AS claims, question {.*} AS question,
       run {.id, .kind, .memo} AS run
ORDER BY answer.asked_at, answer.id
