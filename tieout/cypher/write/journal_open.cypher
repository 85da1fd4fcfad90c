// A document is the first of its nodes to go, and the last to come.
// One that nothing replaces is marked, so that what else holds its text is erased before it is purged.
CYPHER 5
CREATE (:Tieout:Staged {id: 'journal', retiring: $retiring, publishing: $publishing})
WITH 1 AS opened
UNWIND $retiring AS revision
MATCH (document:Tieout {id: revision})
SET document:Staged, document.is_removed = $publishing IS NULL
REMOVE document:Document
