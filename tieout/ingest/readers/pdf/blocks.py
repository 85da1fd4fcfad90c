"""From pages of lines to headings, paragraphs and grids, in reading order."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tieout.domain.document import Box, Paragraph
from tieout.ingest.readers import RawBlock
from tieout.ingest.readers.pdf.broken_figures import with_whole_figures
from tieout.ingest.readers.pdf.columns import in_reading_order
from tieout.ingest.readers.pdf.furniture import without_furniture
from tieout.ingest.readers.pdf.group_column import with_groups_as_rows
from tieout.ingest.readers.pdf.hyphens import Spelling, join_lines
from tieout.ingest.readers.pdf.layout import ANCHOR, Line, Page
from tieout.ingest.readers.pdf.lookalikes import is_table
from tieout.ingest.readers.pdf.prose import Typography, prose_blocks, runs_on
from tieout.ingest.readers.pdf.ruled_tables import take_ruled_tables
from tieout.ingest.readers.pdf.ruling import Ruling
from tieout.ingest.readers.pdf.table_finder import Found, figure_tables
from tieout.ingest.readers.pdf.text_tables import text_tables
from tieout.ingest.readers.pdf.wrapped_periods import with_whole_periods
from tieout.ingest.readers.progress import report_progress
from tieout.ingest.tables.grid import Grid, GridRow


def blocks_of(pages: Sequence[Page]) -> list[RawBlock]:
    pages = without_furniture([with_whole_periods(with_whole_figures(page)) for page in pages])
    typography = Typography.of(pages)
    blocks: list[RawBlock] = []
    for page in pages:
        blocks += _page_blocks(page, typography)
        report_progress(len(pages), len(pages))
    spelling = Spelling(pages, (block.text for block in blocks if isinstance(block, Paragraph)))
    return [_mended(block, spelling) for block in blocks]


def _page_blocks(page: Page, typography: Typography) -> list[RawBlock]:
    lines, ruled = take_ruled_tables(page)
    ruling = Ruling(page)
    blocks: list[RawBlock] = []
    for column in in_reading_order(lines, ruling):
        margins, start = Box.around(line.box for line in column), len(blocks)
        for stretch in _around_anchors(column, ruled):
            for part in [stretch] if isinstance(stretch, Grid) else _parts(page, stretch, ruling):
                if isinstance(part, Grid):
                    blocks.append(with_groups_as_rows(part))
                else:
                    blocks += prose_blocks(page.number, margins, part, typography)
        match blocks[max(start - 1, 0) : start + 1]:
            case [Paragraph() as end, Paragraph() as rest] if runs_on(end, rest):
                box = Box.around(filter(None, (end.bbox, rest.bbox)))
                text = join_lines([end.text, rest.text])
                blocks[start - 1 : start + 1] = [Paragraph(page.number, text, box)]
    return blocks + [Paragraph(page.number, aside.text, aside.box) for aside in page.asides]


def _around_anchors(
    lines: Sequence[Line], ruled: dict[Box, Grid]
) -> Iterator[Grid | Sequence[Line]]:
    """Each ruled table takes its anchor's place, after any text that stands beside it."""
    stretch: list[Line] = []
    waiting: list[Grid] = []
    for line in lines:
        if waiting and all(grid.bbox and grid.bbox.bottom <= line.box.bottom for grid in waiting):
            yield stretch
            yield from waiting
            stretch, waiting = [], []
        if ruled and ANCHOR in line.text:
            waiting += (ruled[word.box] for word in line.words if word.box in ruled)
            words = [word for word in line.words if word.box not in ruled]
            stretch += [Line(words)] if words else []
        else:
            stretch.append(line)
    yield stretch
    yield from waiting


def _parts(page: Page, lines: Sequence[Line], ruling: Ruling) -> Iterator[Grid | Sequence[Line]]:
    """The tables among some lines, and the runs of prose between them, in order."""
    done = 0
    for found in _tables(page, lines, ruling):
        if is_table(found.grid, page):
            yield lines[done : found.lines.start]
            yield found.grid
            done = found.lines.stop
    yield lines[done:]


def _tables(page: Page, lines: Sequence[Line], ruling: Ruling) -> list[Found]:
    """A table of words wins over those of figures that are mere rows of it."""
    tables = list(figure_tables(page, lines, ruling))
    for wordy in text_tables(page, lines, ruling):
        span = wordy.lines
        met = [t for t in tables if t.lines.start < span.stop and span.start < t.lines.stop]
        is_whole = all(t.body.start in span and t.body.stop <= span.stop for t in met)
        heads_another = len(span) <= 4 and any(table.lines.start == span.stop for table in tables)
        if (
            is_whole
            and not heads_another
            and 1.2 * sum(len(table.lines) for table in met) < len(span)
        ):
            tables = [wordy, *(table for table in tables if table not in met)]
    return sorted(tables, key=lambda table: table.lines.start)


def _mended(block: RawBlock, spelling: Spelling) -> RawBlock:
    mend = spelling.mend
    if not isinstance(block, Grid):
        return replace(block, text=mend(block.text))

    def mended(row: GridRow) -> GridRow:
        if row.label.isprintable() and all(cell.text.isprintable() for cell in row.cells):
            return row
        cells = tuple(replace(cell, text=mend(cell.text)) for cell in row.cells)
        return replace(row, label=mend(row.label), cells=cells)

    headers = tuple(tuple(map(mend, path)) for path in block.headers)
    return replace(block, headers=headers, rows=tuple(map(mended, block.rows)))
