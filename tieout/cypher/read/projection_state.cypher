// Whatever changes the graph of chunks and entities changes this.
CYPHER 5
OPTIONAL MATCH (layer:Tieout {id: 'communities'})
RETURN layer.generation AS generation, layer.token AS token, layer.built AS built,
       COUNT { (:TieoutChunk) } AS chunks,
       COUNT { (:TieoutUnembedded) } AS unembedded, COUNT { (:TieoutUnsettled) } AS unsettled,
       COLLECT {
         MATCH (document:Document:Tieout)
         RETURN document.id + coalesce(document.entities_made_by, '') AS stamp ORDER BY stamp
       } AS documents
