"""What a reader's grids hold, before any of it is given a meaning."""

from tieout.ingest.tables.grid import Grid


def grid_cells(blocks):
    """Each cell's row label, column label and text."""
    return [
        (row.label, " / ".join(grid.headers[cell.column]), cell.text)
        for grid in blocks
        if isinstance(grid, Grid)
        for row in grid.rows
        for cell in row.cells
    ]
