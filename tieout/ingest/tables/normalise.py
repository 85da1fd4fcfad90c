"""From a grid of text to cells with labels, values, units, scales and periods."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from tieout.domain.document import PATH_SEPARATOR, Cell, Row, Table
from tieout.domain.period import FiscalCalendar
from tieout.ingest.tables.cell_periods import PeriodFinder
from tieout.ingest.tables.column_roles import Role, column_roles
from tieout.ingest.tables.defaults import (
    Default,
    Place,
    column_defaults,
    implied_percentages,
    too_precise,
)
from tieout.ingest.tables.grid import Grid, GridCell, GridRow
from tieout.ingest.tables.kinds import Kind, kind_of, kind_of_table
from tieout.ingest.tables.measures import Surroundings, measure
from tieout.ingest.tables.row_dates import dates_of_rows
from tieout.ingest.tables.row_paths import bare_label, row_paths
from tieout.ingest.tables.tagged import tagged_figure, tagged_measure, tagged_period
from tieout.text.numbers import DecimalMark, Figure, read_figure
from tieout.text.units import SCALE_WORDS, Units, is_in_whole_units, is_unit_note, read_units

_COSTS = re.compile(r"(?:\w+ ){0,2}(?:costs?|expenses|expenditure|overheads|budget)\W*", re.I)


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
    rows = (Row(row.label, tuple(reader.cells(index, row))) for index, row in enumerate(grid.rows))
    return Table(grid.page, context.title, context.caption, reader.headers, tuple(rows), grid.bbox)


class _CellReader:
    """Holds what the whole grid says about each of its cells."""

    def __init__(self, grid: Grid, context: TableContext) -> None:
        self.headers = tuple(tuple(map(bare_label, path)) for path in grid.headers)
        self._page, self._calendar = grid.page, context.calendar
        self._paths = list(row_paths(grid.rows))
        self._roles = column_roles(grid)
        self._dates = [
            " ".join(self._stated("period", row)) or dates
            for row, dates in zip(grid.rows, dates_of_rows(self._paths), strict=True)
        ]
        corner = " ".join(self.headers[0])
        units = _table_units(corner, context)
        suffix = "Cr" if _counts_crores(grid, units) else ""
        self._figures = {
            (index, cell.column): figure
            for index, row in enumerate(grid.rows)
            for cell in row.cells
            if self._roles.get(cell.column) != "reference"
            and (figure := _figure(cell, context.mark, suffix))
        }
        amounts = {place: f for place, f in self._figures.items() if place[1] not in self._roles}
        kind = kind_of_table(corner, context.caption, context.title)
        subjects = (corner, context.title.rpartition(PATH_SEPARATOR)[2])
        default = Default(units, kind, is_of_costs=any(map(_COSTS.fullmatch, subjects)))
        self._defaults = column_defaults(self.headers, amounts, default)
        self._implied = _implied_kinds(grid, amounts, self._paths)
        self._periods = PeriodFinder(self.headers, self._dates, context.caption, context.calendar)

    def cells(self, index: int, row: GridRow) -> Iterator[Cell]:
        path, units = self._paths[index], self._stated("unit", row)
        for cell in row.cells:
            place, column_path = (index, cell.column), self.headers[cell.column]
            figure = self._figures.get(place)
            unit, scale, period = None, 1, None
            if cell.column not in self._roles:
                period = self._periods.period(self._dates[index], row.label, column_path)
                if figure:
                    unit, scale = measure(figure, self._surroundings(place, units))
            if cell.xbrl:
                period = tagged_period(cell.xbrl, period, row.label, self._calendar)
                if figure and cell.xbrl.value is not None:
                    unit, scale = tagged_measure(cell.xbrl, unit)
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
                xbrl=cell.xbrl,
            )

    def _surroundings(self, place: Place, row_units: list[str]) -> Surroundings:
        path, column = self._paths[place[0]], place[1]
        return Surroundings(
            (*row_units, *path[-1:]),
            self.headers[column][::-1],
            path[-2::-1],
            self._defaults[column],
            self._implied.get(place),
        )

    def _stated(self, role: Role, row: GridRow) -> list[str]:
        return [cell.text for cell in row.cells if self._roles.get(cell.column) == role]


def _table_units(corner: str, context: TableContext) -> Units:
    """ "in €" in the corner ends the millions that stand for the rest of the report."""
    if is_in_whole_units(corner) and not read_units(f"{context.title} {context.caption}").scale:
        return Units(context.units.currency, 1)
    return context.units


def _counts_crores(grid: Grid, units: Units) -> bool:
    """Whether "Cr" after a figure repeats the table's scale. Beside "Dr", it is a credit."""
    texts = (cell.text.lower() for row in grid.rows for cell in row.cells)
    return units.scale == SCALE_WORDS["crore"] and not any("dr" in text[-3:] for text in texts)


def _figure(cell: GridCell, mark: DecimalMark, suffix: str) -> Figure | None:
    if "unconfirmed" in cell.marks:
        return None
    if cell.xbrl and (tagged := tagged_figure(cell.xbrl, cell.text)):
        return tagged
    if "ambiguous" in cell.marks:
        return None
    return cell.stored or read_figure(cell.text.removesuffix(suffix), mark)


def _implied_kinds(
    grid: Grid, figures: dict[Place, Figure], paths: list[tuple[str, ...]]
) -> dict[Place, Kind]:
    """What the way that figures are printed tells. A workbook's cells each have a format."""
    stored = {(at, c.column) for at, row in enumerate(grid.rows) for c in row.cells if c.stored}
    figures = {place: figure for place, figure in figures.items() if place not in stored}
    has_rates = any(kind_of(label) == "per_share" for path in paths for label in path)
    precise = too_precise(figures, has_rates=has_rates)
    kinds: dict[Place, Kind] = {
        place: "per_share" if has_rates or figures[place].unit else "count" for place in precise
    }
    return kinds | dict.fromkeys(implied_percentages(figures), "percent")
