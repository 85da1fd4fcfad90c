"""What a person sees of a reader's blocks. Hidden text has no say in how that is read."""

from collections.abc import Sequence
from dataclasses import replace

from tieout.domain.document import Heading, Paragraph, Table, unprinted_mark
from tieout.ingest.tables.grid import Grid, GridRow


def is_unprinted(block: Heading | Paragraph | Grid) -> bool:
    """Whether it is a hidden paragraph, an annotation, or a grid whose every cell is hidden."""
    if isinstance(block, Grid):
        filled = [row for row in block.rows if row.cells]
        return bool(filled) and all(map(_is_hidden, filled))
    return isinstance(block, Paragraph) and bool(unprinted_mark(block.marks))


def printed(blocks: Sequence[Heading | Paragraph | Grid]) -> list[Heading | Paragraph | Grid]:
    """The blocks that are the page's own print, the grids without their hidden cells."""
    return [shown_part(b) if isinstance(b, Grid) else b for b in blocks if not is_unprinted(b)]


def shown_part(grid: Grid) -> Grid:
    """The grid without its hidden cells. A column of these keeps its place and loses its header."""
    hidden = {cell.column for row in grid.rows for cell in row.cells if "hidden" in cell.marks}
    if not hidden:
        return grid
    rows = tuple(
        replace(row, cells=tuple(cell for cell in row.cells if "hidden" not in cell.marks))
        for row in grid.rows
        if not _is_hidden(row)
    )
    gone = hidden - {cell.column for row in rows for cell in row.cells}
    headers = tuple(() if at in gone else path for at, path in enumerate(grid.headers))
    return replace(grid, headers=headers, rows=rows)


def overlaid(whole: Table, shown: Table) -> Table:
    """A table read with its hidden cells, in which the others are as they were read without."""
    above = iter(shown.rows)
    rows = []
    for row in whole.rows:
        own = {} if row.is_hidden else {cell.column: cell for cell in next(above).cells}
        cells = (replace(own.get(cell.column, cell), row=cell.row) for cell in row.cells)
        rows.append(replace(row, cells=tuple(cells)))
    headers = tuple(seen or path for seen, path in zip(shown.headers, whole.headers, strict=True))
    return replace(shown, headers=headers, rows=tuple(rows))


def _is_hidden(row: GridRow) -> bool:
    return bool(row.cells) and all("hidden" in cell.marks for cell in row.cells)
