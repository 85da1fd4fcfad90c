"""Parts of a statement's line: a segment's revenue, a class of inventories.

They are known by that line and their own name, so it does not matter what a table is called or
which way round it is set.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from tieout.domain.document import PATH_SEPARATOR, Cell
from tieout.ingest.enrich.metrics.ledger import Amounts, Entry, Ledger, Proposal, Reading
from tieout.ingest.enrich.metrics.lines import Line
from tieout.ingest.enrich.metrics.repeats import Repeats
from tieout.ingest.enrich.metrics.wording import Terms, basis_of, core, shown
from tieout.text.periods import read_parts
from tieout.text.terms import terms

SEGMENT_WORDS = terms("segment business division reportable results")

_REVENUE = terms("revenue")
_SEGMENTS = re.compile(r"\bsegment|geograph|\bdivisions?\b", re.I)
_TOTAL = re.compile(r"(?:sub)?total\b|.*\btotal$", re.I)
_CHANGED = re.compile(r"\b(?:changes?|impact|effect|pro forma|increase|decrease|growth)\b", re.I)
# Rows that any breakdown may have. Which breakdown, only the table's title can tell.
_VAGUE = terms("other all net corporate eliminations unallocated adjustments items")


class Parts:
    """`segments` holds the names of the parts into which revenue is divided."""

    def __init__(self, ledger: Ledger, repeats: Repeats, company: str | None) -> None:
        self._ledger, self._repeats, self._company = ledger, repeats, company
        self.segments: set[Terms] = set()

    def breakdowns(self, table: Sequence[Line]) -> Iterator[Proposal]:
        """The rows that add up to a statement's line."""
        columns: dict[tuple[tuple[str, ...], str | None], list[Line]] = defaultdict(list)
        for line in table:
            columns[line.heads, line.unit].append(line)
        for lines in columns.values():
            for at, total in enumerate(lines):
                whole = self._whole(total)
                for line in _addends(lines[:at], total) if whole else ():
                    assert whole
                    groups = [g for g in line.groups if g not in total.labels]
                    if reading := self._part(line, whole, [*groups, line.label]):
                        yield line, [reading]

    def of_segments(self, table: Sequence[Line]) -> Iterator[Proposal]:
        """The lines of a segment's own table, group or column. It must have revenue among them."""
        blocks: dict[str, list[tuple[Line, Entry]]] = defaultdict(list)
        for line in table:
            if found := self._of_segment(line):
                blocks[found[0]].append((line, found[1]))
        for segment, lines in blocks.items():
            if any(whole.reading.key.terms == _REVENUE for _, whole in lines):
                for line, whole in lines:
                    if reading := self._part(line, whole, [segment]):
                        yield line, [replace(reading, scope="segment")]

    def _whole(self, total: Line) -> Entry | None:
        if entry := self._ledger.entry_of(total):
            return entry if entry.reading.is_primary else None
        # "Total" may be printed with another sign or wording, but its figures must be telling.
        digits = sum(len(str(cell.value).strip("-0")) for cell in total.figures.values())
        is_total = _TOTAL.match(total.label) and digits >= 6
        return next(self._repeats.tied(total), None) if is_total else None

    def _of_segment(self, line: Line) -> tuple[str, Entry] | None:
        table = line.table
        if line.is_guidance or _CHANGED.search(" ".join([table.title, *line.labels, *line.heads])):
            return None
        labels = [text for text in (*line.labels, *line.heads) if self._name(text)]
        is_announced = len(labels) == 2 and _SEGMENTS.search(f"{table.title} {table.caption}")
        if len(labels) == 1:
            labels += table.title.split(PATH_SEPARATOR)[-1:]
        for segment, item in (labels, labels[::-1]) if len(labels) == 2 else ():
            wholes = self._repeats.labelled[self._name(item)]
            whole = next((w for w in wholes if w.reading.key.unit == line.unit), None)
            is_known = self._name(segment) in self.segments
            if whole and whole.reading.statement == "income" and (is_known or is_announced):
                return segment, whole
        return None

    def _part(self, line: Line, whole: Entry, labels: list[str]) -> Reading | None:
        key = whole.reading.key
        labels = [label for label in labels if self._name(label) - key.terms]
        name = frozenset().union(*map(self._name, labels)) - key.terms
        if name <= _VAGUE or basis_of((*line.labels, *line.heads)) != key.basis:
            return None
        if any(read_parts(label).years for label in labels):
            return None
        if key.terms == _REVENUE:
            self.segments.add(name)
        is_segment = name in self.segments or _SEGMENTS.search(line.table.title)
        of = re.sub(r"(?i)^total ", "", whole.reading.name)
        return Reading(
            key.plus(name),
            ": ".join([of[:1].upper() + of[1:], *map(shown, labels)]),
            statement=whole.reading.statement,
            scope="segment" if is_segment else whole.reading.scope,
        )

    def _name(self, label: str) -> Terms:
        return core(label, self._company) - SEGMENT_WORDS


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
            left = {slot: rest - line.amounts.get(slot, Decimal()) for slot, rest in left.items()}
            if len(rows) > 1 and _is_rounding(left, total, len(rows)):
                return rows[::-1]
    return []


def _is_rounding(left: Amounts, total: Line, rows: int) -> bool:
    def allowed(cell: Cell) -> Decimal:
        value = abs(cell.value or Decimal())
        last_digit = Decimal(1).scaleb(int(value.as_tuple().exponent))
        return min(last_digit * rows / 2, value / 500) * cell.scale

    return all(abs(rest) <= allowed(total.figures[slot]) for slot, rest in left.items())
