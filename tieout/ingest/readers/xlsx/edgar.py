"""The workbooks that EDGAR makes of a filing's XBRL, which show its structure by type alone."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace

from tieout.domain.document import Heading, Paragraph
from tieout.ingest.readers import Declared, RawBlock
from tieout.ingest.readers.sheet import TITLE_LEVEL
from tieout.ingest.readers.sheet.cells import Line, lines_of
from tieout.ingest.readers.xlsx.worksheet import Worksheet
from tieout.ingest.tables.entries import Entry
from tieout.ingest.tables.grid import Grid, GridCell, GridRow
from tieout.text.numbers import Figure
from tieout.text.periods import read_parts
from tieout.text.units import SCALE_WORDS

_TAG = re.compile(r" \[(Abstract|Line Items|Roll Forward|Member|Domain|Text Block)\]")
_FOOTNOTE = re.compile(r"\[\d+\](?:, ?\[\d+\])*")
_TITLE = re.compile(
    r"(?P<title>.+?)(?: - (?=[A-Z]{3} \(|[\w/ $€£¥]{1,20} in [TMB]|shares\b|\S / shares)"
    r"| (?=(?:\S / shares|shares|[$€£¥₨]) in [TMB]))(?P<units>(?:(?! - ).)+)"
)
_WHOLE_STATEMENT = re.compile(r"Statement of|Income Statement")
_MEASURES = (
    ("$ / shares", re.compile(r"\| \S+ / shares$|\(in [\w ]+ per \w+[\w ]*\)", re.I)),
    ("shares", re.compile(r"\| shares$|\(in shares\)|\(shares\)|, shares$", re.I)),
)
_LONGEST_CELL = 300


def is_from_edgar(sheets: Sequence[Worksheet]) -> bool:
    labels = (e.text for sheet in sheets for e in sheet.entries.values() if e.column == 0)
    return any(_TAG.search(label) or label == "Entity Central Index Key" for label in labels)


def is_report(sheet: Worksheet) -> bool:
    """Unlike most sheets that someone adds, a report has its title and header in one row."""
    return (0, 0) in sheet.entries and any(row == 0 < column for row, column in sheet.entries)


def report_blocks(page: int, sheet: Worksheet) -> Iterator[RawBlock]:
    corner = sheet.entries[0, 0]
    parts = _TITLE.fullmatch(corner.text)
    title, units = parts.groups() if parts else (corner.text, "")
    yield Heading(page, title, 1)
    lines = [_with_footnotes(line) for line in lines_of(sheet.entries.values())]
    header = [entry for line in lines if line.row < corner.rows for entry in line.entries]
    body = [line for line in lines if line.row >= corner.rows]
    notes = [line for line in body if _FOOTNOTE.match(line.first.text)]
    texts = [line for line in body if any(len(e.text) > _LONGEST_CELL for e in line.entries[1:])]
    apart = {line.row for line in (*notes, *texts)}
    table = [line for line in body if line.row not in apart]
    abstracts = {line.row for line in table if (line.row, 0) in sheet.bold and line.is_lone}
    idle = _idle_abstracts([line.first.text for line in table if line.row in abstracts])

    if columns := sorted({entry.column for line in table for entry in line.entries} - {0}):
        paths = (tuple(e.text for e in header if _covers(e, column)) for column in columns)
        rows = (_in_own_units(row, units) for row in _rows(table, columns, abstracts, idle))
        yield Grid(page, ((units,) if units else (), *paths), tuple(rows))
        yield from (Paragraph(page, text) for text in idle)
    else:
        yield Paragraph(page, " ".join(entry.text for entry in header[1:]))
        yield from (Paragraph(page, line.first.text) for line in table)
    for line in texts:
        yield Heading(page, _TAG.sub("", line.first.text), TITLE_LEVEL)
        yield from (Paragraph(page, e.text, marks=e.marks) for e in line.entries[1:])
    for line in notes:
        if line not in texts:
            yield Paragraph(page, " ".join(entry.text for entry in line.entries))


def declared_on(cover: Worksheet) -> Declared:
    lines = lines_of(cover.entries.values())
    said = {line.first.text: line.entries[1].text for line in lines[::-1] if line.entries[1:]}
    year = said.get("Document Fiscal Year Focus", "").replace(",", "")
    year_end = said.get("Current Fiscal Year End Date", "")
    month = None
    with suppress(ValueError):
        # A year of 52 weeks that ends in a month's first days belongs to the month before.
        month, day = map(int, year_end.strip("-").split("-"))
        month = month if day > 7 else (month - 2) % 12 + 1
    return Declared(
        company=said.get("Entity Registrant Name"),
        form=said.get("Document Type"),
        period_end=read_parts(said.get("Document Period End Date", "")).end,
        fiscal_year=int(year) if year.isdecimal() else None,
        quarter=read_parts(said.get("Document Fiscal Period Focus", "")).quarter,
        year_end_month=month,
    )


def _with_footnotes(line: Line) -> Line:
    """A mark such as "[1]" has a column of its own, after what it marks."""
    entries = line.entries[:1]
    for entry in line.entries[1:]:
        if _FOOTNOTE.fullmatch(entry.text):
            entries[-1] = replace(entries[-1], text=f"{entries[-1].text} {entry.text}")
        else:
            entries.append(entry)
    return Line(entries)


def _in_own_units(row: GridRow, units: str) -> GridRow:
    """Shares, and amounts for one share, have no scale but the one that is stated for them."""
    measure = next((name for name, pattern in _MEASURES if pattern.search(row.label)), None)
    if measure is None:
        return row
    stated = re.search(rf"(?<!/ ){re.escape(measure)} in (\w+)s\b", units)
    scale = SCALE_WORDS.get(stated[1].lower(), 1) if stated else 1
    unit = "shares" if measure == "shares" else None
    cells = (
        replace(cell, stored=Figure(figure.value, figure.unit or unit, scale))
        if (figure := cell.stored) and figure.unit != "%"
        else cell
        for cell in row.cells
    )
    return replace(row, cells=tuple(cells))


def _covers(entry: Entry, column: int) -> bool:
    return 0 < entry.column <= column < entry.column + entry.columns


def _idle_abstracts(labels: list[str]) -> list[str]:
    """Those that head the whole report, and would only lengthen every row's label."""
    counts = Counter(labels)
    return [
        label
        for label, count in counts.items()
        if label.endswith(("[Line Items]", "[Roll Forward]"))
        or _WHOLE_STATEMENT.match(label)
        or (len(counts) == 1 and not label.endswith(":") and (count > 1 or _TAG.search(label)))
    ]


def _rows(
    lines: list[Line], columns: list[int], abstracts: set[int], idle: list[str]
) -> Iterator[GridRow]:
    """A member, such as a product or a segment, heads all rows up to the next one."""
    numbers = {column: number for number, column in enumerate(columns, start=1)}
    seen = set(idle)
    indent = 0.0
    for line, below in zip(lines, [*lines[1:], None], strict=False):
        text = line.first.text if line.first.column == 0 else ""
        label = _TAG.sub("", text)
        if line.is_lone and text and line.row not in abstracts and below:
            # Unlike an item that has no figures, it starts the report's items again.
            is_member = below.first.text in seen or label != text or " | " in text
            if is_member or line is lines[0] or (indent and "ommitments" not in text):
                indent = 1.0
                yield GridRow(label)
                continue
        seen.add(text)
        if text not in idle:
            cells = (
                GridCell(numbers[e.column], e.text, None, e.stored, None, e.marks, e.address)
                for e in line.entries
                if e.column
            )
            yield GridRow(label, tuple(cells), indent)
