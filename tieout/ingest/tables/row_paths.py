"""Each row's place among the table's groups: "Current assets / Inventories / Finished goods"."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile

from tieout.ingest.tables.grid import GridRow
from tieout.text.numbers import FOOTNOTE_MARK
from tieout.text.periods import is_period, read_parts
from tieout.text.units import is_unit_note

_SAME_INDENT = 0.3
_DEEPEST = 12  # A long run of rows without figures is a list, and not groups within groups.
_TOTAL_WORDS = "total subtotal totaal totale summe zwischensumme summa sum gesamt insgesamt".split()
_TOTAL = re.compile(rf"^(?:{'|'.join(_TOTAL_WORDS)}|net cash)\b|\b(?:total|(?:ins)?gesamt)$", re.I)
_NET_CASH = re.compile(r"(?:net |total )?cash\b.*\b(?:operat|invest|financ)", re.I)
_ACTIVITY_TOTAL = re.compile(
    r"(?:net cash\b.*|cash\b.*(?=.*ing activities$))\b(operat|invest|financ)", re.I
)
_CLOSING_BALANCE = re.compile(r"balances?,? (?:at )?end of|(?:ending|closing) balance", re.I)
_ADJUSTMENTS = re.compile(r"chang|reconcil|adjust|crease|non-?cash", re.I)
# "Earnings per share" ends with "Diluted", though no indent shows it.
_DILUTED = re.compile(r"\W*diluted\W*(?:\(.*\))?$", re.I)
_BASIS = re.compile(r"basic|diluted|continu|class", re.I)
# Lines that have no figures and still head nothing.
_NO_GROUP = re.compile(r"^(?:commitments and contingenc|contingencies and commit)|\d,\d{3}", re.I)
# "(p)", "(m)" and "(x)" are units, "401(k)" is a name, and "$(9)" an amount.
_TRAILING_MARK = re.compile(rf"(?:(?<![$€£])(?!\([kmpx]\)){FOOTNOTE_MARK}|:|(?:\.\s?){{3,}}+)$")
_HALF_BRACKET = re.compile(r"(?<![\d.,])[1-9]\)$")
# A date and the first group under it, taken for one label that wraps.
_DATE_AND_GROUP = re.compile(r"((?:As (?:of|at)|.{4,30} [Ee]nded) .{6,20}\d{4}):? ([A-Z][a-z].*)")
_LONGEST_MARKS = 200


@dataclass(slots=True)
class _Group:
    label: str
    indent: float
    member_indent: float | None = None
    has_figures: bool = False
    last_label: str = ""

    @property
    def is_flat(self) -> bool:
        """Whether its rows stand right under it, so that no indent shows where it ends."""
        return self.member_indent is None or self.member_indent < self.indent + _SAME_INDENT

    @property
    def is_dated(self) -> bool:
        """A date heads all the rows and groups down to the next date, unless they are indented."""
        return self.is_flat and _is_date(self.label)

    def ends_before(self, row: GridRow) -> bool:
        if self.is_dated:
            return False
        if row.cells and _NET_CASH.match(row.label):
            return bool(_ADJUSTMENTS.search(self.label))
        if self.member_indent is None:
            return not row.cells and row.indent < self.indent - _SAME_INDENT
        if not row.label or (row.cells and self.is_totalled_by(row)):
            return False
        if not self.is_flat:
            return row.indent < self.indent + _SAME_INDENT
        if _DILUTED.match(self.last_label) and not _BASIS.search(row.label):
            return True
        if _CLOSING_BALANCE.match(self.last_label) and _TOTAL.search(row.label):
            return True
        if row.cells:
            return row.indent < self.member_indent - _SAME_INDENT
        return self.has_figures and row.indent < self.member_indent + _SAME_INDENT

    def is_totalled_by(self, row: GridRow) -> bool:
        if (net := _ACTIVITY_TOTAL.match(row.label)) and net[1].lower() in self.label.lower():
            return True
        if not _TOTAL.search(row.label):
            return False
        named = _words(row.label) - {*_TOTAL_WORDS, "net", "der"}
        return not named or len(named & _words(self.label)) * 2 > len(named)


def row_paths(rows: Sequence[GridRow]) -> Iterator[tuple[str, ...]]:
    """One path a row. An unlabelled total gets the path of the group that it closes."""
    groups: list[_Group] = []
    for index, row in enumerate(rows):
        label, date = bare_label(row.label), None
        if not row.cells and (run_on := _DATE_AND_GROUP.fullmatch(label)) and _is_date(run_on[1]):
            date, label = run_on.groups()
        if date or (not row.cells and _is_date(label)) or _totals_all_dates(rows, row):
            groups = list(takewhile(lambda group: not _is_date(group.label), groups))
        if date:
            groups.append(_Group(date, row.indent))
        while groups and groups[-1].ends_before(row):
            groups.pop()
        if groups and groups[-1].member_indent is None:
            groups[-1].member_indent = row.indent
        yield (*(group.label for group in groups), *filter(None, [label]))
        is_caption = index < 2 and is_unit_note(label)
        if not row.cells and not is_caption and not _NO_GROUP.search(label):
            groups = [*groups[: _DEEPEST - 1], _Group(label, row.indent)]
        elif (
            row.cells
            and groups
            and not groups[-1].is_dated
            and (groups[-1].is_totalled_by(row) or (not label and groups[-1].has_figures))
        ):
            groups.pop()
        if row.cells:
            for group in groups:
                group.has_figures, group.last_label = True, label


def _totals_all_dates(rows: Sequence[GridRow], row: GridRow) -> bool:
    """Under one month after another, a table's only total is not that of the last month."""
    if row is not rows[-1] or bare_label(row.label).lower() not in _TOTAL_WORDS:
        return False
    dates = sum(not above.cells and _is_date(bare_label(above.label)) for above in rows)
    return dates > 2 and not any(_TOTAL.search(above.label) for above in rows[:-1])


@lru_cache(maxsize=8192)
def bare_label(label: str) -> str:
    """A label without the footnote marks, colon or leader dots at its end."""
    head, bare = label[:-_LONGEST_MARKS], label[-_LONGEST_MARKS:]
    while mark := _TRAILING_MARK.search(bare) or (
        bare.count(")") > bare.count("(") and _HALF_BRACKET.search(bare)
    ):
        bare = bare[: mark.start()].rstrip()
    return head + bare or label


@lru_cache(maxsize=8192)
def _is_date(label: str) -> bool:
    return bool(read_parts(label).years) and is_period(label)


def _words(text: str) -> set[str]:
    return {word.rstrip("s") for word in re.findall(r"\w+", text.lower())}
