"""Tables in long format, where several columns together say what a row is: Date, Account."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tieout.ingest.tables.grid import Grid, GridRow
from tieout.ingest.tables.matrix.pieces import names_period, names_units
from tieout.text.numbers import looks_like_figure

_PERIOD_HEADER = re.compile(
    r"(?:(?:fiscal|financial|report(?:ing)?|posting|booking|transaction|value|calendar)\W?)?"
    r"(?:date|year|period|quarter|month|FY|FP|as\W?of|datum|jahr|periode|quartal|monat)"
    r"(?:\W?(?:end(?:ed|ing)?|date))*|end(?:\W?date)?",
    re.I,
)
_MOST_KEYS = 5


def with_record_keys(grid: Grid) -> Grid:
    """Moves the columns that tell rows apart into their labels: "Halden / 2023"."""
    if not any(grid.headers) or not all(row.cells and row.label for row in grid.rows):
        return grid
    texts = [{0: row.label, **{cell.column: cell.text for cell in row.cells}} for row in grid.rows]
    keys = _key_columns(grid, texts)
    if len(keys) == 1:
        return grid
    kept = [column for column in range(len(grid.headers)) if column not in keys]
    numbers = {column: number for number, column in enumerate(kept, start=1)}
    rows = [
        GridRow(
            "",
            tuple(replace(c, column=numbers[c.column]) for c in row.cells if c.column in numbers),
        )
        for row in grid.rows
    ]
    paths = [_path([row[key] for key in keys if key in row]) for row in texts]
    corner = tuple(label for key in keys for label in grid.headers[key])
    headers = (corner, *(grid.headers[column] for column in kept))
    return replace(grid, headers=headers, rows=tuple(_grouped(paths, rows)))


def _key_columns(grid: Grid, texts: list[dict[int, str]]) -> list[int]:
    """The labels, the column that dates the rows, and as many of text as make each row unique."""
    names = [" ".join(path).replace("_", " ") for path in grid.headers]
    filled = {
        column: [row[column] for row in texts if column in row] for column in range(len(names))
    }
    dates = [c for c, own in filled.items() if own and all(map(_dates_row, set(own)))]
    words = [
        column
        for column, own in filled.items()
        if column not in dates and 2 * len(own) > len(texts) and all(map(_is_word, set(own)))
    ]
    if not any(column and column not in dates + words and own for column, own in filled.items()):
        return [0]
    keys = {0}
    if not any(map(names_period, names[1:])):
        keys.update(column for column in dates if _PERIOD_HEADER.fullmatch(names[column]))
    if 0 in dates:
        keys.update(words[:1] if 1 in dates + words else [])
    told_apart = len({tuple(row.get(key) for key in keys) for row in texts})
    for column in (*words, *dates):
        if told_apart == len(texts) or len(keys) == _MOST_KEYS:
            break
        if (
            more := len({tuple(row.get(k) for k in {*keys, column}) for row in texts})
        ) > told_apart:
            keys.add(column)
            told_apart = more
    return sorted(keys)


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


def _grouped(paths: Sequence[list[str]], rows: Sequence[GridRow]) -> Iterator[GridRow]:
    """Each row under the groups that its outer keys name."""
    groups: list[str] = []
    for (*outer, label), row in zip(paths, rows, strict=True):
        if outer != groups:
            yield from (GridRow(group, (), depth) for depth, group in enumerate(outer))
        yield replace(row, label=label, indent=len(outer))
        # A total ends its group, so the row after it opens the group again.
        groups = [] if re.match(r"total|net\b", label, re.I) else outer
