"""Cells whose scale is open, and how it is settled."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from decimal import Decimal

from tieout.domain.document import Cell, Table, unprinted_mark
from tieout.domain.fact import Fact, Source


def is_open(cell: Cell) -> bool:
    """Whether a cell has a figure whose scale nothing has settled."""
    return cell.value is not None and "scale" not in cell.fact.sources


def size_of(cell: Cell) -> Decimal:
    return abs(cell.value or Decimal(0))


def printed_cells(table: Table) -> Iterator[Cell]:
    """The figures that may settle others."""
    cells = (cell for cell in table.cells if cell.value)
    return (cell for cell in cells if not (cell.marks and unprinted_mark(cell.marks)))


def rescaled(
    table: Table,
    which: Callable[[Cell], object],
    scale: int,
    source: Source | None,
    unit: str | None = None,
) -> Table:
    """The table with some cells in another scale. Those that have no unit are given `unit`."""
    facts: dict[tuple[int, bool], Fact] = {}

    def changed(cell: Cell) -> Cell:
        takes_unit = bool(unit and not cell.unit)
        if (key := (id(cell.fact), takes_unit)) not in facts:
            sources = {**cell.fact.sources, "scale": source} | (
                {"unit": source} if takes_unit else {}
            )
            known = {aspect: found for aspect, found in sources.items() if found}
            facts[key] = replace(cell.fact, sources=known)
        return replace(cell, scale=scale, unit=cell.unit or unit, fact=facts[key])

    rows = (
        replace(row, cells=tuple(changed(cell) if which(cell) else cell for cell in row.cells))
        for row in table.rows
    )
    return replace(table, rows=tuple(rows))
