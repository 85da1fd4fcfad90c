CYPHER 5
MATCH (layer:Tieout {id: 'communities'})
SET layer.built = layer.generation,
    layer.failures = COUNT { (report:TieoutReport WHERE report.error IS NOT NULL) }
