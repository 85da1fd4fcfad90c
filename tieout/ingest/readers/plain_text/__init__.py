"""Plain text, with tables that are aligned or drawn. A form feed ends a page."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tieout.ingest import limits
from tieout.ingest.readers import RawBlock, Reading, UnreadableError
from tieout.ingest.readers.decode import decode
from tieout.ingest.readers.pdf.blocks import blocks_of
from tieout.ingest.readers.plain_text.drawn import drawn_tables
from tieout.ingest.readers.plain_text.typeset import typeset
from tieout.ingest.readers.progress import report_progress
from tieout.ingest.tables.grid import Grid
from tieout.ingest.tables.matrix import table_blocks
from tieout.text.numbers import looks_like_figure

_LINES_A_PAGE = 100
_LINES_A_BATCH = 10_000
_PAGE_BREAK = re.compile(r"\f|^ *<PAGE>[ \t\d]*$", re.M)
# EDGAR's tags, and the "- " that it puts before a line that starts with a dash.
_EDGAR_MARKUP = re.compile(
    r"</?(?:TABLE|CAPTION|S|C|FN|F\d+|TEXT|DOCUMENT|TYPE|SEQUENCE|DESCRIPTION|FILENAME"
    r"|(?:SEC|IMS)-(?:DOCUMENT|HEADER))>"
)
_ESCAPED_RULE = re.compile(r"^- (?=---)", re.M)
_WRAPPED_HTML = re.compile(r"<TEXT>\s*(?:<XBRL>\s*)?(?i:<\?xml|<!doctype html|<html)")

NumberedLines = tuple[int, list[str]]


class PlainTextReader:
    version = "text/3"

    def read(self, content: bytes) -> Reading:
        return text_reading(decode(content, "plain text"))


def text_reading(text: str) -> Reading:
    if not (reading := _reading(text)).blocks:
        raise UnreadableError("the file is empty: it holds no text")
    return reading


def text_blocks(text: str, page: int) -> list[RawBlock]:
    """For plain text on one page of another format. A rule alone gives no block."""
    return [replace(block, page=page) for block in _reading(text).blocks]


def _reading(text: str) -> Reading:
    if _WRAPPED_HTML.search(text):
        raise UnreadableError(
            "the file has HTML inside, as a whole EDGAR submission has; ingest that as it came, "
            "header and all, or the filing's .htm file"
        )
    if (count := text.count("\n")) > (most := limits.PAGES * _LINES_A_PAGE):
        raise UnreadableError(f"it has {count:,} lines, and the limit is {most:,}")
    text = _EDGAR_MARKUP.sub(lambda tag: " " * len(tag[0]), _ESCAPED_RULE.sub("", text))
    pages = _PAGE_BREAK.split(text.rstrip())
    if len(pages) > limits.PAGES:
        raise UnreadableError(f"it has {len(pages):,} pages, and the limit is {limits.PAGES:,}")
    blocks: list[RawBlock] = []
    for batch in _batches(pages):
        blocks += map(_without_boxes, _blocks(batch))
        report_progress(batch[-1][0], len(pages))
    return Reading(len(pages), blocks)


def _batches(pages: Sequence[str]) -> Iterator[list[NumberedLines]]:
    """Numbered pages of lines, so many at a time. A page of any length is cut at a blank line."""
    batch: list[NumberedLines] = []
    size = 0
    for number, page in enumerate(pages, start=1):
        batch.append((number, []))
        for line in page.split("\n"):
            if len(batch[-1][1]) > _LINES_A_BATCH and not line.strip():
                yield batch
                batch, size = [(number, [])], 0
            batch[-1][1].append(line)
        size += len(batch[-1][1])
        if size > _LINES_A_BATCH or number == len(pages):
            yield batch
            batch, size = [], 0


def _blocks(batch: Sequence[NumberedLines]) -> Iterator[RawBlock]:
    """Drawn tables are read on their own, and then put back at their height on the page."""
    pages = []
    waiting: list[tuple[int, float, Sequence[RawBlock]]] = []
    for number, lines in batch:
        tables = list(drawn_tables(lines))
        taken = {at for table in tables for at in table.lines}
        page, tops = typeset(number, ["" if at in taken else text for at, text in enumerate(lines)])
        pages.append(page)
        waiting += ((number, tops[t.lines.start], table_blocks(number, t.entries)) for t in tables)
    waiting.reverse()
    for block in blocks_of(pages):
        while waiting and waiting[-1][:2] < (block.page, block.bbox.top if block.bbox else 0):
            yield from waiting.pop()[2]
        yield block
    for *_, blocks in reversed(waiting):
        yield from blocks


def _without_boxes(block: RawBlock) -> RawBlock:
    """A text file has no points to measure in."""
    if isinstance(block, Grid):
        rows = (
            replace(row, cells=tuple(replace(cell, bbox=None) for cell in row.cells))
            for row in block.rows
        )
        block = _with_header(replace(block, rows=tuple(rows)))
    return replace(block, bbox=None)


def _with_header(grid: Grid) -> Grid:
    """With no bold type to show it, a header is the one word above a column of figures."""
    if any(grid.headers) or len(grid.headers) != 2 or len(grid.rows) < 2:
        return grid
    top, *body = grid.rows
    if not top.cells or top.label.endswith(":"):
        return grid
    below = [looks_like_figure(cell.text) for row in body for cell in row.cells]
    word = top.cells[0].text
    if not below or not all(below) or re.search(r"\d", word) or looks_like_figure(word):
        return grid
    return replace(grid, headers=((top.label,), (word,)), rows=tuple(body))
