"""A sheet of cells, from a workbook or a CSV file, cut into titles, notes and tables."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from tieout.domain.document import Heading, Paragraph
from tieout.ingest import limits
from tieout.ingest.readers import RawBlock, UnreadableError
from tieout.ingest.readers.progress import report_progress
from tieout.ingest.readers.sheet.cells import Line, lines_of
from tieout.ingest.readers.sheet.label_order import with_labels_first
from tieout.ingest.readers.sheet.numbered_periods import with_named_periods
from tieout.ingest.readers.sheet.records import with_record_keys
from tieout.ingest.readers.sheet.side_by_side import side_by_side
from tieout.ingest.readers.sheet.stacking import Region, stacked
from tieout.ingest.tables.entries import Entry
from tieout.ingest.tables.grid import Grid
from tieout.ingest.tables.matrix import table_blocks
from tieout.ingest.tables.matrix.pieces import names_period, names_units
from tieout.text.units import read_units

TITLE_LEVEL = 2
_LONGEST_TITLE = 120
# A link between sheets is furniture, as a running head is.
_NAVIGATION = re.compile(
    r"\W*(?:back|return|go) to (?:the )?"
    r"(?:main|index|(?:table of )?contents|top|menu|cover|overview|home)(?: page| menu)?\W*",
    re.I,
)


def sheet_blocks(page: int, entries: Iterable[Entry]) -> list[RawBlock]:
    lines = lines_of(entry for entry in entries if not _NAVIGATION.fullmatch(entry.text))
    if (width := max((len(line.entries) for line in lines), default=0)) > limits.COLUMNS:
        raise UnreadableError(f"a row has {width:,} cells, and the limit is {limits.COLUMNS:,}")
    blocks: list[RawBlock] = []
    for region in _regions(lines):
        report_progress(page - 1, page)
        is_top = not blocks
        blocks += _text_blocks(page, region.above, are_titles=is_top or bool(region.table))
        for block in table_blocks(page, with_labels_first(with_named_periods(region.table))):
            report_progress(page - 1, page)
            blocks.append(with_record_keys(block) if isinstance(block, Grid) else block)
    return list(_under_sheet_units(blocks))


def _regions(lines: Sequence[Line]) -> Iterator[Region]:
    """Tables may stand side by side all down a sheet, or in one band of it."""
    for side in side_by_side(lines):
        for region in stacked(side):
            if len(side_by_side(region.table)) == 1:
                yield region
            else:
                for part in side_by_side([*region.above, *region.table]):
                    yield from stacked(part)


def _text_blocks(
    page: int, lines: Sequence[Line], *, are_titles: bool
) -> Iterator[Heading | Paragraph]:
    for line in lines:
        text = _line_text(line)
        marks = tuple(dict.fromkeys(mark for entry in line.entries for mark in entry.marks))
        if are_titles and line.is_lone and not marks and _could_be_title(text):
            yield Heading(page, text, TITLE_LEVEL)
        else:
            yield Paragraph(page, text, marks=marks)


def _line_text(line: Line) -> str:
    texts = [entry.text for entry in line.entries]
    is_pair = len(texts) == 2 and line.entries[1].column == line.first.column + 1
    return (": " if is_pair and texts[0][-1].isalpha() else " ").join(texts)


def _could_be_title(text: str) -> bool:
    is_sentence = text[-1] in ".:" and text.count(" ") > 4
    is_note = text[0] in "([*†" or ": " in text[:12] or names_units(text) or names_period(text)
    return len(text) <= _LONGEST_TITLE and not is_sentence and not is_note


def _under_sheet_units(blocks: Sequence[RawBlock]) -> Iterator[RawBlock]:
    """A line of units above the first table's own title holds for the sheet's other tables too."""
    first = next((at for at, block in enumerate(blocks) if isinstance(block, Grid)), 0)
    title = max((at for at in range(first) if isinstance(blocks[at], Heading)), default=0)
    notes = [b.text for b in blocks[:title] if not isinstance(b, Grid) and names_units(b.text)]
    said = ""
    for at, block in enumerate(blocks):
        if isinstance(block, Grid):
            if notes and at > first and not read_units(" ".join([said, *block.headers[0]])).scale:
                block = replace(block, headers=((*block.headers[0], notes[-1]), *block.headers[1:]))
            said = ""
        elif read_units(block.text).scale:
            said = block.text
        yield block
