"""Tables in long format, where several columns together say what a row is: Date, Account."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Literal

from tieout.ingest.tables.column_dates import is_numbered_part
from tieout.ingest.tables.column_roles import are_accounts
from tieout.ingest.tables.grid import Grid, GridCell, GridRow
from tieout.ingest.tables.matrix.pieces import names_period, names_units
from tieout.text.date_spelling import month_named
from tieout.text.numbers import looks_like_figure
from tieout.text.periods import read_parts

_PERIOD_HEADER = re.compile(
    r"(?:(?:fiscal|financial|report(?:ing)?|posting|booking|transaction|value|calendar)\W?)?"
    r"(?:date|year|period|quarter|qtr|q|half|(?:year\W?)?month|week|FY|FP|as\W?of|datum|jahr"
    r"|periode|halbjahr|quartal|monat)(?:\W?(?:end(?:ed|ing)?|date|name|no\.?|num(?:ber)?|key|id))*"
    r"|end(?:\W?date)?",
    re.I,
)
_FISCAL_YEAR_HEADER = re.compile(r"(?:fiscal|financial)\W?year|FY", re.I)
# These say whose a figure is and what it is of, also where all rows have the same.
_KEY_HEADER = re.compile(
    r"(?:company|entity|issuer|fund|ticker|subsidiary|segment|division|business\W?unit|region"
    r"|geography|country|product|scenario|version|basis|(?:line\W?)?item|metric|measure|kpi|account"
    r"|unternehmen|gesellschaft|szenario|position|kennzahl)(?:\W?name)?",
    re.I,
)
_TOTAL = re.compile(r"total|^net\b|summe|gesamt|^$", re.I)
_MOST_KEYS = 5

_Kind = Literal["date", "account", "word"]


def with_record_keys(grid: Grid) -> Grid:
    """Moves the columns that tell rows apart into their labels: "Halden / 2023"."""
    if not any(grid.headers) or not all(row.cells for row in grid.rows):
        return grid
    columns = [[""] * len(grid.rows) for _ in grid.headers]
    for index, row in enumerate(grid.rows):
        columns[0][index] = row.label
        for cell in row.cells:
            columns[cell.column][index] = cell.text
    names = [" ".join(path).replace("_", " ") for path in grid.headers]
    keys = _key_columns(names, columns)
    if len(keys) == 1:
        return grid
    kept = [column for column in range(len(columns)) if column not in keys]
    numbers = {column: number for number, column in enumerate(kept, start=1)}
    cells = [
        tuple(replace(c, column=numbers[c.column]) for c in row.cells if c.column in numbers)
        for row in grid.rows
    ]
    heads = [(names[key], _kind(names[key], set(columns[key]) - {""})) for key in keys]
    paths = [_path(heads, texts) for texts in _rows_of(columns, keys)]
    corner = tuple(label for key in keys for label in grid.headers[key])
    headers = (corner, *(grid.headers[column] for column in kept))
    return replace(grid, headers=headers, rows=tuple(_grouped(paths, cells)))


def _key_columns(names: list[str], columns: list[list[str]]) -> list[int]:
    """The labels, the column that dates the rows, and as many of text as make each row unique."""
    texts = {at: set(filter(None, column)) for at, column in enumerate(columns)}
    full = [at for at, column in enumerate(columns) if 2 * column.count("") < len(column)]
    codes = [at for at in full if at and are_accounts(names[at], texts[at])]
    dates = [at for at in full if at not in codes and all(map(_dates_row, texts[at]))]
    words = [at for at in full if at not in (*dates, *codes) and all(map(_is_word, texts[at]))]
    if 0 not in full or not any(texts[at] for at in texts.keys() - {0, *dates, *words, *codes}):
        return [0]
    keys = {0}
    named = [at for at in dates if _PERIOD_HEADER.fullmatch(names[at])]
    if not any(names_period(name) for at, name in enumerate(names) if at not in (0, *named)):
        keys.update(named)
    if keys & set(dates) or _KEY_HEADER.fullmatch(names[0]):
        keys.update(at for at in words if _KEY_HEADER.fullmatch(names[at]))
        keys.update(codes, (at + 1 for at in codes if at + 1 in words))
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
    return names_period(text) or text == "FY" or bool(month_named(text)) or is_numbered_part(text)


def _is_word(text: str) -> bool:
    return not looks_like_figure(text) and not names_units(text)


def _kind(name: str, texts: set[str]) -> _Kind:
    if are_accounts(name, texts):
        return "account"
    # A last row may say "Total" in the column of dates.
    return "date" if all(_dates_row(text) or _TOTAL.search(text) for text in texts) else "word"


def _path(heads: Sequence[tuple[str, _Kind]], keys: tuple[str, ...]) -> list[str]:
    """Pieces of one period make one label, "2023 Q2", as do an account's number and name."""
    path: list[str] = []
    pieces: list[tuple[str, str]] = []
    place, number = 0, ""
    for (name, kind), key in zip(heads, keys, strict=True):
        if not key:
            continue
        if kind == "date" and not _TOTAL.search(key):
            place = place if pieces else len(path)
            pieces.append((name, key))
        elif kind == "account":
            path.append(f"{name} {key}")
        elif number:
            path[-1] = f"{number} {key}"
        else:
            path.append(key)
        number = key if kind == "account" else ""
    if pieces:
        path.insert(place, _period_label(tuple(pieces)) if pieces[1:] else pieces[0][1])
    return path


@lru_cache(maxsize=4096)
def _period_label(pieces: tuple[tuple[str, str], ...]) -> str:
    """From each piece's header and text. Beside a month or a day, a fiscal year says it is one."""
    months = [text for _, text in pieces if month_named(text)]
    is_finer = months or any(read_parts(text).day for _, text in pieces)
    rest = [
        f"FY{text}" if is_finer and text.isdigit() and _FISCAL_YEAR_HEADER.fullmatch(name) else text
        for name, text in pieces
        if text not in months
    ]
    year = next((at for at, text in enumerate(rest) if read_parts(text).years), len(rest))
    return " ".join([*rest[:year], *months, *rest[year:]])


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
