"""Ranges that are set in three columns: "2.0%", a dash and "5.4%"."""

from collections.abc import Sequence
from dataclasses import replace

from tieout.ingest.tables.grid import Grid, GridCell, GridRow

_DASHES = {"-", "–", "—", "to"}


def with_whole_ranges(grid: Grid) -> Grid:
    """Each range becomes one cell of text, since neither of its ends is the column's figure."""
    for middle in reversed(range(2, len(grid.headers) - 1)):
        if middle + 1 < len(grid.headers) and _joins_range(grid, middle):
            headers = grid.headers[:middle] + grid.headers[middle + 2 :]
            grid = replace(grid, headers=headers, rows=tuple(_joined(r, middle) for r in grid.rows))
    return grid


def _joins_range(grid: Grid, middle: int) -> bool:
    paths = set(grid.headers[middle - 1 : middle + 2])
    if len(paths) > 1 or paths == {()}:
        return False
    cells = [cell for row in grid.rows for cell in row.cells if cell.column == middle]
    return bool(cells) and all(cell.text in _DASHES and not cell.xbrl for cell in cells)


def _joined(row: GridRow, middle: int) -> GridRow:
    before = [cell for cell in row.cells if cell.column < middle - 1]
    parts = [cell for cell in row.cells if abs(cell.column - middle) <= 1]
    after = [replace(c, column=c.column - 2) for c in row.cells if c.column > middle + 1]
    return replace(row, cells=(*before, *_one_cell(parts, middle - 1), *after))


def _one_cell(parts: Sequence[GridCell], column: int) -> list[GridCell]:
    if len(parts) < 2:
        return [replace(part, column=column) for part in parts]
    text = " ".join(part.text for part in parts)
    return [replace(parts[0], column=column, text=text, stored=None, xbrl=None)]
