"""The identities of accounting, within and between the primary statements."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import product

from tieout.domain.document import Statement
from tieout.domain.tie import Address, Term, Tie
from tieout.ingest.ties.printings import Printing
from tieout.ingest.ties.rounding import is_slip

_MOST_LINES = 8
_BLOCKS_APART = 12
_PAGES_APART = 12  # The parent company's statements stand further from the group's.
# Preferred dividends and participating securities take a little of the earnings.
_PER_SHARE_SLACK = Decimal("0.01")

Line = list[Printing]


@dataclass(frozen=True)
class Item:
    """A line of one statement that has one of these concepts."""

    statement: Statement
    concepts: tuple[str, ...]

    def lines(self, lines: Sequence[Line]) -> list[Line]:
        own = (line for line in lines if line[0].statement == self.statement)
        return [line for line in own if line[0].concept in self.concepts][:_MOST_LINES]


@dataclass(frozen=True)
class Identity:
    """One that `always_holds` may fail in every column. Any other must agree in some column."""

    result: Item
    terms: tuple[Item, ...]
    always_holds: bool = False


_NET_INCOME = ("net_income", "net_income_including_nci")
_ASSETS = Item("balance", ("total_assets",))
_EQUITY = Item("balance", ("total_equity", "shareholders_equity"))

IDENTITIES = (
    Identity(_ASSETS, (Item("balance", ("liabilities_and_equity",)),), always_holds=True),
    Identity(_ASSETS, (Item("balance", ("total_liabilities",)), _EQUITY)),
    Identity(Item("balance", ("net_assets",)), (_EQUITY,)),
    Identity(
        Item("cash flow", ("cash", "cash_in_cash_flow_statement")), (Item("balance", ("cash",)),)
    ),
    Identity(Item("cash flow", _NET_INCOME), (Item("income", _NET_INCOME),)),
    Identity(Item("comprehensive", _NET_INCOME), (Item("income", _NET_INCOME),)),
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
        if tie.agrees or (identity.always_holds and len(choices) == 1 and _is_near(tie, figure)):
            ties.append(tie)
        elif len(choices) == 1 and is_slip(float(tie.difference / figure.step)):
            slips.append(tie)
    return ties + slips if len(slips) <= sum(tie.agrees for tie in ties) else ties


def _is_near(tie: Tie, result: Printing) -> bool:
    """Whether both sides are of one balance sheet: on the page, and in amount but for a slip."""
    is_beside = all(abs(term.cell.block - tie.result.block) <= _BLOCKS_APART for term in tie.terms)
    is_close = abs(tie.difference) <= abs(result.amount) / 10
    return is_beside and (is_close or is_slip(float(tie.difference / result.step)))


def _sum(result: Printing, terms: Sequence[Printing]) -> Tie:
    difference = result.amount - sum(term.amount for term in terms)
    agrees = abs(difference) <= max(figure.step for figure in (result, *terms))
    own = tuple(Term(term.address) for term in terms)
    return Tie("identity", result.address, own, difference, agrees)


def _per_share(lines: Sequence[Line]) -> Iterator[Tie]:
    """Earnings per share times shares. It fails only in one column of three or more."""
    incomes = Item("income", (*_NET_INCOME, "net_income_to_common")).lines(lines)
    for kind in ("basic", "diluted"):
        rates = Item("income", (f"eps_{kind}",)).lines(lines)
        counts = Item("income", (f"average_shares_{kind}",)).lines(lines)
        tried = (
            _products(income, rate, count)
            for rate, count in product(rates, counts)
            for income in reversed(incomes)
            if income[0].row[0] == rate[0].row[0] == count[0].row[0]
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
