"""Which figures the failed ties put in doubt, and each table's count of its sums."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence, Set
from dataclasses import replace

from tieout.domain.document import Cell, Footing, Table
from tieout.domain.tie import Address, Tie

_SUMS = ("sum", "cross sum", "roll-forward")


def members(tie: Tie) -> list[Address]:
    return [tie.result, *(term.cell for term in tie.terms)]


def doubted(ties: Sequence[Tie]) -> set[Address]:
    """The figures of failed ties that no other tie bears out.

    A wrong figure fails every tie that it is in, and by the same amount. So where some figures do
    that, they are doubted and the rest are spared.
    """
    failed = [tie for tie in ties if not tie.agrees]
    if not failed:
        return set()
    # A product has too few digits to vouch for its factors' last ones.
    borne_out = {c for tie in ties if tie.agrees and not tie.is_product for c in members(tie)}
    repeated = {c for tie in ties if tie.agrees and tie.kind == "repeat" for c in members(tie)}
    differences = defaultdict(list)
    for tie in failed:
        for cell in members(tie):
            differences[cell].append(abs(tie.difference))
    found: set[Address] = set()
    for tie in failed:
        suspects = [cell for cell in members(tie) if cell not in borne_out]
        if not suspects and not tie.is_product:
            # Each side adds up, and still one is wrong: only another printing tells which.
            suspects = [cell for cell in members(tie) if cell not in repeated]
        size = abs(tie.difference)
        explained = {
            cell: sum(abs(other - size) <= size / 10 for other in differences[cell])
            for cell in suspects
        }
        most = max(explained.values(), default=0)
        found.update(cell for cell in suspects if explained[cell] == most)
    return found


def footings(ties: Iterable[Tie]) -> dict[int, Footing]:
    """By block. A sum that runs over tables counts for the one that holds its total."""
    counts = Counter((tie.result.block, tie.agrees) for tie in ties if tie.kind in _SUMS)
    return {block: Footing(counts[block, True], counts[block, False]) for block, _ in counts}


def marked(table: Table, footing: Footing, places: Set[tuple[int, int]]) -> Table:
    """With the mark `unfooted` on the cells at these rows and columns, and on no others."""
    in_doubt = {row for row, _ in places}
    rows = tuple(
        replace(row, cells=tuple(_remarked(cell, places) for cell in row.cells))
        if any(cell.row in in_doubt or "unfooted" in cell.marks for cell in row.cells)
        else row
        for row in table.rows
    )
    return replace(table, rows=rows, footing=footing)


def _remarked(cell: Cell, places: Set[tuple[int, int]]) -> Cell:
    is_doubted = (cell.row, cell.column) in places
    if is_doubted == ("unfooted" in cell.marks):
        return cell
    others = tuple(mark for mark in cell.marks if mark != "unfooted")
    return replace(cell, marks=(*others, "unfooted") if is_doubted else others)
