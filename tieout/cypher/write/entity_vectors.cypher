CYPHER 5
UNWIND $rows AS row
MATCH (entity:Tieout {id: row.id}) WHERE entity.text = row.text
CALL db.create.setNodeVectorProperty(entity, 'embedding', row.vector)
SET entity:TieoutEntity
REMOVE entity:TieoutUnembedded
