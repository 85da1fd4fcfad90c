// The stored texts that may quote a document without citing it.
CYPHER 5
MATCH (answer:Answer:Tieout) WHERE answer.reason IS NOT NULL
RETURN answer.reason AS text
UNION
MATCH (claim:Claim:Tieout) WHERE claim.citations = '[]'
RETURN claim.text AS text
UNION
MATCH (question:Question:Tieout)
UNWIND [question.text, question.answer] AS text
WITH text WHERE text IS NOT NULL
RETURN text
