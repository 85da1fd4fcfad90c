"""Tables in long format, where several columns together say what a row is: Date, Account."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from tieout.ingest.tables.grid import Grid, GridCell, GridRow
from tieout.ingest.tables.matrix.pieces import names_period, names_units
from tieout.text.numbers import looks_like_figure

_PERIOD_HEADER = re.compile(
    r"(?:(?:fiscal|financial|report(?:ing)?|posting|booking|transaction|value|calendar)\W?)?"
    r"(?:date|year|period|quarter|month|FY|FP|as\W?of|datum|jahr|periode|quartal|monat)"
    r"(?:\W?(?:end(?:ed|ing)?|date))*|end(?:\W?date)?",
    re.I,
)
_TOTAL = re.compile(r"total|^net\b|summe|gesamt|^$", re.I)
_MOST_KEYS = 5


def with_record_keys(grid: Grid) -> Grid:
    """Moves the columns that tell rows apart into their labels: "Halden / 2023"."""
    if not any(grid.headers) or not all(row.cells for row in grid.rows):
        return grid
    columns = [[""] * len(grid.rows) for _ in grid.headers]
    for index, row in enumerate(grid.rows):
        columns[0][index] = row.label
        for cell in row.cells:
            columns[cell.column][index] = cell.text
    keys = _key_columns([" ".join(path).replace("_", " ") for path in grid.headers], columns)
    if len(keys) == 1:
        return grid
    kept = [column for column in range(len(columns)) if column not in keys]
    numbers = {column: number for number, column in enumerate(kept, start=1)}
    cells = [
        tuple(replace(c, column=numbers[c.column]) for c in row.cells if c.column in numbers)
        for row in grid.rows
    ]
    paths = [_path(list(filter(None, texts))) for texts in _rows_of(columns, keys)]
    corner = tuple(label for key in keys for label in grid.headers[key])
    headers = (corner, *(grid.headers[column] for column in kept))
    return replace(grid, headers=headers, rows=tuple(_grouped(paths, cells)))


def _key_columns(names: list[str], columns: list[list[str]]) -> list[int]:
    """The labels, the column that dates the rows, and as many of text as make each row unique."""
    texts = {at: set(filter(None, column)) for at, column in enumerate(columns)}
    full = [at for at, column in enumerate(columns) if 2 * column.count("") < len(column)]
    dates = [at for at in full if all(map(_dates_row, texts[at]))]
    words = [at for at in full if at not in dates and all(map(_is_word, texts[at]))]
    if 0 not in full or not any(texts[at] for at in texts.keys() - {0, *dates, *words}):
        return [0]
    keys = {0}
    if not any(map(names_period, names[1:])):
        keys.update(at for at in dates if _PERIOD_HEADER.fullmatch(names[at]))
    # A date alone does not say what a figure is.
    if _dates_row(columns[0][0]):
        keys.update(at for at in words if set(range(1, at)) <= set(dates))
    told_apart = len(set(_rows_of(columns, keys)))
    for at in (*words, *dates):
        if told_apart == len(columns[0]) or len(keys) >= _MOST_KEYS:
            break
        if (more := len(set(_rows_of(columns, {*keys, at})))) > told_apart:
            keys.add(at)
            told_apart = more
    return sorted(keys)


def _rows_of(columns: list[list[str]], keys: Iterable[int]) -> Iterator[tuple[str, ...]]:
    return zip(*(columns[key] for key in keys), strict=True)


def _dates_row(text: str) -> bool:
    return names_period(text) or text == "FY"


def _is_word(text: str) -> bool:
    return not looks_like_figure(text) and not names_units(text)


def _path(keys: list[str]) -> list[str]:
    """Pieces of one period, in columns of their own, make one label: "2023 Q2"."""
    path = keys[:1]
    for key in keys[1:]:
        if _dates_row(key) and _dates_row(path[-1]):
            path[-1] += f" {key}"
        else:
            path.append(key)
    return path


def _grouped(paths: list[list[str]], cells: list[tuple[GridCell, ...]]) -> Iterator[GridRow]:
    """Each row under the groups that its outer keys name."""
    depth = max(map(len, paths))
    groups: list[str] = []
    for path, own in zip(paths, cells, strict=True):
        # A grand total, which has fewer keys, must not pass for that of the last group.
        *outer, label = path if len(path) == depth else [*path, ""]
        if outer != groups:
            yield from (GridRow(group, (), indent) for indent, group in enumerate(outer))
        # A row without any cell would head a group.
        yield GridRow(label, own or (GridCell(1, ""),), len(outer))
        # A total ends its group, so the row after it opens the group again.
        groups = [] if _TOTAL.search(label) else outer
