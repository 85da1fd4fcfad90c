// The stored texts that may quote a document without citing it, each with what was asked.
CYPHER 5
MATCH (answer:Answer:Tieout)-[:ANSWERS]->(question)
UNWIND [answer.reason, question.text, question.answer] + COLLECT {
  MATCH (answer)-[:HAS_CLAIM]->(claim {citations: '[]'}) RETURN claim.text
} AS text
WITH text, question WHERE text IS NOT NULL
RETURN DISTINCT text, question.text AS asked
