// Once no node is left to swap, shows the new document and deletes the journal.
CYPHER 5
MATCH (journal:Tieout {id: 'journal'})
WITH journal, journal.publishing + ':' AS prefix
WITH journal, EXISTS {
  UNWIND journal.retiring AS revision
  MATCH (node:Tieout) WHERE node.id STARTS WITH revision AND NOT node:Staged
  RETURN node
} OR EXISTS {
  MATCH (node:Tieout) USING INDEX node:Tieout(id) WHERE node.id STARTS WITH prefix AND node:Staged
} AS unfinished
CALL (journal, unfinished) {
  WITH journal, unfinished WHERE NOT unfinished
  OPTIONAL MATCH (document:Tieout {id: journal.publishing})
  SET document:Document
  REMOVE document:Staged
  DELETE journal
}
RETURN unfinished
