"""The aspects that a figure takes from the figures that it ties with."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from tieout.domain.document import Cell, Table, unprinted_mark
from tieout.domain.tie import Address, Tie
from tieout.ingest.ties.doubts import members
from tieout.ingest.ties.lines import RATES
from tieout.ingest.ties.printings import Printing

_FEWEST_DIGITS = 3
_OWN_SOURCES = ("user", "tag", "cell", "tie")


def measures_taken(tables: Sequence[tuple[int, Table]], sums: Sequence[Tie]) -> dict[Address, Cell]:
    """The cells that take their unit or scale from a sum, where all its others have the same."""
    touched = [tie for tie in sums if tie.agrees and len(tie.terms) > 1]
    summed = {cell.block for tie in touched for cell in members(tie)}
    own_tables = [(at, table) for at, table in tables if at in summed]
    known = {bool(cell.unit) for _, table in own_tables for cell in table.cells if cell.value}
    if len(known) < 2:
        return {}
    cells = {Address(at, c.row, c.column): c for at, table in own_tables for c in table.cells}
    touched = [tie for tie in touched if not all(cells[at].unit for at in members(tie))]
    changed: dict[Address, Cell] = {}
    # A total hands its unit down to its subtotals' addends, and takes it from them.
    for tie in (*touched, *reversed(touched)):
        own = {at: changed.get(at) or cells[at] for at in members(tie)}
        result = own[tie.result].value
        if result and len(result.as_tuple().digits) >= _FEWEST_DIGITS:
            changed |= _measured_alike(own)
    return changed


def concepts_taken(figures: Iterable[Printing], repeats: Iterable[Tie]) -> dict[Address, Cell]:
    """The cells that take their concept from the statement's line which they repeat."""
    at = {figure.address: figure for figure in figures}
    changed = {}
    for tie in repeats:
        first, later = at[tie.terms[0].cell], at[tie.result]
        if first.statement and first.concept and not tie.difference and not later.cell.fact.concept:
            fact = later.cell.fact.settled("tie", concept=first.concept)
            changed[tie.result] = replace(later.cell, fact=fact)
    return changed


def _measured_alike(cells: dict[Address, Cell]) -> dict[Address, Cell]:
    shown = (cell for cell in cells.values() if not unprinted_mark(cell.marks))
    measures = {(cell.unit, cell.scale) for cell in shown if cell.unit}
    if len(measures) != 1:
        return {}
    ((unit, scale),) = measures
    # A caption's unit that did not reach an addend may not be its total's either.
    if not any(cell.fact.sources.get("unit") in _OWN_SOURCES for cell in cells.values()):
        return {}
    changed = {}
    for address, cell in cells.items():
        may_scale = cell.scale == 1 and "scale" not in cell.fact.sources and unit not in RATES
        if cell.value is not None and not cell.unit and (cell.scale == scale or may_scale):
            sources = {**cell.fact.sources, "unit": "tie"}
            sources |= {"scale": "tie"} if cell.scale != scale else {}
            fact = replace(cell.fact, sources=sources)
            changed[address] = replace(cell, unit=unit, scale=scale, fact=fact)
    return changed
