"""The units and the kind of figure that hold for a table as a whole."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tieout.domain.document import PATH_SEPARATOR
from tieout.domain.period import FiscalCalendar
from tieout.ingest.tables.customs import Customs
from tieout.ingest.tables.defaults import Default
from tieout.ingest.tables.grid import Grid
from tieout.ingest.tables.kinds import is_of_awards, kind_of, kind_of_table, speaks_of_money
from tieout.ingest.tables.label_units import declared, general_note, is_garbled, is_stray
from tieout.text.numbers import DecimalMark, read_figure
from tieout.text.units import (
    Units,
    currency_named,
    currency_of,
    is_in_whole_units,
    is_unit_note,
    read_units,
)

Paths = Sequence[tuple[str, ...]]

_COSTS = re.compile(r"(?:\w+ ){0,2}(?:costs?|expenses|expenditure|overheads|budget)\W*", re.I)
_ROWS_READ = 200


@dataclass(frozen=True, slots=True)
class TableContext:
    """What the rest of the document tells about a table."""

    title: str
    caption: str
    units: Units
    mark: DecimalMark
    calendar: FiscalCalendar
    customs: Customs

    @property
    def own_title(self) -> str:
        return self.title.rpartition(PATH_SEPARATOR)[2]


def declared_units(grid: Grid) -> Units:
    """The units that a grid states for itself: in its corner, or on a line of their own."""
    corner = " ".join(grid.headers[0])
    units = (
        Units() if is_garbled(corner) or is_stray(corner, grid.headers[1:]) else read_units(corner)
    )
    for at, row in enumerate(grid.rows[:2]):
        is_head = at == 0 and row.label.startswith("(")
        if is_head or not any(read_figure(cell.text) for cell in row.cells):
            is_alone = len({cell.text for cell in row.cells if read_units(cell.text).scale}) == 1
            texts = (row.label, *(cell.text for cell in row.cells[:1] if is_alone))
            units = units.or_else(read_units(next(filter(is_unit_note, texts), "")))
    return units.found_in("caption").or_else(general_note(grid.headers).found_in("caption"))


def table_default(grid: Grid, paths: Paths, context: TableContext) -> Default:
    corner, units = " ".join(grid.headers[0]), _units(grid, paths, context)
    kind = kind_of_table(corner, context.caption, context.title)
    rows = zip(paths[:_ROWS_READ], grid.rows, strict=False)
    labels = [path[-1] if path else "" for path, row in rows if row.cells]
    if not kind and not units.is_of_money and units.scale_source == "caption":
        # With no amount in the table, its scale can only be meant for what it counts.
        kind = "count" if all(kind_of(label) in ("count", "people") for label in labels) else None
    subject = " ".join((context.own_title, context.caption, *map(" ".join, grid.headers)))
    return Default(
        units,
        kind,
        head=Units(),
        is_of_costs=any(map(_COSTS.fullmatch, (corner, context.own_title))),
        is_of_awards=is_of_awards(labels, subject),
    )


def _units(grid: Grid, paths: Paths, context: TableContext) -> Units:
    """A table takes the report's currency and scale only if it is about money."""
    units, corner = context.units, " ".join(grid.headers[0])
    # "in €" in the corner ends the millions that stand for the rest of the report.
    if is_in_whole_units(corner) and not read_units(f"{context.title} {context.caption}").scale:
        units = Units(currency_named(corner), 1).found_in("caption").or_else(units)
    stating = sum(declared(path, "column").is_of_money for path in grid.headers[1:])
    if units.scale_source == "document" and stating > 1:
        # Beside columns that state their own, one that does not is not in the report's scale.
        units = Units(units.currency).found_in("document")
    presented = Units(context.customs.currency).found_in("document")
    if presented.currency_source and units.currency_source == "document" and not units.is_of_money:
        units = replace(units, currency=presented.currency)
    has_own_currency = units.currency and "document" not in (
        units.currency_source,
        units.scale_source,
    )
    if has_own_currency or _is_about_money(grid, paths, context):
        return units.or_else(presented)
    if units.scale_source == "document":
        return Units()
    return replace(units, currency=None, currency_source=None)


def _is_about_money(grid: Grid, paths: Paths, context: TableContext) -> bool:
    """Less is asked of a table that has a scale, unless tables as a rule state their own."""
    rows = [pair for pair in zip(paths[:_ROWS_READ], grid.rows, strict=False) if pair[1].cells]
    heads = [" ".join(path) for path in grid.headers]
    if any(map(currency_of, (*heads, *(cell.text for _, row in rows for cell in row.cells)))):
        return True
    lines = sum(speaks_of_money(" ".join(path)) for path, _ in rows)
    is_loose = context.units.scale_source == "document" and context.customs.has_scaled_heads
    if context.units.scale and not is_loose:
        return bool(lines) or any(
            map(speaks_of_money, (*heads, context.own_title, context.caption))
        )
    return 2 * lines >= len(rows) or all(map(speaks_of_money, heads[1:]))
