// A correction deletes the reports that rest on its cell, which alone say where their titles are from.
CYPHER 5
MATCH (community:Community:Tieout) WHERE NOT EXISTS { (community)<-[:SUMMARIZES]-() }
REMOVE community.name
