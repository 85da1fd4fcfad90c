"""A sheet's hidden cells and text, placed so that they head nothing that is shown."""

import re
from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from dataclasses import replace

from tieout.domain.document import Paragraph
from tieout.ingest.readers import RawBlock
from tieout.ingest.readers.sheet.cells import lines_of
from tieout.ingest.readers.workbook.worksheet import HIDDEN
from tieout.ingest.tables.entries import Entry
from tieout.ingest.tables.grid import Grid, GridCell, GridRow


def all_hidden(blocks: Sequence[RawBlock]) -> list[RawBlock]:
    """The blocks of a sheet that shows nothing. Its titles are no headings of the document."""
    return [b if isinstance(b, Grid) else Paragraph(b.page, b.text, marks=HIDDEN) for b in blocks]


def as_items(blocks: Sequence[RawBlock], labels: Container[str]) -> list[RawBlock]:
    """The blocks with an empty cell in each bare row of these labels, so that it heads no group."""

    def filled(row: GridRow) -> GridRow:
        is_bare = not row.cells and row.label in labels
        return replace(row, cells=(GridCell(1, ""),)) if is_bare else row

    return [
        replace(block, rows=tuple(map(filled, block.rows))) if isinstance(block, Grid) else block
        for block in blocks
    ]


def with_hidden(
    page: int, shown: Sequence[RawBlock], whole: Sequence[RawBlock], entries: Sequence[Entry]
) -> list[RawBlock]:
    """The shown blocks, each table followed by one of its hidden cells.

    Hidden rows that change nothing else in a table stay in it.
    `whole` are the blocks that all the sheet's `entries` give, which label the hidden cells.
    """
    tables = {c.address: at for at, block in enumerate(shown) for c in _cells(block) if c.address}
    shown = list(shown)
    after: dict[int, list[RawBlock]] = defaultdict(list)
    place = min(tables.values(), default=len(shown) - 1)
    for block in whole:
        if isinstance(block, Grid):
            own = (tables[c.address] for c in _cells(block) if c.address in tables)
            place = next(own, place)
            if shown and shown[place] == _without_hidden_rows(block):
                # Its totals may take the hidden rows in, and then foot only with them.
                shown[place] = block
            else:
                after[place] += filter(None, [_hidden_part(block)])
        elif isinstance(block, Paragraph) and block.marks:
            after[place].append(block)
    placed = [block for blocks in after.values() for block in blocks]
    placed += filter(None, (_hidden_part(block) for block in shown if isinstance(block, Grid)))
    blocks = [each for at, block in enumerate(shown) for each in (block, *after.get(at, ()))]
    return [*blocks, *after.get(-1, ()), *_unplaced(page, placed, entries)]


def _without_hidden_rows(grid: Grid) -> Grid:
    rows = (row for row in grid.rows if not row.cells or not all(c.marks for c in row.cells))
    return replace(grid, rows=tuple(rows))


def _hidden_part(grid: Grid) -> Grid | None:
    columns = sorted({cell.column for cell in _cells(grid) if cell.marks})
    numbers = {column: number for number, column in enumerate(columns, start=1)}
    rows: list[GridRow] = []
    groups: list[GridRow] = []
    for before, row in zip((None, *grid.rows), grid.rows, strict=False):
        if not row.cells:
            is_nested = before is not None and not before.cells
            groups = [*(group for group in groups if is_nested or group.indent < row.indent), row]
        elif cells := tuple(replace(c, column=numbers[c.column]) for c in row.cells if c.marks):
            rows += (*groups, replace(row, cells=cells))
            groups = []
    headers = tuple(grid.headers[column] for column in (0, *columns))
    return replace(grid, headers=headers, rows=tuple(rows)) if rows else None


def _unplaced(
    page: int, placed: Sequence[RawBlock], entries: Sequence[Entry]
) -> Iterator[Paragraph]:
    """Hidden labels and headers that stand by no hidden cell."""
    addresses = {cell.address for block in placed for cell in _cells(block)}
    words = {word for block in placed for text in _texts(block) for word in _words(text)}
    rest = (entry for entry in entries if entry.marks and entry.address not in addresses)
    for line in lines_of(entry for entry in rest if not words.issuperset(_words(entry.text))):
        yield Paragraph(page, " ".join(entry.text for entry in line.entries), marks=HIDDEN)


def _cells(block: RawBlock) -> Iterator[GridCell]:
    return (cell for row in (block.rows if isinstance(block, Grid) else ()) for cell in row.cells)


def _texts(block: RawBlock) -> list[str]:
    if not isinstance(block, Grid):
        return [block.text]
    return [*(text for path in block.headers for text in path), *(row.label for row in block.rows)]


def _words(text: str) -> list[str]:
    return re.findall(r"\w+", text)
