"""From a grid of text to cells with labels, values, units, scales and periods."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from tieout.domain.document import Cell, Row, Table
from tieout.domain.period import FiscalCalendar
from tieout.ingest.tables.cell_periods import PeriodFinder
from tieout.ingest.tables.column_roles import Role, column_roles
from tieout.ingest.tables.facts import tagged_figure, tagged_measure, tagged_period
from tieout.ingest.tables.grid import Grid, GridCell, GridRow
from tieout.ingest.tables.measures import Surroundings, measure
from tieout.ingest.tables.row_paths import bare_label, row_paths
from tieout.text.numbers import DecimalMark, Figure, read_figure
from tieout.text.units import Units, is_currency, is_unit_note, read_units


@dataclass(frozen=True, slots=True)
class TableContext:
    """What the rest of the document tells about a table."""

    title: str
    caption: str
    units: Units
    mark: DecimalMark
    calendar: FiscalCalendar


def declared_units(grid: Grid) -> Units:
    """The units that a grid states for itself: in its corner, or on a line of their own."""
    units = read_units(" ".join(grid.headers[0]))
    for row in grid.rows[:2]:
        if not row.cells and is_unit_note(row.label):
            units = units.or_else(read_units(row.label))
    return units


def normalise(grid: Grid, context: TableContext) -> Table:
    reader = _CellReader(grid, context)
    paths = row_paths(grid.rows)
    rows = (
        Row(row.label, tuple(reader.cells(index, row, path)))
        for index, (row, path) in enumerate(zip(grid.rows, paths, strict=True))
    )
    return Table(grid.page, context.title, context.caption, reader.headers, tuple(rows), grid.bbox)


class _CellReader:
    """Holds what the whole grid says about each of its cells."""

    def __init__(self, grid: Grid, context: TableContext) -> None:
        self.headers = tuple(tuple(map(bare_label, path)) for path in grid.headers)
        self._page, self._calendar = grid.page, context.calendar
        self._roles = column_roles(grid)
        self._figures = {
            (index, cell.column): figure
            for index, row in enumerate(grid.rows)
            for cell in row.cells
            if self._roles.get(cell.column) != "reference"
            and (figure := _figure(cell, context.mark))
        }
        self._units = _table_units(context, self._figures.values())
        self._percentages = _implied_percentages(
            {place: f for place, f in self._figures.items() if place[1] not in self._roles}
        )
        self._periods = PeriodFinder(" ".join(self.headers[0]), context.caption, context.calendar)

    def cells(self, index: int, row: GridRow, path: tuple[str, ...]) -> Iterator[Cell]:
        units, dates = self._stated("unit", row), " ".join(self._stated("period", row))
        for cell in row.cells:
            place, column_path = (index, cell.column), self.headers[cell.column]
            figure = self._figures.get(place)
            unit, scale, period = None, 1, None
            if cell.column not in self._roles:
                period = self._periods.period((*path, dates) if dates else path, column_path)
                if figure:
                    own = (*path[-1:], *reversed(column_path), *units)
                    is_percentage = place in self._percentages
                    around = Surroundings(own, path[-2::-1], self._units, is_percentage)
                    unit, scale = measure(figure, around)
            if cell.fact:
                period = tagged_period(cell.fact, period, self._calendar)
                if figure and cell.fact.value is not None:
                    unit, scale = tagged_measure(cell.fact, unit)
            yield Cell(
                page=row.page or self._page,
                row=index,
                column=cell.column,
                row_path=path,
                column_path=column_path,
                text=cell.text,
                value=figure.value if figure else None,
                unit=unit,
                scale=scale,
                period=period,
                bbox=cell.bbox,
                marks=cell.marks,
                address=cell.address,
                fact=cell.fact,
            )

    def _stated(self, role: Role, row: GridRow) -> list[str]:
        return [cell.text for cell in row.cells if self._roles.get(cell.column) == role]


def _figure(cell: GridCell, mark: DecimalMark) -> Figure | None:
    if cell.fact and (tagged := tagged_figure(cell.fact, cell.text)):
        return tagged
    if "unconfirmed" in cell.marks or "ambiguous" in cell.marks:
        return None
    return cell.stored or read_figure(cell.text, mark)


def _table_units(context: TableContext, figures: Iterable[Figure]) -> Units:
    """A sign on the first figure stands for the rest."""
    signed = next((f.unit for f in figures if is_currency(f.unit)), None)
    return Units(signed).or_else(context.units)


def _implied_percentages(figures: dict[tuple[int, int], Figure]) -> set[tuple[int, int]]:
    """Reports print "%" only at the start of a row or column of percentages."""
    lines: dict[tuple[str, int], list[tuple[int, int]]] = defaultdict(list)
    for row, column in figures:
        lines["row", row].append((row, column))
        lines["column", column].append((row, column))
    implied = set()
    for places in lines.values():
        units = [figures[place].unit for place in places]
        if units[0] == "%" and set(units) <= {"%", None}:
            implied.update(places)
    return implied
