"""The identities of accounting, within and between the primary statements."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import product

from tieout.domain.document import Statement
from tieout.domain.tie import Address, Term, Tie
from tieout.ingest.ties.printings import Printing
from tieout.ingest.ties.rounding import is_slip

_MOST_LINES = 4
_BLOCKS_APART = 12
_PAGES_APART = 12  # The parent company's statements stand further from the group's.
# Preferred dividends and participating securities take a little of the earnings.
_PER_SHARE_SLACK = Decimal("0.01")

Line = list[Printing]


@dataclass(frozen=True)
class Item:
    """A line of these statements whose label, with or without its groups, has the pattern."""

    statements: tuple[Statement, ...]
    pattern: str
    with_groups: bool = False

    def lines(self, lines: Sequence[Line]) -> list[Line]:
        return [line for line in lines if self._is(line[0])][-_MOST_LINES:]

    def _is(self, figure: Printing) -> bool:
        path = figure.cell.row_path
        label = " ".join(path if self.with_groups else path[-1:]).casefold()
        return figure.statement in self.statements and bool(re.search(self.pattern, label))


@dataclass(frozen=True)
class Identity:
    """One that `always_holds` may fail in every column. Any other must agree in some column."""

    result: Item
    terms: tuple[Item, ...]
    always_holds: bool = False


_OWNERS = r"(?:(?:share|stock)(?:holder|owner)s?\W* )?"
_EQUITY = rf"\W?{_OWNERS}\W?(?:equity|deficit|funds|net assets)"
_ASSETS = Item(("balance",), r"^total assets$|^(?:summe|total) aktiva$")
_BOTH_SIDES = Item(
    ("balance",),
    r"^(?:total )?(?:liabilities\b.* (?:and|&) .*(?:equity|deficit)\W*"
    rf"|{_OWNERS}equity (?:and|&) liabilities)$|^(?:summe|total) passiva$",
)
_LIABILITIES = Item(("balance",), r"^total liabilities$")
_ALL_EQUITY = Item(("balance",), rf"^(?:total {_EQUITY}|equity {_OWNERS}funds)\W*(?:deficit\W*)?$")
_NET_ASSETS = Item(("balance",), r"^net assets$")
_CASH = Item(("balance",), r"^cash(?: and| &| at|$)")
_CLOSING_CASH = Item(("cash flow",), r"cash.*\b(?:end|ending|closing)\b|(?:ending|closing).*cash")
_EARNINGS = r"(?:\W*(?:income|earnings|profit|loss)\W*)+"
_NET_INCOME = rf"^(?:consolidated )?net {_EARNINGS}(?:$|includ)|^(?:net )?{_EARNINGS}for the \w+$"
_OWNERS_INCOME = rf"{_NET_INCOME}|^net {_EARNINGS}(?:attrib|avail)\w+ to (?!.*(?:non-?con|minor))"

IDENTITIES = (
    Identity(_ASSETS, (_BOTH_SIDES,), always_holds=True),
    Identity(_ASSETS, (_LIABILITIES, _ALL_EQUITY)),
    Identity(_NET_ASSETS, (_ALL_EQUITY,)),
    Identity(_CLOSING_CASH, (_CASH,)),
    Identity(Item(("cash flow",), _NET_INCOME), (Item(("income",), _NET_INCOME),)),
    Identity(Item(("comprehensive",), _NET_INCOME), (Item(("income",), _NET_INCOME),)),
)


def identities(figures: Sequence[Printing]) -> list[Tie]:
    rows: dict[tuple[int, int], Line] = defaultdict(list)
    for figure in figures:
        if figure.statement:
            rows[figure.row].append(figure)
    lines = list(rows.values())
    ties: dict[Address, Tie] = {}
    for identity in IDENTITIES:
        for result in identity.result.lines(lines):
            choices = (_near(result, item.lines(lines)) for item in identity.terms)
            tried = [_judged(identity, result, terms) for terms in product(*choices)]
            for tie in max(tried, key=_merit, default=[]):
                ties.setdefault(tie.result, tie)
    return [*ties.values(), *_per_share(lines)]


def _merit(ties: Sequence[Tie]) -> tuple[int, bool, int]:
    """Of the lines that an identity may be about, it is about those with which it agrees most."""
    return sum(tie.agrees for tie in ties), bool(ties), -len(ties)


def _near(line: Line, others: Sequence[Line]) -> list[Line]:
    page = line[0].cell.page
    return [other for other in others if abs(other[0].cell.page - page) <= _PAGES_APART]


def _beside(figure: Printing, line: Line) -> list[Printing]:
    """The line's figures for the same period and entity."""
    if line[0].address.block == figure.address.block:
        return [other for other in line if other.address.column == figure.address.column]
    alike = [other for other in line if other.may_be_fact_of(figure)]
    return [other for other in alike if other.cell.column_path == figure.cell.column_path] or alike


def _judged(identity: Identity, result: Line, terms: Sequence[Line]) -> list[Tie]:
    """Restricted cash or a mezzanine may set the sides apart in one year, so a slip must show."""
    ties, slips = [], []
    for figure in result:
        choices = list(product(*(_beside(figure, line) for line in terms)))
        if not choices:
            continue
        tie = min((_sum(figure, own) for own in choices), key=lambda tie: abs(tie.difference))
        if tie.agrees or (identity.always_holds and len(choices) == 1 and _is_near(tie)):
            ties.append(tie)
        elif len(choices) == 1 and is_slip(float(tie.difference / figure.step)):
            slips.append(tie)
    return ties + slips if len(slips) <= sum(tie.agrees for tie in ties) else ties


def _is_near(tie: Tie) -> bool:
    """Whether both sides are on one balance sheet, though it may fill two tables."""
    return all(abs(term.cell.block - tie.result.block) <= _BLOCKS_APART for term in tie.terms)


def _sum(result: Printing, terms: Sequence[Printing]) -> Tie:
    difference = result.amount - sum(term.amount for term in terms)
    agrees = abs(difference) <= max(figure.step for figure in (result, *terms))
    own = tuple(Term(term.address) for term in terms)
    return Tie("identity", result.address, own, difference, agrees)


def _per_share(lines: Sequence[Line]) -> Iterator[Tie]:
    """Earnings per share times shares. It fails only in one column of three or more."""
    incomes = Item(("income",), _OWNERS_INCOME).lines(lines)
    for kind in ("basic", "dilut"):
        rates = Item(("income",), rf"^(?=.*{kind})(?=.*\bper\b.*\bshare)", True).lines(lines)
        counts = Item(("income",), rf"^(?=.*{kind})(?=.*\bshares\b)", True).lines(lines)
        tried = (
            _products(income, rate, count)
            for rate, count in product(rates, counts)
            for income in reversed(incomes)
            if rate is not count and income[0].row[0] == rate[0].row[0] == count[0].row[0]
        )
        ties = max(tried, key=_merit, default=[])
        failed = [tie for tie in ties if not tie.agrees]
        may_fail = kind == "basic" and len(failed) == 1 and len(ties) > 2
        yield from (tie for tie in ties if tie.agrees or may_fail)


def _products(incomes: Line, rates: Line, counts: Line) -> list[Tie]:
    ties = []
    for income in incomes:
        for rate, count in product(_beside(income, rates), _beside(income, counts)):
            shares = count.amount / (100 if rate.cell.unit in ("pence", "cents") else 1)
            difference = income.amount - rate.amount * shares
            rounding = (
                income.step + (rate.step + abs(rate.amount) * count.step / count.amount) * shares
            )
            agrees = abs(difference) <= rounding / 2 + abs(income.amount) * _PER_SHARE_SLACK
            terms = Term(rate.address), Term(count.address)
            ties.append(Tie("identity", income.address, terms, difference, agrees, True))
    return ties
