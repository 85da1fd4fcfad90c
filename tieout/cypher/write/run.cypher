CREATE (run:Tieout:Run)
SET run = $node
