"""Parts of a statement's line: a segment's revenue, a class of inventories.

They are known by that line and their own name, so it does not matter what a table is called or
which way round it is set.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal

from tieout.domain.document import PATH_SEPARATOR, Cell
from tieout.ingest.enrich.metrics.ledger import Amounts, Entry, Ledger, Proposal, Reading, disagree
from tieout.ingest.enrich.metrics.lines import Line
from tieout.ingest.enrich.metrics.repeats import Repeats
from tieout.ingest.enrich.metrics.wording import Terms, basis_of, core
from tieout.text.line_labels import shown
from tieout.text.periods import read_parts
from tieout.text.terms import terms

_REVENUE = terms("revenue")
_SEGMENT_WORDS = terms("segment business division reportable results")
_SEGMENTS = re.compile(r"\bsegment|geograph|\bdivisions?\b|unternehmensbereich", re.I)
_TOTAL = re.compile(r"(?:sub)?total\b|.*\btotal$", re.I)
_CHANGED = re.compile(r"\b(?:changes?|impact|effect|pro forma|increase|decrease|growth)\b", re.I)
# Rows that any breakdown may have. Which breakdown, only the table's title can tell.
_VAGUE = terms("other all net corporate eliminations unallocated adjustments items subtotal")
_TELLING_DIGITS = 6


class Parts:
    """`segments` holds the parts into which revenue is divided, with their printed names.

    `wholes` has the statement's line that a row adds up to.
    """

    def __init__(self, ledger: Ledger, repeats: Repeats, company: str | None) -> None:
        self._ledger, self._repeats, self._company = ledger, repeats, company
        self.segments: dict[Terms, str] = {}
        self.wholes: dict[Line, Entry] = {}
        self._names: dict[Line, list[str]] = {}

    def enter(self, tables: Sequence[Sequence[Line]]) -> None:
        """One table at a time, so that of two that disagree the first keeps the plain name."""
        for table in tables:
            self._add_up(table)
        for line, whole in self.wholes.items():
            if whole.reading.key.terms == _REVENUE:
                self._ledger.enter(self._part(line, whole, self._names[line]))
        for table in tables:
            self._ledger.enter(self._of_segments(table))
        for line, whole in self.wholes.items():
            if self.name(*self._names[line]) - whole.reading.key.terms in self.segments:
                self._ledger.enter(self._part(line, whole, self._names[line]))

    def name(self, *labels: str) -> Terms:
        said = frozenset().union(*(core(label, self._company) for label in labels))
        return said - _SEGMENT_WORDS or said & terms("business")

    def named_in(self, caption: str) -> list[Terms]:
        """The segment that a table is about, if the last sentence before it names just one."""
        last = caption.rpartition(". ")[2]
        named = [name for name, printed in self.segments.items() if printed in last]
        is_listed = any(
            re.search(rf"(?:,|\band) {re.escape(self.segments[n])}", last) for n in named
        )
        return named if len(named) == 1 and not is_listed else []

    def _add_up(self, table: Sequence[Line]) -> None:
        columns: dict[tuple[tuple[str, ...], str | None], list[Line]] = defaultdict(list)
        for line in table:
            columns[line.heads, line.unit].append(line)
        for lines in columns.values():
            start = 0
            for at, total in enumerate(lines):
                if (whole := self._whole(total)) and (rows := _addends(lines[start:at], total)):
                    shared = [g for g in total.labels if all(g in row.labels for row in rows)]
                    for line in rows:
                        self.wholes[line] = whole
                        self._names[line] = [g for g in line.labels if g not in shared]
                    start = at + 1

    def _whole(self, total: Line) -> Entry | None:
        if entry := self._ledger.entry_of(total):
            return entry
        # "Total" may be printed with another sign or wording, but its figures must be telling.
        digits = sum(len(str(cell.value).strip("-0")) for cell in total.figures.values())
        is_total = _TOTAL.match(total.label) and digits >= _TELLING_DIGITS
        tied = self._repeats.tied(total) if is_total else ()
        return next((e for e in tied if not disagree(e.figures, total.amounts)), None)

    def _of_segments(self, table: Sequence[Line]) -> Iterator[Proposal]:
        """The lines of a segment's own table, group or column. It must have revenue among them."""
        blocks: dict[str, list[tuple[Line, Entry]]] = defaultdict(list)
        # A label that also stands under a heading may have lost its own at a page break.
        headed = {line.label for line in table if line.groups}
        for line in table:
            if (line.groups or line.label not in headed) and (found := self._of_segment(line)):
                blocks[found[0]].append((line, found[1]))
        for segment, lines in blocks.items():
            if any(whole.reading.key.terms == _REVENUE for _, whole in lines):
                for line, whole in lines:
                    yield from self._part(line, whole, [segment])

    def _of_segment(self, line: Line) -> tuple[str, Entry] | None:
        table = line.table
        if line.is_guidance or _CHANGED.search(" ".join([table.title, *line.labels, *line.heads])):
            return None
        labels = [text for text in (*line.labels, *line.heads) if self.name(text)]
        is_announced = len(labels) == 2 and _SEGMENTS.search(f"{table.title} {table.caption}")
        if len(labels) == 1:
            labels += table.title.split(PATH_SEPARATOR)[-1:]
        for segment, item in (labels, labels[::-1]) if len(labels) == 2 else ():
            wholes = self._repeats.labelled[core(item, self._company)]
            whole = next((w for w in wholes if w.reading.key.unit == line.unit), None)
            is_named = is_announced and not self._repeats.labelled[core(segment, self._company)]
            is_segment = is_named or self.name(segment) in self.segments
            if whole and whole.reading.statement == "income" and is_segment:
                return segment, whole
        return None

    def _part(self, line: Line, whole: Entry, labels: list[str]) -> Iterator[Proposal]:
        key = whole.reading.key
        labels = [label for label in labels if self.name(label) - key.terms]
        name = self.name(*labels) - key.terms
        is_dated = any(read_parts(label).years for label in labels)
        if name <= _VAGUE or is_dated or basis_of((*line.labels, *line.heads)) != key.basis:
            return
        if key.terms == _REVENUE:
            self.segments.setdefault(name, " ".join(map(without_total, labels)))
        title = ": ".join([without_total(whole.reading.name), *map(without_total, labels)])
        yield line, [Reading(key.plus(name), title, "", whole.reading.statement, "segment")]


def without_total(label: str) -> str:
    text = shown(label)
    rest = re.sub(r"(?i)^total ", "", text)
    return text if rest == text else rest[:1].upper() + rest[1:]


def _addends(above: Sequence[Line], total: Line) -> list[Line]:
    """The rows right above a total that make it, with their subtotals; else none."""
    for is_by_subtotals in (False, True):
        left = dict(total.amounts)
        rows: list[Line] = []
        inside: tuple[str, ...] = ()
        for line in reversed(above):
            rows.append(line)
            is_subtotal = bool(_TOTAL.match(line.label))
            if inside and line.groups[: len(inside)] == inside:
                continue
            if is_subtotal and not is_by_subtotals:
                continue
            inside = line.groups if is_subtotal and line.groups != total.groups else ()
            corrected = line.figures.keys() - line.amounts.keys()
            left = {s: left[s] - line.amounts.get(s, Decimal()) for s in left.keys() - corrected}
            if left and len(rows) > 1 and _is_rounding(left, total, len(rows)):
                return rows[::-1]
    return []


def _is_rounding(left: Amounts, total: Line, rows: int) -> bool:
    def allowed(cell: Cell) -> Decimal:
        value = abs(cell.value or Decimal())
        last_digit = Decimal(1).scaleb(int(value.as_tuple().exponent))
        return min(last_digit * rows / 2, value / 500) * cell.scale

    return all(abs(rest) <= allowed(total.figures[slot]) for slot, rest in left.items())
