"""The relations that must hold between a report's figures, and the doubts where they do not."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from itertools import groupby

from tieout.domain.document import Cell, Document, Footing, Row, Table
from tieout.ingest.ties.doubts import doubted, footings, marked, remarked
from tieout.ingest.ties.sums import sums_of

__all__ = ["check_totals", "remarked", "tied", "with_sums", "with_ties"]


def with_sums(document: Document) -> Document:
    """With the ties that the tables' own structure shows."""
    return replace(document, ties=tuple(sums_of(_tables(document))))


def with_ties(document: Document) -> Document:
    """With the ties between tables too, each table's footing, and the marks of doubt."""
    ties = document.ties
    counts, places = footings(ties), defaultdict(set)
    for block, row, column in doubted(ties):
        places[block].add((row, column))
    blocks = list(document.blocks)
    for at, table in _tables(document):
        blocks[at] = marked(table, counts.get(at, Footing()), places[at])
    return replace(document, blocks=tuple(blocks), ties=ties)


def tied(document: Document) -> Document:
    """With all ties, footings and `unfooted` marks worked out afresh from the cells."""
    return with_ties(with_sums(document))


def check_totals(cells: Iterable[Cell]) -> tuple[Footing, set[tuple[int, int]]]:
    """One table's footing, and the row and column of each figure that it puts in doubt."""
    rows = tuple(Row("", tuple(row)) for _, row in groupby(cells, lambda cell: cell.row))
    ties = sums_of([(0, Table(1, "", "", (), rows))])
    return footings(ties).get(0, Footing()), {(cell.row, cell.column) for cell in doubted(ties)}


def _tables(document: Document) -> list[tuple[int, Table]]:
    return [(at, block) for at, block in enumerate(document.blocks) if isinstance(block, Table)]
