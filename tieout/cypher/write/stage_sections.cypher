// A parent may be in this same batch, so all are created before any is linked.
CYPHER 5
UNWIND $rows AS row
CREATE (section:Tieout:Staged)
SET section = row.node
WITH collect({section: section, parent: row.parent}) AS created
UNWIND created AS entry
WITH entry.section AS section, entry.parent AS parent_id
MATCH (parent:Tieout {id: parent_id})
CREATE (parent)-[:HAS_SECTION]->(section)
