"""From pages of lines to headings, paragraphs and grids, in reading order."""

from collections.abc import Iterator, Sequence

from tieout.domain.document import Box
from tieout.ingest.readers import RawBlock
from tieout.ingest.readers.pdf.columns import in_reading_order
from tieout.ingest.readers.pdf.furniture import without_furniture
from tieout.ingest.readers.pdf.layout import Page
from tieout.ingest.readers.pdf.prose import Typography, prose_blocks
from tieout.ingest.readers.pdf.table_finder import split_tables
from tieout.ingest.tables.grid import Grid


def blocks_of(pages: Sequence[Page]) -> list[RawBlock]:
    pages = without_furniture(pages)
    typography = Typography.of(pages)
    return [block for page in pages for block in _page_blocks(page, typography)]


def _page_blocks(page: Page, typography: Typography) -> Iterator[RawBlock]:
    for lines in filter(None, in_reading_order(page.lines)):
        margins = Box.around(line.box for line in lines)
        for part in split_tables(page, lines):
            if isinstance(part, Grid):
                yield part
            else:
                yield from prose_blocks(page.number, margins, part, typography)
