"""What a reader's grids hold, before any of it is given a meaning."""

from tieout.domain.document import Paragraph
from tieout.ingest.tables.grid import Grid


def shown_texts(blocks):
    """Of the headings and paragraphs."""
    texts = (block for block in blocks if not isinstance(block, Grid))
    return [block.text for block in texts if "hidden" not in getattr(block, "marks", ())]


def hidden_texts(blocks):
    return [b.text for b in blocks if isinstance(b, Paragraph) and "hidden" in b.marks]


def grid_cells(blocks):
    """Each cell's row label, column label and text."""
    return [
        (row.label, " / ".join(grid.headers[cell.column]), cell.text)
        for grid in blocks
        if isinstance(grid, Grid)
        for row in grid.rows
        for cell in row.cells
    ]
