"""Small documents typed in a test."""

from tieout.domain.document import Heading, Paragraph
from tieout.ingest.assemble import assemble
from tieout.ingest.readers import Reading
from tieout.ingest.tables.grid import Grid, GridCell, GridRow


def grid(*lines, marks=()):
    """A table typed as "label|cell|cell" under its header, whose paths are parted by " / "."""
    header, *body = (line.split("|") for line in lines)
    rows = tuple(
        GridRow(
            label.strip(),
            tuple(GridCell(at, text, marks=marks) for at, text in enumerate(texts, 1) if text),
            len(label) - len(label.lstrip()),
        )
        for label, *texts in body
    )
    return Grid(1, tuple(tuple(filter(None, head.split(" / "))) for head in header), rows)


def typed(*blocks):
    """The document of some grids and lines of text. A line that starts with "# " is a heading."""
    return assemble("report", Reading(1, [_block(block) for block in blocks]))


def _block(block):
    if not isinstance(block, str):
        return block
    return Heading(1, block[2:]) if block.startswith("# ") else Paragraph(1, block)
