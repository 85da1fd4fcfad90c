"""A column of groups left of the labels: "Wires" beside "Incoming" and "Outgoing"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from tieout.ingest.readers.pdf.phrases import is_figure
from tieout.ingest.tables.grid import Grid, GridRow
from tieout.ingest.tables.measures import names_a_unit
from tieout.text.periods import is_period

_UNITS = re.compile(r"(?:units?|einheit|unité)\b", re.I)
_MEASURE = re.compile(r"count|per ?cent(?:age)?|amount|mean|median", re.I)


def with_groups_as_rows(grid: Grid) -> Grid:
    """The second column gives the labels, and each group becomes a row that heads its members."""
    if (
        len(grid.headers) < 3
        or _UNITS.match(" ".join(grid.headers[1]))
        or not _has_group_column(grid)
    ):
        return grid
    runs = groupby(grid.rows, lambda row: row.label)
    rows = tuple(row for _, run in runs for row in _group(list(run)))
    corner = tuple(dict.fromkeys(grid.headers[0] + grid.headers[1]))
    return replace(grid, headers=(corner, *grid.headers[2:]), rows=rows)


def _has_group_column(grid: Grid) -> bool:
    rows = [row for row in grid.rows if row.cells]
    runs = [list(run) for _, run in groupby(rows, lambda row: row.label)]
    if 2 * sum(len(run) for run in runs if run[1:]) <= len(rows):
        return False
    names = [[name for row in run if (name := _name(row))] for run in runs]
    texts = [text for run, own in zip(runs, names, strict=True) for text in (run[0].label, *own)]
    are_distinct = all(own and len(set(own)) == len(own) for own in names)
    # Where the next column is more text, the second is no more a label than the first.
    amounts = sum(any(c.column == 2 and is_figure(c.text) for c in row.cells) for row in rows)
    are_named = sum(map(len, names)) > 0.8 * len(rows) and all(map(_is_name, texts))
    return are_distinct and are_named and 2 * amounts > len(rows)


def _name(row: GridRow) -> str:
    return row.cells[0].text if row.cells and row.cells[0].column == 1 else ""


def _is_name(text: str) -> bool:
    is_unit = names_a_unit(text) or _MEASURE.fullmatch(text) or text[:1].islower()
    return any(map(str.isalpha, text)) and not (is_unit or is_figure(text) or is_period(text))


def _group(rows: Sequence[GridRow]) -> Iterator[GridRow]:
    """A row with no name, or with nothing but a remark, says more of the row above it."""
    first = rows[0]
    yield replace(first, cells=())
    label = ""
    for row in (row for row in rows if row.cells):
        is_remark = len(row.cells) == 1 and _name(row).endswith(".")
        if is_remark:
            cells = row.cells
        else:
            label = _name(row) or label
            cells = tuple(replace(c, column=c.column - 1) for c in row.cells if c.column > 1)
        yield GridRow(label, cells, first.indent + 1)
