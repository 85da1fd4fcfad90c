// Parents come first, so each is there by the time that its children are linked.
CYPHER 5
UNWIND $rows AS row
MERGE (community:Tieout {id: row.id})
SET community:Community, community.level = row.level, community.size = row.size
WITH collect({community: community, parent: row.parent}) AS merged
UNWIND merged AS entry
WITH entry.community AS community, entry.parent AS parent_id
CALL (community) {
  MATCH (community)-[earlier:PARENT]->()
  DELETE earlier
}
MATCH (parent:Tieout {id: parent_id})
CREATE (community)-[:PARENT]->(parent)
