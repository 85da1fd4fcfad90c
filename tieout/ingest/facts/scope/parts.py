"""A report's own segments and products, learned from its sentences, its tables and its sums."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from tieout.domain.document import Document, Heading, Paragraph, unprinted_mark
from tieout.ingest.facts.scope.axes import (
    class_of,
    entity_of,
    is_all_segments,
    is_other,
    is_reconciling,
)
from tieout.ingest.facts.scope.breakdowns import stated_members
from tieout.ingest.facts.scope.outline import Placed
from tieout.ingest.facts.scope.places import is_place
from tieout.ingest.facts.scope.revenue import is_product, parts_of_revenue
from tieout.ingest.facts.scope.segments import (
    BY_SEGMENT,
    Prose,
    called_segments,
    laid_out,
    listings,
    named_in_every_row,
)
from tieout.ingest.facts.scope.statement_lines import StatementLines
from tieout.ingest.facts.scope.wording import SEGMENTS, is_measure, key, name_of
from tieout.ingest.profile.legal_names import key_of

_SHORT_FORM = re.compile(r" \((?:the |or )?[“\"]?([A-Z][A-Za-z&]{0,5}[A-Z])[”\"]?\)")


class Parts:
    """`names` has each axis's members by their keys.

    `of_revenue` has, by table and row, the row of revenue that a row adds up to.
    """

    def __init__(self, document: Document, tables: Sequence[Placed], lines: StatementLines) -> None:
        self._company = key_of(document.profile.company or "")
        self.names: dict[str, dict[str, str]] = {"segment": {}, "product": {}}
        self.of_revenue = {placed.at: parts_of_revenue(placed, lines) for placed in tables}
        prose = [
            block
            for block in document.blocks
            if isinstance(block, Heading)
            or (isinstance(block, Paragraph) and not unprinted_mark(block.marks))
        ]
        self._learn_segments(prose, tables)
        self._learn_short_forms(prose)
        for placed in tables:
            self._learn_terms_of_revenue(placed)

    @property
    def segments(self) -> dict[str, str]:
        return self.names["segment"]

    def _learn_segments(self, prose: Prose, tables: Sequence[Placed]) -> None:
        items = self._items(tables)
        regions: list[list[str]] = []
        others: list[list[str]] = []
        for placed in tables:
            for _, band in placed.bands():
                names = [
                    name
                    for name in laid_out(band)
                    if not is_measure(name) or key(name) not in items
                ]
                own = [name for name in names if not self._is_general(name)]
                (regions if all(map(is_place, own)) else others).append(own)
        self._learn("segment", chain(*others))
        self._learn("segment", called_segments(prose, tables))
        for names, is_firm in sorted(listings(prose, tables), key=lambda found: not found.is_firm):
            is_of_items = 2 * sum(key(name) in items for name in names) > len(names)
            if not is_of_items and (is_firm or self._fit(names)):
                self._learn("segment", names)
        for names in filter(self._fit, regions):
            self._learn("segment", names)
        titled = [name for placed in tables for name in named_in_every_row(placed)]
        if not all(map(SEGMENTS.match, titled)):
            self._learn("segment", titled)

    def _items(self, tables: Sequence[Placed]) -> set[str]:
        """The keys of the statements' lines, less those that are parts of revenue somewhere."""
        rows = [(placed, row, path) for placed in tables for row, path in placed.rows.items()]
        lines = {key(x) for placed, _, path in rows if placed.table.statement for x in path}
        return lines - {
            key(path[-1]) for placed, row, path in rows if row in self.of_revenue[placed.at]
        }

    def _fit(self, names: list[str]) -> bool:
        """Names that have none in common with the known segments are of something else."""
        return not self.segments or any(key(name) in self.segments for name in names)

    def _learn_terms_of_revenue(self, placed: Placed) -> None:
        self._learn("segment", list(self._beside_segments(placed)))
        labels = (placed.rows[row][-1] for row in self.of_revenue[placed.at])
        new = [label for label in labels if is_product(label) and key(label) not in self.segments]
        is_by_segment = not self.segments and BY_SEGMENT.search(placed.subject)
        if is_by_segment and not re.search(r"geograph|product", placed.subject, re.I):
            self._learn("segment", new)
        else:
            stated = stated_members(placed, is_head=False)
            self._learn("product", (x for x in new if not is_place(x) and x not in stated))

    def _beside_segments(self, placed: Placed) -> Iterator[str]:
        """The terms of each sum of revenue, if most of them are segments."""
        for rows in placed.sums.values():
            labels = [placed.rows[row][-1] for row in rows if row in self.of_revenue[placed.at]]
            known = [label for label in labels if key(label) in self.segments]
            if 2 * len(known) > len(labels) and not all(map(is_place, known)):
                yield from filter(is_product, labels)

    def _learn(self, axis: str, labels: Iterable[str]) -> None:
        for label in labels:
            if key(label) and not self._is_general(label):
                self.names[axis].setdefault(key(label), name_of(label))

    def _is_general(self, label: str) -> bool:
        """Whether any report may have it, or it is the company itself."""
        if is_other(label) or is_reconciling(name_of(label)) or is_all_segments(label):
            return True
        is_company = key_of(name_of(label)) == self._company
        return is_company or bool(entity_of(label) or class_of(label, True))

    def _learn_short_forms(self, prose: Prose) -> None:
        """ "Commercial Vehicles (CV)" makes the two one segment, under its longer name."""
        for text in (block.text for block in prose if self.segments and "(" in block.text):
            for short in _SHORT_FORM.finditer(text):
                words = text[max(0, short.start() - 80) : short.start()].split()
                endings = (key(" ".join(words[at:])) for at in range(len(words)))
                if name := next(filter(None, map(self.segments.get, endings)), None):
                    self.segments[key(short[1])] = name
                elif key(short[1]) in self.segments and (name := _spelled_out(short[1], words)):
                    self.segments[key(short[1])] = self.segments[key(name)] = name


def _spelled_out(short: str, words: list[str]) -> str | None:
    """The last words, if their capitals are the short form."""
    endings = (" ".join(words[at:]) for at in reversed(range(len(words))))
    capitals = re.compile(r"[^A-Z]")
    return next((e for e in endings if capitals.sub("", e) == capitals.sub("", short)), None)
