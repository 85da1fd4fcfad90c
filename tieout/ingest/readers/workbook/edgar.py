"""The workbooks that EDGAR makes of a filing's XBRL: one report a sheet, all laid out alike."""

import re
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import replace

from tieout.domain.document import Heading, Paragraph
from tieout.ingest.readers import Declared, RawBlock
from tieout.ingest.readers.sheet import TITLE_LEVEL
from tieout.ingest.readers.sheet.cells import Line, lines_of
from tieout.ingest.readers.workbook.edgar_rows import TAG, idle_abstracts, in_own_units, report_rows
from tieout.ingest.tables.entries import Entry
from tieout.ingest.tables.grid import Grid
from tieout.text.names import share_symbols
from tieout.text.periods import read_parts

_FOOTNOTE = re.compile(r"\[\d+\](?:, ?\[\d+\])*")
# "Inventories (Details) - USD ($) shares in Thousands, $ in Millions"
_TITLE_AND_UNITS = re.compile(
    r"(.+?)(?: - (?=[A-Z]{3} \(|[\w/ $€£¥]{1,20} in [TMB]|shares\b|\S / shares)"
    r"| (?=(?:\S / shares|shares|[$€£¥₨]) in [TMBU]))((?:(?! - ).)+)"
)
_LONGEST_CELL = 300


def is_from_edgar(entries: Iterable[Entry]) -> bool:
    labels = (entry.text for entry in entries if entry.column == 0)
    return any(TAG.search(label) or label == "Entity Central Index Key" for label in labels)


def is_report(entries: Sequence[Entry]) -> bool:
    """Unlike most sheets that someone adds, a report has its title and header in one row."""
    top = {entry.column for entry in entries if entry.row == 0}
    return 0 in top and len(top) > 1


def report_blocks(page: int, entries: Sequence[Entry], bold: Container[str]) -> Iterator[RawBlock]:
    """`bold` holds the addresses of the cells in bold type."""
    corner = next(entry for entry in entries if entry.row == entry.column == 0)
    parts = _TITLE_AND_UNITS.fullmatch(corner.text[:_LONGEST_CELL])
    title, units = parts.groups() if parts else (corner.text, "")
    lines = [_with_footnotes(line) for line in lines_of(entries)]
    header = [e for line in lines if line.row < corner.rows for e in line.entries if e.column]
    body = [line for line in lines if line.row >= corner.rows]
    table = [line for line in body if not _is_prose(line)]
    columns = sorted({entry.column for line in table for entry in line.entries} - {0})
    has_figures = any(entry.stored for line in table for entry in line.entries)

    yield Heading(page, title, 1)
    if not columns or (len(table) < len(body) and not has_figures):
        yield Paragraph(page, " ".join([units, *(entry.text for entry in header)]).strip())
        yield from (block for line in body for block in _prose(page, line))
        return
    lone = (line.first for line in table if line.is_lone and line.first.column == 0)
    abstracts = {entry.row for entry in lone if str(entry.address) in bold}
    idle = idle_abstracts([line.first.text for line in table if line.row in abstracts], title)
    paths = (tuple(entry.text for entry in header if _covers(entry, at)) for at in columns)
    rows = (in_own_units(row, units) for row in report_rows(table, columns, abstracts, idle))
    yield Grid(page, ((units,) if units else (), *paths), tuple(rows))
    yield from (Paragraph(page, text) for text in idle)
    yield from (block for line in body if _is_prose(line) for block in _prose(page, line))


def declared_on(cover: Sequence[Entry]) -> Declared:
    lines = [line for line in lines_of(cover) if len(line.entries) > 1]
    said = {line.first.text: line.entries[1].text for line in reversed(lines)}
    year = said.get("Document Fiscal Year Focus", "").replace(",", "")
    return Declared(
        company=said.get("Entity Registrant Name"),
        form=said.get("Document Type"),
        period_end=read_parts(said.get("Document Period End Date", "")).end,
        fiscal_year=int(year) if year.isdecimal() else None,
        quarter=read_parts(said.get("Document Fiscal Period Focus", "")).quarter,
        tickers=share_symbols(
            line.entries[1].text for line in lines if line.first.text == "Trading Symbol"
        ),
    )


def _is_prose(line: Line) -> bool:
    """A footnote, or a whole note to the statements in one cell."""
    is_long = any(len(entry.text) > _LONGEST_CELL for entry in line.entries[1:])
    return is_long or bool(_FOOTNOTE.match(line.first.text))


def _prose(page: int, line: Line) -> Iterator[Heading | Paragraph]:
    if line.is_lone or _FOOTNOTE.match(line.first.text):
        marks = max(entry.marks for entry in line.entries)
        yield Paragraph(page, " ".join(entry.text for entry in line.entries), marks=marks)
    else:
        yield Heading(page, TAG.sub("", line.first.text), TITLE_LEVEL)
        yield from (Paragraph(page, entry.text, marks=entry.marks) for entry in line.entries[1:])


def _with_footnotes(line: Line) -> Line:
    """A mark such as "[1]" has a column of its own, after what it marks."""
    entries = line.entries[:1]
    for entry in line.entries[1:]:
        if _FOOTNOTE.fullmatch(entry.text):
            entries[-1] = replace(entries[-1], text=f"{entries[-1].text} {entry.text}")
        else:
            entries.append(entry)
    return Line(entries)


def _covers(entry: Entry, column: int) -> bool:
    return entry.column <= column < entry.column + entry.columns
