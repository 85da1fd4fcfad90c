"""Tables whose cells the text itself marks, with bars or with tabs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise

from tieout.ingest.readers.plain_text.typeset import is_rule
from tieout.ingest.readers.sheet.cells import text_entry
from tieout.ingest.tables.entries import Entry

_BAR = re.compile("[|│┃║]")
_INNER_TAB = re.compile(r"\S *\t\s*\S")
_LONGEST_GROUP_LABEL = 60


@dataclass(frozen=True, slots=True)
class DrawnTable:
    """`lines` are its places among the page's lines."""

    lines: range
    entries: list[Entry]


def drawn_tables(texts: Sequence[str]) -> Iterator[DrawnTable]:
    kinds = [_kind(text) for text in texts]
    for at in range(1, len(texts) - 1):
        is_label = 0 < len(texts[at].strip()) < _LONGEST_GROUP_LABEL or is_rule(texts[at])
        if not kinds[at] and kinds[at - 1] == kinds[at + 1] and is_label:
            kinds[at] = kinds[at - 1]
    start = 0
    for kind, run in groupby(kinds):
        lines = range(start, start + len(list(run)))
        start = lines.stop
        rows = [texts[at] for at in lines if not is_rule(texts[at])] if kind else []
        if len(rows) > 1 and (entries := _between_bars(rows) if kind == "|" else _at_tabs(rows)):
            yield DrawnTable(lines, entries)


def _kind(text: str) -> str:
    if _BAR.search(text) or (is_rule(text) and re.search(r"[+┼┬┴╬╪]", text)):
        return "|"
    return "\t" if _INNER_TAB.search(text) or re.match(r"\t+[^\t]{1,20}$", text) else ""


def _between_bars(rows: list[str]) -> list[Entry]:
    """Where the bars stand in line, a cell that runs over the place of one is merged."""
    bars = [[-1, *(bar.start() for bar in _BAR.finditer(row)), len(row)] for row in rows]
    edges = {place: column for column, place in enumerate(max(bars, key=len)[:-1])}
    are_in_line = all(place in edges for own in bars for place in own[:-1])
    entries = []
    for row, (text, own) in enumerate(zip(rows, bars, strict=True)):
        for count, (left, right) in enumerate(pairwise(own)):
            column = edges[left] if are_in_line else count
            span = edges.get(right, column + 1) - column if are_in_line else 1
            if entry := text_entry(row, column, text[left + 1 : right].removeprefix(" ")):
                entries.append(replace(entry, columns=max(span, 1)))
    return entries


def _at_tabs(rows: list[str]) -> list[Entry]:
    """Nothing where tabs only pad the rows to tab stops, and so leave blank cells in doubt."""
    fields = [row.split("\t") for row in rows]
    if any("   " in field.strip() for row in fields for field in row):
        return []
    is_padded = any("\t\t" in row.strip() for row in rows)
    if is_padded and len({len(row) for row in fields if len(row) > 1}) > 1:
        fields = [re.split(r"\t[\t ]*", row.rstrip()) for row in rows]
        if len({len(row) for row in fields if len(row) > 1}) > 1:
            return []
    return [
        entry
        for row, texts in enumerate(fields)
        for column, text in enumerate(texts)
        if (entry := text_entry(row, column, text))
    ]
