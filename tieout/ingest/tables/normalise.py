"""From a grid of text to cells with labels, values, units, scales and periods."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from tieout.domain.document import Cell, Row, Table
from tieout.domain.period import FiscalCalendar
from tieout.ingest.tables.cell_periods import PeriodFinder
from tieout.ingest.tables.grid import Grid, GridCell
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
    figures = {
        (index, cell.column): figure
        for index, row in enumerate(grid.rows)
        for cell in row.cells
        if (figure := _figure(cell, context.mark))
    }
    headers = tuple(tuple(map(bare_label, path)) for path in grid.headers)
    units = _table_units(context, figures.values())
    percentages = _implied_percentages(figures)
    periods = PeriodFinder(" ".join(headers[0]), context.caption, context.calendar)

    rows = []
    for index, (row, path) in enumerate(zip(grid.rows, row_paths(grid.rows), strict=True)):
        cells = []
        for cell in row.cells:
            place, column_path = (index, cell.column), headers[cell.column]
            value, unit, scale = None, None, 1
            if figure := figures.get(place):
                own = (*path[-1:], *reversed(column_path))
                labels = (*own, *reversed(path[:-1]))
                around = Surroundings(labels, len(own), units, place in percentages)
                value, (unit, scale) = figure.value, measure(figure, around)
            period = periods.period(path, column_path)
            cells.append(
                Cell(
                    row.page or grid.page,
                    *place,
                    path,
                    column_path,
                    cell.text,
                    value,
                    unit,
                    scale,
                    period,
                    cell.bbox,
                    cell.marks,
                    cell.address,
                    cell.fact,
                )
            )
        rows.append(Row(row.label, tuple(cells)))
    return Table(grid.page, context.title, context.caption, headers, tuple(rows), grid.bbox)


def _figure(cell: GridCell, mark: DecimalMark) -> Figure | None:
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
