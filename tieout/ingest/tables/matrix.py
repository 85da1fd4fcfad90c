"""A grid from rows of strings, for formats that mark cells but not which of them are headers."""

import re
from collections.abc import Sequence
from itertools import groupby

from tieout.ingest.tables.grid import Grid, GridCell, GridRow
from tieout.text.numbers import looks_like_figure
from tieout.text.periods import is_period, read_parts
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
    for row, _ in body:
        _join_signs(row)
    width = len(matrix[0])
    used = [column for column in range(1, width) if any(row[column] for row, _ in body)]
    if not used:
        return None
    columns = _merge_offset_columns(used, header, [row for row, _ in body])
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
    return Grid(page, (corner, *(_path(header, sources[0], used) for sources in columns)), rows)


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


def _join_signs(row: list[str]) -> None:
    """Move a "$", ")" or "%" that has a column of its own to the figure it belongs to."""
    filled = [column for column in range(1, len(row)) if row[column]]
    figure = None
    for column, following in zip(filled, [*filled[1:], None], strict=False):
        text = row[column]
        if _OPENER.fullmatch(text) and following and looks_like_figure(row[following]):
            row[column], row[following] = "", text + row[following]
        elif _CLOSER.fullmatch(text) and figure:
            row[column], row[figure] = "", row[figure] + text
        else:
            figure = column


def _merge_offset_columns(
    used: Sequence[int], header: Sequence[Sequence[str]], body: Sequence[Sequence[str]]
) -> list[list[int]]:
    """Converters put a figure one column further right when a "$" stands before it."""
    columns: list[list[int]] = []
    for column in used:
        neighbour = columns and columns[-1][-1] == column - 1
        same_header = all(row[column] in ("", row[column - 1]) for row in header)
        if neighbour and same_header and not any(row[column] and row[column - 1] for row in body):
            columns[-1].append(column)
        else:
            columns.append([column])
    return columns


def _path(header: Sequence[Sequence[str]], column: int, used: Sequence[int]) -> tuple[str, ...]:
    """A blank header cell continues the one to its left: that is how a span comes out."""
    path = []
    for depth, row in enumerate(header):
        source = next((left for left in range(column, 0, -1) if row[left]), None)
        if source is None:
            continue
        passes_a_column = any(source <= other < column for other in used)
        is_lowest = depth == len(header) - 1 or all(
            map(is_unit_note, filter(None, header[depth + 1]))
        )
        if not (passes_a_column and is_lowest and read_parts(row[source]).years):
            path.append(row[source])
    return tuple(label for label, _ in groupby(path))
