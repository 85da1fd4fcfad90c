CYPHER 5
MATCH (table:TieoutTable) WHERE table.foots IS NOT NULL
RETURN table.document AS document, sum(table.totals_footed) AS footed,
       sum(table.totals_unfooted) AS unfooted
