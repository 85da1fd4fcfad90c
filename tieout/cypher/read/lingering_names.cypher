// Those of the names that no document has, but that a correction or a claim's citation still gives.
CYPHER 5
UNWIND keys($citing) AS name
WITH name WHERE NOT EXISTS { (:Document:Tieout {name: name}) } AND (
  EXISTS { (:Correction:Tieout {document: name}) }
  OR EXISTS { (claim:Claim:Tieout {stale: true}) WHERE claim.citations CONTAINS $citing[name] }
)
RETURN name
