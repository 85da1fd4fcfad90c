CYPHER 5
MATCH (document:Document:Tieout {name: $document})
RETURN document.decimal_mark AS mark
