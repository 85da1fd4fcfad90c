"""A report's own segments and products, learned from its sentences, its tables and its sums."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from tieout.domain.document import Document, Heading, Paragraph, unprinted_mark
from tieout.ingest.facts.scope.axes import (
    class_of,
    entity_of,
    is_all_segments,
    is_other,
    is_reconciling,
)
from tieout.ingest.facts.scope.companies import is_issuer
from tieout.ingest.facts.scope.outline import Placed
from tieout.ingest.facts.scope.places import is_place
from tieout.ingest.facts.scope.statement_lines import StatementLines, is_revenue
from tieout.ingest.facts.scope.wording import (
    RESULT,
    REVENUE,
    SEGMENTS,
    bare,
    is_measure,
    is_name,
    is_total,
    is_whole,
    key,
    may_be_name,
    name_of,
)

_LISTS = re.compile(
    r"(?:(?:reportable|reporting|operating|business|two|three|four|five|six|seven|eight|following"
    r"|our|its) (?:segments|divisions)|business (?:units|areas|groups))"
    r"(?:[^.:]{0,60}:|,? (?:which |that )?(?:are|were|consists? of|comprise|include|namely|being)\b"
    r"| ?[-–—(])|(?:two|three|four|five|six) (?:\w+ ){0,2}(?:segments|divisions),",
    re.I,
)
_SENTENCE_END = re.compile(r"(?<![A-Z])\.[\"”]?(?: |$)")
_BETWEEN_NAMES = re.compile(r"[,;:()“”\"•●▪–—]|\band\b| - |\bund\b|\.$")
_MOST_PIECES = 4
_MOST_WORDS = 10
_MOST_BULLETS = 12
_SHORT_FORM = re.compile(r" \((?:the |or )?[“\"]?([A-Z][A-Za-z&]{0,5}[A-Z])[”\"]?\)")
_CALLED_SEGMENT = re.compile(r"(?:total )?[A-Z].* (?:segment|division)", re.I)
_BY_SEGMENT = re.compile(
    r"\b(?:by|each|per|nach) (?:of )?(?:\w+ ){0,2}(?:segment|division|business)"
    r"|^segment (?:revenue|result|sales)",
    re.I,
)
# Terms of revenue that are no product.
_NO_PRODUCT = re.compile(
    r"\b(?:income|interest|gains?|loss(?:es)?|gross|discounts?|returns|rebates?|incentives?"
    r"|allowances?|external|inter-?\s?(?:segment|company)|contracts? with|hedg\w+"
    r"|tax(?:es)?|dut(?:y|ies)|adjust\w+|related part\w+|segments?|share of|dividends?|effects?"
    r"|impact|currency|acquisitions?|\w*erträge|expenses?|costs?|grants|recoveries|volume|price"
    r"|mix|scope|sources)\b",
    re.I,
)
_PLAIN_REVENUE = re.compile(
    r"(?:\W|\b(?:total|net|operating|consolidated|group|other|and|from|operations|to|segment"
    r"|customers|third|part(?:y|ies)"
    r"|revenues?|sales|turnover|umsatz(?:erlöse)?)\b)*",
    re.I,
)


class Parts:
    """`names` has each axis's members by their keys. `of_revenue` has, by table and row, the row
    of revenue that a row is a part of.
    """

    def __init__(self, document: Document, tables: Sequence[Placed], lines: StatementLines) -> None:
        self._profile = document.profile
        self.names: dict[str, dict[str, str]] = {"segment": {}, "product": {}}
        self.of_revenue: dict[int, dict[int, int]] = {}
        prose = [
            block
            for block in document.blocks
            if isinstance(block, Heading)
            or (isinstance(block, Paragraph) and not unprinted_mark(block.marks))
        ]
        for placed in tables:
            self._learn("segment", (name for _, band in placed.bands() for name in _laid_out(band)))
        for names in sorted(_listed(prose, tables), key=self._is_new):
            # A second list that has no name in common with the first is of something else.
            self._learn("segment", () if self.segments and self._is_new(names) else names)
        titled = [name for placed in tables for name in _named_in_every_row(placed)]
        self._learn("segment", titled if not all(map(SEGMENTS.match, titled)) else ())
        self._learn_short_forms(prose)
        for placed in tables:
            self.of_revenue[placed.at] = rows = _parts_of_revenue(placed, lines)
            labels = [placed.rows[row][-1] for row in rows if is_product(placed.rows[row][-1])]
            self._learn("segment", list(self._beside_segments(placed, rows)))
            new = [label for label in labels if key(label) not in self.segments]
            is_by_segment = not self.segments and _BY_SEGMENT.search(placed.subject)
            if is_by_segment and not re.search(r"geograph|product", placed.subject, re.I):
                self._learn("segment", new)
            else:
                self._learn("product", (label for label in new if not is_place(label)))

    @property
    def segments(self) -> dict[str, str]:
        return self.names["segment"]

    def _is_new(self, names: list[str]) -> bool:
        return self.segments.keys().isdisjoint(map(key, names))

    def _beside_segments(self, placed: Placed, of_revenue: dict[int, int]) -> Iterator[str]:
        """The terms of each sum of revenue, if most of them are segments."""
        for rows in placed.sums.values():
            labels = [placed.rows[row][-1] for row in rows if row in of_revenue]
            known = [label for label in labels if key(label) in self.segments]
            if 2 * len(known) > len(labels) and not all(map(is_place, known)):
                yield from filter(is_product, labels)

    def _learn(self, axis: str, labels: Iterable[str]) -> None:
        for label in labels:
            is_general = is_other(label) or is_reconciling(name_of(label)) or is_all_segments(label)
            is_general = is_general or is_issuer(label, self._profile)
            if key(label) and not (is_general or entity_of(label) or class_of(label, True)):
                self.names[axis].setdefault(key(label), name_of(label))

    def _learn_short_forms(self, prose: Sequence[Heading | Paragraph]) -> None:
        """ "Commercial Vehicles (CV)" makes the two one segment, under its longer name."""
        for text in (block.text for block in prose if self.segments and "(" in block.text):
            for short in _SHORT_FORM.finditer(text):
                words = text[max(0, short.start() - 80) : short.start()].split()
                endings = (key(" ".join(words[at:])) for at in range(len(words)))
                if name := next(filter(None, map(self.segments.get, endings)), None):
                    self.segments[key(short[1])] = name


def is_product(label: str) -> bool:
    """Whether a term of revenue names what was sold."""
    is_plain = _PLAIN_REVENUE.fullmatch(label) or is_total(label) or is_whole(label)
    return not (is_plain or _NO_PRODUCT.search(label) or label.count(" ") > _MOST_WORDS)


def is_plain_revenue(label: str) -> bool:
    return bool(REVENUE.search(label) and _PLAIN_REVENUE.fullmatch(label))


def _listed(prose: Sequence[Heading | Paragraph], tables: Sequence[Placed]) -> Iterator[list[str]]:
    """The names in each sentence that lists the segments, as far as tables print them too."""
    paths = (path for t in tables for path in (*t.rows.values(), *t.columns.values()))
    printed = {key(label): label for path in paths for label in path if label[:1].isupper()}
    for at, block in enumerate(prose):
        if not any(word in block.text for word in ("egments", "ivisions", "usiness ")):
            continue
        for opening in _LISTS.finditer(block.text):
            rest = _SENTENCE_END.split(block.text[opening.end() :])[0]
            if rest.strip():
                names = list(_printed_in(rest, printed))
            else:
                bullets = (line.text[:80] for line in prose[at + 1 : at + _MOST_BULLETS])
                names = [n for line in bullets for n in _printed_in(line, printed, first=True)]
            names = [name for name in names if not RESULT.search(name)]
            if len(set(names)) > 1:
                yield names


def _printed_in(text: str, printed: dict[str, str], first: bool = False) -> Iterator[str]:
    """A name may have commas and "and" in it, so the longest that is printed is taken."""
    pieces = [piece.strip() for piece in _BETWEEN_NAMES.split(text) if key(piece)]
    at, found = 0, False
    while at < (min(1, len(pieces)) if first else len(pieces)):
        ends = range(min(len(pieces), at + _MOST_PIECES), at, -1)
        end = next((end for end in ends if key(" ".join(pieces[at:end])) in printed), None)
        if end:
            label = printed[key(" ".join(pieces[at:end]))]
            if is_name(label) or (" " in label and pieces[at].istitle() and end == at + 1):
                yield label
        elif not found and at > 1:
            return
        at, found = end or at + 1, found or bool(end)


def _laid_out(placed: Placed) -> Iterator[str]:
    """The names that a table sets side by side, each with its revenue or its result."""
    if placed.table.statement:
        return
    paths = [*placed.rows.values(), *placed.columns.values()]
    labels = {label for path in paths for label in path}
    for label in sorted(labels):
        is_called = _CALLED_SEGMENT.fullmatch(label) and SEGMENTS.search(label)
        if (
            is_called
            and is_name(label)
            and not is_all_segments(label)
            and not re.search(r"(?i)\b(?:by|inter|per|each)\b", label)
        ):
            yield label
    heads = [path for path in placed.columns.values() if path]
    is_reconciled = any(is_reconciling(path[-1]) for path in heads)
    if not placed.is_of_segments and not is_reconciled:
        return
    if any(entity_of(label) for path in heads for label in path):
        return
    is_geographic = re.search(r"geograph|countr|region", placed.subject, re.I)
    layouts = (_in_columns, _in_groups, _under_each_measure, _under_segment_revenue)
    for names in (layout(placed) for layout in layouts):
        if len(set(map(key, names))) > 1 and not (is_geographic and all(map(is_place, names))):
            yield from names


def _in_columns(placed: Placed) -> list[str]:
    labels = [label for path in placed.rows.values() for label in path]
    if not any(map(RESULT.search, labels)):
        return []
    filled = {cell.column for cells in placed.figures.values() for cell in cells}
    paths = [path for column, path in placed.columns.items() if path and column in filled]
    named = (
        [h for h in path if may_be_name(h) and not all(h in p for p in paths)] for path in paths
    )
    found = [names[0] for names in named if names]
    return found if 2 * sum(map(is_name, found)) > len(found) else []


def _in_groups(placed: Placed) -> list[str]:
    paths = (path for path in placed.rows.values() if len(path) > 1 and RESULT.search(path[-1]))
    return [name for path in paths for name in [*filter(is_name, path[:-1])][:1]]


def _under_each_measure(placed: Placed) -> list[str]:
    """Rows that stand under "Revenue" and again under "Operating profit"."""
    groups: dict[str, set[str]] = defaultdict(set)
    for path in placed.rows.values():
        if len(path) > 1 and RESULT.search(path[-2]) and is_name(path[-1]):
            groups[path[-1]].add(path[-2])
    heads = {h for path in placed.columns.values() for h in path if RESULT.search(h)}
    if len(heads) > 1:
        groups |= {path[-1]: heads for path in placed.rows.values() if is_name(path[-1])}
    return [
        label
        for label, measures in groups.items()
        if len(set(map(is_plain_revenue, measures))) > 1 and is_product(label)
    ]


def _under_segment_revenue(placed: Placed) -> list[str]:
    paths = (path for path in placed.rows.values() if len(path) > 1 and is_name(path[-1]))
    return [path[-1] for path in paths if _BY_SEGMENT.match(path[-2]) and is_product(path[-1])]


def _named_in_every_row(placed: Placed) -> Iterator[str]:
    """As in "Marine results", over "Marine revenue", "Marine margin" and "Marine orders"."""
    title = re.match(r"(.+?) (?i:results|highlights|performance)\b", "".join(placed.titles[:1]))
    if title and not is_measure(title[1]) and not re.search(r"(?i)total|group|company", title[1]):
        found = Counter(title[1] in path[-1] for path in placed.rows.values())
        if found[True] > max(2, found[False]):
            yield title[1]


def _parts_of_revenue(placed: Placed, lines: StatementLines) -> dict[int, int]:
    """Each row that adds up to revenue, at once or through a subtotal, with that row."""
    found: dict[int, int] = {}
    if placed.table.statement not in (None, "income") or re.search(r"(?i)reconcil", placed.caption):
        return found
    for total in sorted(placed.sums.keys() & placed.rows.keys(), reverse=True):
        if total in found or _totals_revenue(placed, total, lines):
            terms = (row for row in placed.sums[total] if row in placed.rows)
            found |= dict.fromkeys(terms, found.get(total, total))
    return found


def _totals_revenue(placed: Placed, row: int, lines: StatementLines) -> bool:
    *groups, label = placed.rows[row]
    cells = placed.figures[row]
    if is_plain_revenue(label) or cells[0].fact.concept == "revenue":
        return is_revenue(cells[0]) or not cells[0].fact.concept
    if is_measure(label):
        return (
            not placed.table.statement and bool(REVENUE.search(label)) and lines.has_revenue(cells)
        )
    said = next(filter(is_measure, groups[::-1]), None)
    return is_plain_revenue(said) if said else lines.has_revenue(cells) or is_of_revenue(placed)


def is_of_revenue(placed: Placed) -> bool:
    """Whether its heads, its caption or its title say that all of it is revenue."""
    heads = {h for path in placed.columns.values() for h in path if RESULT.search(h)}
    if heads:
        return all(map(is_plain_revenue, heads))
    said = next(filter(is_measure, [bare(placed.caption), *placed.titles[:2]]), "")
    others = re.search(r"(?i)cost|profit|income|deferred|unearned|obligation|margin|assets", said)
    return bool(REVENUE.search(said)) and not others
