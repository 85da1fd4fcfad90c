"""From a grid of text to cells with labels, values, units, scales and periods."""

from collections.abc import Iterator
from functools import cache, lru_cache

from tieout.domain.document import Cell, Row, Table
from tieout.domain.fact import Fact, Source
from tieout.ingest.tables.cell_periods import PeriodFinder
from tieout.ingest.tables.column_roles import Role, column_roles
from tieout.ingest.tables.customs import Customs
from tieout.ingest.tables.defaults import (
    Default,
    Place,
    column_defaults,
    implied_percentages,
    implied_shares,
    too_precise,
)
from tieout.ingest.tables.grid import Grid, GridCell, GridRow
from tieout.ingest.tables.kinds import Kind, kind_of
from tieout.ingest.tables.label_units import heads_anew
from tieout.ingest.tables.measures import (
    Measure,
    Surroundings,
    is_a_head_of_units,
    measure,
    outgrows,
)
from tieout.ingest.tables.row_dates import dates_of_rows
from tieout.ingest.tables.row_paths import bare_label, row_paths
from tieout.ingest.tables.runs import in_runs
from tieout.ingest.tables.sides import sided_figures
from tieout.ingest.tables.table_units import TableContext, table_default
from tieout.ingest.tables.tagged import tagged_figure, tagged_measure, tagged_period
from tieout.text.numbers import DecimalMark, Figure, is_placeholder, read_figure
from tieout.text.units import (
    BARE_DOLLAR,
    SCALE_WORDS,
    Units,
)

_NO_MEASURE = Measure()
_ROWS_READ = 500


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
        table = table_default(grid, self._paths, context)
        self._figures = _figures(grid, self._roles, table.units, context)
        amounts = {place: f for place, f in self._figures.items() if place[1] not in self._roles}
        self._measures = self._measured(grid, amounts, table, context.customs)
        self._periods = PeriodFinder(
            self.headers,
            self._dates,
            context.caption,
            context.calendar,
            context.title,
            [row.label for row in grid.rows],
        )

    def cells(self, index: int, row: GridRow) -> Iterator[Cell]:
        path = self._paths[index]
        for cell in row.cells:
            place, column_path = (index, cell.column), self.headers[cell.column]
            figure = self._figures.get(place)
            found, period, dated_by = self._measures.get(place, _NO_MEASURE), None, None
            if cell.column not in self._roles:
                period = self._periods.period(
                    self._dates[index], row.label, column_path, cell.column
                )
                dated_by = period and self._periods.source(
                    self._dates[index], row.label, column_path, cell.column
                )
            if cell.xbrl:
                dated_by = "tag" if cell.xbrl.end else dated_by
                period = tagged_period(cell.xbrl, period, row.label, self._calendar)
                if figure and cell.xbrl.value is not None:
                    unit, scale = tagged_measure(cell.xbrl, found.unit)
                    found = Measure(unit, scale, "tag" if unit else None, "tag")
            yield Cell(
                page=row.page or self._page,
                row=index,
                column=cell.column,
                row_path=path,
                column_path=column_path,
                text=cell.text,
                value=figure.value if figure else None,
                unit=found.unit,
                scale=found.scale,
                period=period,
                bbox=cell.bbox,
                marks=cell.marks,
                address=cell.address,
                xbrl=cell.xbrl,
                fact=_fact(found.unit_source, found.scale_source, dated_by),
            )

    def _measured(
        self, grid: Grid, amounts: dict[Place, Figure], table: Default, customs: Customs
    ) -> dict[Place, Measure]:
        defaults = column_defaults(self.headers, amounts, table, customs)
        implied = _implied_kinds(grid, amounts, self._paths)
        heads = [path[::-1] for path in self.headers]
        # "Cents" over the last lines of an income statement is their column's head.
        under: dict[int, tuple[str, Default]] = {}
        measures: dict[Place, Measure] = {}
        for index, (row, path) in enumerate(zip(grid.rows, self._paths, strict=True)):
            columns = [cell.column for cell in row.cells if (index, cell.column) in amounts]
            entries, groups = self._row_units(row, max(columns, default=0)), path[-2::-1]
            if any(outgrows(amounts[index, at], under[at][0]) for at in columns if at in under):
                under = {}
            for column in columns:
                place, head, default = (index, column), heads[column], defaults[column]
                if column in under:
                    head, default = (under[column][0], *head), under[column][1]
                own = (*(text for reach, text in entries if column in reach), *path[-1:])
                around = Surroundings(own, head, groups, default, implied.get(place))
                measures[place] = _with_dollar(measure(amounts[place], around), customs)
            if not columns and (notes := self._unit_notes(row)):
                for column, note in heads_anew(self.headers, notes).items():
                    under[column] = note, defaults[column].under(note, is_a_change=bool(measures))
        return measures | in_runs(amounts, measures)

    def _row_units(self, row: GridRow, last_figure: int) -> list[tuple[range, str]]:
        """A row's entries in columns of units, the last first, each with the columns it is for.

        One before figures is for those, and one after them all is for all. There a "$" is only
        left over from a column whose figure is missing.
        """
        return [
            (range(cell.column if cell.column < last_figure else 0, len(self.headers)), cell.text)
            for cell in reversed(row.cells)
            if self._roles.get(cell.column) == "unit"
            and (cell.column < last_figure or cell.text != "$")
        ]

    def _unit_notes(self, row: GridRow) -> dict[int, str]:
        cells = [cell for cell in row.cells if cell.column not in self._roles]
        if any(is_placeholder(cell.text) for cell in cells):
            return {}
        return {cell.column: cell.text for cell in cells if is_a_head_of_units(cell.text)}

    def _stated(self, role: Role, row: GridRow) -> list[str]:
        return [cell.text for cell in row.cells if self._roles.get(cell.column) == role]


@cache
def _fact(unit: Source | None, scale: Source | None, period: Source | None) -> Fact:
    sources = {"unit": unit, "scale": scale, "period": period}
    return Fact(sources={aspect: source for aspect, source in sources.items() if source})


@lru_cache(maxsize=1024)
def _with_dollar(found: Measure, customs: Customs) -> Measure:
    """Equal measures become one object, too."""
    if found.unit != BARE_DOLLAR:
        return found
    return found._replace(unit=customs.dollar, unit_source=customs.dollar_source)


def _figures(
    grid: Grid, roles: dict[int, Role], units: Units, context: TableContext
) -> dict[Place, Figure]:
    in_crores = units.scale == SCALE_WORDS["crore"]
    sided = sided_figures(grid, context.customs.book, context.mark, may_be_crores=in_crores)
    suffix = "Cr" if in_crores else ""
    return {
        (index, cell.column): figure
        for index, row in enumerate(grid.rows)
        for cell in row.cells
        if roles.get(cell.column) != "reference"
        and (figure := _figure(cell, sided.get((index, cell.column)), context.mark, suffix))
    }


def _figure(cell: GridCell, sided: Figure | None, mark: DecimalMark, suffix: str) -> Figure | None:
    if "unconfirmed" in cell.marks:
        return None
    if cell.xbrl and (tagged := tagged_figure(cell.xbrl, cell.text)):
        return tagged
    if "ambiguous" in cell.marks:
        return None
    return sided or cell.stored or read_figure(cell.text.removesuffix(suffix), mark)


def _implied_kinds(
    grid: Grid, figures: dict[Place, Figure], paths: list[tuple[str, ...]]
) -> dict[Place, Kind]:
    """What the way that figures are printed tells. A workbook's cells each have a format."""
    stored = {(at, c.column) for at, row in enumerate(grid.rows) for c in row.cells if c.stored}
    figures = {place: figure for place, figure in figures.items() if place not in stored}
    has_rates = any(kind_of(label) == "per_share" for path in paths[:_ROWS_READ] for label in path)
    precise = too_precise(figures, has_rates=has_rates)
    kinds: dict[Place, Kind] = {
        place: "per_share" if has_rates or figures[place].unit else "count" for place in precise
    }
    kinds |= dict.fromkeys(implied_shares(figures, paths), "shares")
    return kinds | dict.fromkeys(implied_percentages(figures), "percent")
