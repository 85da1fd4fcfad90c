"""A grid from rows of strings, for formats that mark cells but not which of them are headers."""

import re
from collections.abc import Sequence
from itertools import groupby

from tieout.ingest.tables.grid import Grid, GridCell, GridRow
from tieout.text.numbers import looks_like_figure
from tieout.text.periods import is_period
from tieout.text.units import CURRENCY, is_unit_note

_OPENER = re.compile(rf"{CURRENCY}\s*\(?|\(")
_CLOSER = re.compile(r"\)\s*%?|%\s*\)?")


def grid_from_matrix(
    page: int, matrix: Sequence[Sequence[str]], indents: Sequence[float]
) -> Grid | None:
    """The first row is a header unless it holds figures. None if no row has a value."""
    lines = [(list(row), indent) for row, indent in zip(matrix, indents, strict=True) if any(row)]
    depth = _header_depth([row for row, _ in lines], starts_with_header=any(matrix[0]))
    header, body = [row for row, _ in lines[:depth]], lines[depth:]
    signs = {column for row, _ in body for column in _join_signs(row)}
    width = len(matrix[0])
    used = [column for column in range(1, width) if any(row[column] for row, _ in body)]
    if not used:
        return None
    columns = _merge_offset_columns(used, signs, [row for row, _ in body])
    rows = tuple(
        GridRow(
            row[0],
            tuple(
                GridCell(number, text)
                for number, sources in enumerate(columns, start=1)
                if (text := "".join(row[source] for source in sources))
            ),
            indent,
        )
        for row, indent in body
    )
    corner = tuple(row[0] for row in header if row[0])
    return Grid(page, (corner, *_paths(header, columns)), rows)


def _is_value(text: str) -> bool:
    return looks_like_figure(text) and not is_period(text) and not is_unit_note(text)


def _header_depth(rows: Sequence[Sequence[str]], *, starts_with_header: bool) -> int:
    has_figures = any(_is_value(text) for row in rows for text in row[1:])
    for depth, row in enumerate(rows):
        values = [text for text in row[1:] if text]
        if any(map(_is_value, values)):
            return depth
        if depth == 0 and starts_with_header:
            continue
        dates_columns = all(is_period(text) or is_unit_note(text) for text in values)
        if not (values and has_figures and (not row[0] or is_unit_note(row[0]) or dates_columns)):
            return depth
    return len(rows)


def _join_signs(row: list[str]) -> list[int]:
    """Move a lone "$", ")" or "%" to its figure. Returns the columns that held a "$"."""
    filled = [column for column in range(1, len(row)) if row[column]]
    figure, openers = None, []
    for column, following in zip(filled, [*filled[1:], None], strict=False):
        text = row[column]
        if _OPENER.fullmatch(text) and following and looks_like_figure(row[following]):
            row[column], row[following] = "", text + row[following]
            openers.append(column)
        elif _CLOSER.fullmatch(text) and figure:
            row[column], row[figure] = "", row[figure] + text
        else:
            figure = column
    return openers


def _merge_offset_columns(
    used: Sequence[int], signs: set[int], body: Sequence[Sequence[str]]
) -> list[list[int]]:
    """Converters put a figure that has no "$" into the column of the others' "$"."""
    columns: list[list[int]] = []
    for column in used:
        follows_sign = column - 1 in signs and column - 1 in used
        if follows_sign and not any(row[column] and row[column - 1] for row in body):
            columns[-1].append(column)
        else:
            columns.append([column])
    return columns


def _paths(header: Sequence[Sequence[str]], columns: list[list[int]]) -> list[tuple[str, ...]]:
    levels = [_spread(row, columns, depth < len(header) - 1) for depth, row in enumerate(header)]
    paths = ([level[index] for level in levels] for index in range(len(columns)))
    return [tuple(label for label, _ in groupby(path) if label) for path in paths]


def _spread(row: Sequence[str], columns: list[list[int]], may_span: bool) -> list[str]:
    """One header row's text for each column. Spans shift headers, so counts come before places."""
    texts = [text for text in row[1:] if text]
    are_periods = may_span and bool(texts) and all(map(is_period, texts))
    if len(texts) == len(columns) or (are_periods and len(columns) % len(texts) == 0):
        return [text for text in texts for _ in range(len(columns) // len(texts))]
    spread, start, current = [], 1, ""
    for sources in columns:
        own = next(filter(None, reversed(row[start : sources[-1] + 1])), "")
        current = own or (current if may_span else "")
        spread.append(current)
        start = sources[-1] + 1
    return spread
