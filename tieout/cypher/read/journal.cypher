CYPHER 5
MATCH (journal:Tieout {id: 'journal'})
RETURN journal.id AS id
