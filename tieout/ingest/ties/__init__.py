"""The relations that must hold between a report's figures, and the doubts where they do not."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from tieout.domain.document import Document, Footing, Table
from tieout.domain.tie import Tie
from tieout.ingest.ties.aspects import concepts_taken, measures_taken
from tieout.ingest.ties.doubts import doubted, footings, marked, members
from tieout.ingest.ties.identities import identities
from tieout.ingest.ties.parts import parts
from tieout.ingest.ties.printings import Printing, printings
from tieout.ingest.ties.repeats import repeats
from tieout.ingest.ties.sums import sums_of

__all__ = ["tied", "with_sums", "with_ties"]


def with_sums(document: Document) -> Document:
    """With the ties that the tables' own structure shows."""
    return replace(document, ties=tuple(sums_of(_tables(document))))


def with_ties(document: Document) -> Document:
    """With the ties between tables too, the aspects that ties settle, and the doubts they raise."""
    sums = document.ties
    document = document.with_cells(measures_taken(_tables(document), sums))
    figures = printings(_tables(document))
    others = _between_tables(figures, sums)
    same = (tie for tie in others if tie.kind == "repeat")
    return _with_doubts(document.with_cells(concepts_taken(figures, same)), (*sums, *others))


def tied(document: Document) -> Document:
    """With all ties, footings and `unfooted` marks worked out afresh from the cells."""
    tables = _tables(document)
    sums = sums_of(tables)
    return _with_doubts(document, (*sums, *_between_tables(printings(tables), sums)))


def _between_tables(figures: Sequence[Printing], sums: Sequence[Tie]) -> list[Tie]:
    """Two cells are tied once, by the kind that says most."""
    taken = {frozenset(members(tie)) for tie in sums if len(tie.terms) < 3}
    ties = []
    for tie in (*identities(figures), *parts(figures, sums), *repeats(figures)):
        if (cells := frozenset(members(tie))) not in taken:
            taken.add(cells)
            ties.append(tie)
    return ties


def _with_doubts(document: Document, ties: tuple[Tie, ...]) -> Document:
    counts, places = footings(ties), defaultdict(set)
    for block, row, column in doubted(ties):
        places[block].add((row, column))
    blocks = list(document.blocks)
    for at, table in _tables(document):
        blocks[at] = marked(table, counts.get(at, Footing()), places[at])
    return replace(document, blocks=tuple(blocks), ties=ties)


def _tables(document: Document) -> list[tuple[int, Table]]:
    return [(at, block) for at, block in enumerate(document.blocks) if isinstance(block, Table)]
