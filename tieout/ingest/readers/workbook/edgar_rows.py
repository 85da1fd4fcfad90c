"""The rows of an EDGAR report: items, the bold abstracts that group them, and members."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tieout.ingest.readers.sheet.cells import Line
from tieout.ingest.tables.entries import Entry
from tieout.ingest.tables.grid import GridCell, GridRow
from tieout.text.numbers import Figure, read_figure
from tieout.text.units import SCALE_WORDS

TAG = re.compile(r" \[(?:Abstract|Line Items|Roll Forward|Member|Domain|Text Block)\]")
_WHOLE_REPORT = re.compile(r"^(?:Statement of|Income Statement)|\[(?:Line Items|Roll Forward)\]$")
_MEASURES = (
    ("$ / shares", re.compile(r"\| \S+ / shares$|\(in [\w ]+ per \w[\w ]*\)", re.I)),
    (
        "shares",
        re.compile(r"\| shares$|\((?:in )?shares\)|, shares(?: \w+ed| outstanding)?$", re.I),
    ),
    ("count", re.compile(r"\| [A-Za-z][a-z]+$| (?:Code|Number|Key|ID|Focus)$")),
)


def idle_abstracts(labels: Sequence[str], title: str) -> list[str]:
    """Those that head the whole report, and would only lengthen every row's label."""
    distinct = list(dict.fromkeys(labels))
    if len(distinct) == 1 and not distinct[0].endswith(":"):
        return distinct
    topic = title.partition(" - ")[0].lower()
    return [label for label in distinct if _WHOLE_REPORT.search(label) or label.lower() == topic]


def report_rows(
    lines: Sequence[Line], columns: list[int], abstracts: set[int], idle: list[str]
) -> Iterator[GridRow]:
    """A member, such as a product or a segment, heads all rows up to the next one."""
    seen = set(idle)
    member: GridRow | None = None
    is_closed = False
    for line, below in zip(lines, [*lines[1:], None], strict=False):
        text = line.first.text if line.first.column == 0 else ""
        label = TAG.sub("", text)
        if line.is_lone and text and line.row not in abstracts and below:
            # Unlike an item that has no figures, it starts the report's items again.
            is_member = below.first.text in seen or label != text or " | " in text
            if is_member or line is lines[0] or (member and "ommitments" not in text):
                member, is_closed = GridRow(label), False
                yield member
                continue
        seen.add(text)
        if text not in idle:
            if member and is_closed:
                yield member
            cells = (_cell(columns.index(e.column) + 1, e) for e in line.entries if e.column)
            yield GridRow(label, tuple(cells), indent=1.0 if member else 0.0)
            # Such a total would end the member's group, which is then opened again.
            is_closed = member is not None and _is_total_of(member.label, label)


def in_own_units(row: GridRow, units: str) -> GridRow:
    """Shares, amounts a share and counts have no scale but one that is stated for them."""
    measure = next((name for name, pattern in _MEASURES if pattern.search(row.label)), None)
    if measure is None:
        return row
    stated = re.search(rf"(?<!/ ){re.escape(measure)} in (\w+)s\b", units)
    scale = SCALE_WORDS.get(stated[1].lower(), 1) if stated else 1
    unit = "shares" if measure == "shares" else None
    cells = (
        replace(cell, stored=Figure(figure.value, figure.unit or unit, scale))
        if (figure := cell.stored or read_figure(cell.text)) and figure.unit != "%"
        else cell
        for cell in row.cells
    )
    return replace(row, cells=tuple(cells))


def _is_total_of(member: str, label: str) -> bool:
    words = set(re.findall(r"\w+", label.lower()))
    rest = words - {"total", "net"}
    return "total" in words and (not rest or any(word[:4] in member.lower() for word in rest))


def _cell(column: int, entry: Entry) -> GridCell:
    return GridCell(
        column, entry.text, stored=entry.stored, marks=entry.marks, address=entry.address
    )
