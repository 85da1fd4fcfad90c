"""Precision and recall of STATES edges, against the XBRL tags of the same filings.

A tagged figure in prose restates a tagged cell if the two have one concept, period and set of
members. The linker never looks at tags, and they are taken off before it runs all the same.

    python benchmarks/links.py FILING.htm...
"""

import sys
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

from tieout.domain.document import Paragraph, Table
from tieout.domain.fact import Fact
from tieout.ingest.assemble import assemble
from tieout.ingest.links import link
from tieout.ingest.readers import RawBlock, reader_for
from tieout.ingest.tables.grid import Grid

Place = tuple[int, int, int]


def untagged(block: RawBlock) -> RawBlock:
    if not isinstance(block, Grid):
        return block
    rows = (
        replace(row, cells=tuple(replace(cell, fact=None, stored=None) for cell in row.cells))
        for row in block.rows
    )
    return replace(block, rows=tuple(rows))


def identity(fact: Fact) -> tuple[object, ...]:
    return fact.concept, fact.start, fact.end, frozenset(fact.members)


def score(path: Path) -> tuple[int, int, int, int]:
    """Figures that restate a cell, and those found; links that tags can judge, and the right."""
    reading = reader_for(path.suffix).read(path.read_bytes())
    tagged = assemble(path.name, reading)
    plain = assemble(path.name, replace(reading, blocks=list(map(untagged, reading.blocks))))
    cells: dict[tuple[object, ...], set[Place]] = defaultdict(set)
    for position, table in enumerate(tagged.blocks):
        for cell in table.cells if isinstance(table, Table) else ():
            if cell.fact and cell.fact.value:
                cells[identity(cell.fact)].add((position, cell.row, cell.column))
    judged_cells = set().union(*cells.values())
    statements = link(plain).statements
    restating = found = judged = right = 0
    for position, block in enumerate(tagged.blocks):
        for span in block.tagged if isinstance(block, Paragraph) else ():
            truth = cells.get(identity(span.fact), set())
            linked = {
                (s.table, s.row, s.column)
                for s in statements
                if s.paragraph == position and s.start < span.end and span.start < s.end
            }
            restating += bool(truth)
            found += bool(truth & linked)
            judged += len(linked & judged_cells)
            right += len(truth & linked)
    return restating, found, judged, right


if __name__ == "__main__":
    for name in sys.argv[1:]:
        restating, found, judged, right = score(Path(name))
        print(f"{Path(name).name}: recall {found}/{restating}, precision {right}/{judged}")
