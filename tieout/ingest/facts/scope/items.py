"""What a figure is of, where its row only names a part: "Cloud" under "Revenue" is revenue."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from tieout.ingest.facts.scope.clue import PART_AXES, Clue
from tieout.ingest.facts.scope.outline import Placed
from tieout.ingest.facts.scope.parts import Parts
from tieout.ingest.facts.scope.revenue import is_of_revenue, is_plain_revenue
from tieout.ingest.facts.scope.statement_lines import StatementLines
from tieout.ingest.facts.scope.wording import (
    REVENUE,
    bare,
    is_measure,
    is_name,
    is_total,
    is_whole,
    key,
    without_total,
)

_BY = re.compile(r"\W+(?:classified )?(?:by|per|nach|for each)\b(?! share| unit).*", re.I)
_WHOSE = re.compile(
    r"^(?:(?:reportable )?segment(?:ed)?|consolidated|group|changes in(?: the)?) ", re.I
)
_SAYS_HOW = re.compile(r"%|change|amount|varia|percent|increase|decrease|value$|^balance", re.I)
_SENTENCE = re.compile(r"\b(?:table|follow\w*|below|information|summar\w+|and)\b|\(", re.I)
_MOST_WORDS = 8


class Item(NamedTuple):
    name: str
    concept: str | None


_REVENUE = Item("Revenue", "revenue")


class Items:
    """For a table's rows that are parts, and for the bare totals of those."""

    def __init__(
        self, placed: Placed, clues: Mapping[int, Clue], parts: Parts, lines: StatementLines
    ) -> None:
        self._placed, self._parts, self._lines = placed, parts, lines
        self._of_revenue = parts.of_revenue.get(placed.at, {})
        self._total_of = {row: total for total, rows in placed.sums.items() for row in rows}
        self._rows = {row for row, clue in clues.items() if self._is_a_part(row, clue)}
        totals = {
            row
            for row, (*_, label) in placed.rows.items()
            if (is_total(label) or is_whole(label))
            and not self._rows.isdisjoint([row - 1, *placed.sums.get(row, ())])
        }
        self._by_row = {row: self._of_row(row) for row in self._rows | totals}
        heads = placed.columns.items() if self._by_row else ()
        self._by_column = {at: self._of_column(path) for at, path in heads}
        self._of_table = self._titled() if self._by_row else None

    def at(self, row: int, column: int) -> Item | None:
        """From the row's group or total, else from the column, else from the table's title."""
        if row not in self._by_row:
            return None
        item = self._by_row[row] or self._by_column.get(column)
        # A statement's line has been placed already: "Services" among all costs is cost of revenue.
        placed = self._placed.table.statement and self._placed.figures[row][0].fact.concept
        if placed and not (item and item.concept == placed):
            return None
        groups = self._placed.rows[row][:-1]
        is_grouped = any(is_name(group) and not self._is_known(group) for group in groups)
        if item or (is_grouped and row not in self._of_revenue):
            return item
        return self._of_table

    def _is_a_part(self, row: int, clue: Clue) -> bool:
        label = self._placed.rows[row][-1]
        if clue.company:
            return not is_measure(label)
        names = {key(name) for axis, name in clue.members if axis in PART_AXES}
        return bool(names) and (key(label) in names or self._is_known(label) or is_total(label))

    def _is_known(self, label: str) -> bool:
        return any(key(label) in names for names in self._parts.names.values())

    def _of_row(self, row: int) -> Item | None:
        placed = self._placed
        total = self._of_revenue.get(row, row)
        while total in self._rows and self._total_of.get(total, total) > total:
            total = self._total_of[total]
        total = total if total in placed.rows else row
        labels = [
            *placed.rows[row][-2::-1],
            *([] if total in self._rows else placed.rows[total][-1:]),
        ]
        if said := next((x for x in labels if is_measure(x) and not self._is_known(x)), None):
            item = self._named(said)
            if row in self._of_revenue and REVENUE.search(said):
                return item._replace(concept="revenue")
            own = placed.figures[total][0].fact.concept if said == placed.rows[total][-1] else None
            return item._replace(concept=item.concept or own)
        if any(map(self._of_column, placed.columns.values())):
            return None
        if row in self._of_revenue:
            return _REVENUE
        line = None if total in self._rows else self._lines.repeated(placed.figures[total])
        if (
            line
            and line.fact.item
            and self._lines.is_line(line.row_path[-1], placed.figures[total])
        ):
            return Item(without_total(line.fact.item), line.fact.concept)
        return None

    def _of_column(self, heads: tuple[str, ...]) -> Item | None:
        said = (
            h for h in heads if is_measure(h) and not (_SAYS_HOW.search(h) or self._is_known(h))
        )
        return next(map(self._named, said), None)

    def _titled(self) -> Item | None:
        placed = self._placed
        if is_of_revenue(placed):
            return _REVENUE
        for text in (*placed.table.headers[0], placed.caption, *placed.titles[:1]):
            subject = _BY.sub("", bare(text))
            if is_measure(subject) and subject.count(" ") < _MOST_WORDS:
                item = self._named(subject)
                if item.concept or not _SENTENCE.search(subject):
                    return item
        return None

    def _named(self, label: str) -> Item:
        """Without the segment that it may open with."""
        words = _WHOSE.sub("", without_total(_BY.sub("", label))).split()
        starts = (
            at for at in range(1, len(words)) if key(" ".join(words[:at])) in self._parts.segments
        )
        name = " ".join(words[next(starts, 0) :])
        name = (
            name.capitalize() if name.isupper() and len(name) > 6 else name[:1].upper() + name[1:]
        )
        return Item(name, "revenue" if is_plain_revenue(name) else self._lines.concept_of(name))
