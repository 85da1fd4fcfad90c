"""How a row's place in its statement enters its metric, as it must for "Other" or "Basic"."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tieout.domain.content import StoredTable
from tieout.ingest.enrich.metrics.wording import Terms, basis_of, core
from tieout.ingest.facts.concepts import balance, cash_flow
from tieout.ingest.facts.concepts.lines import lines_from
from tieout.text.line_labels import is_only_period
from tieout.text.terms import terms, words

Path = tuple[str, ...]


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.I)


_TOTAL = _pattern(r"(?:total|net|summe)\b")
_SUBTOTALS = terms("assets liabilities equity current noncurrent net bilanzsumme")
_TERM = terms("current noncurrent")
_NET = terms("net")
_CHANGES = _pattern(r"(?:changes?|(?:in|de)crease|movements?)\b|veränderung")
_IS_CHANGE = _pattern(r"\b(?:changes?|(?:in|de)crease|movements?|net cash)\b|veränderung")
_PAID = _pattern(r"\b(?:paid|payments|received)\b")
_MOVEMENT = terms("change")
_PER_SHARE = _pattern(r"\bper\b.*\b(?:share|unit)|\beps\b|\bshares\b|(?:je|pro) aktie")
_DIVIDES = _pattern(r"attributable|discontinued")
_REVENUE = terms("revenue")
# Headings with no other words than these only arrange the lines below them.
_ARRANGING = terms(
    "operating nonoperating cost charges other income deductions net loss comprehensive items "
    "tax revenue; continuing operations"
)
# These are the whole company's, however far a heading above them seems to reach.
_RESULTS = {
    terms(label)
    for label in (
        *("net income", "income before tax", "operating income"),
        *("comprehensive income", "other comprehensive income"),
    )
}
_OF_ITS_OWN = terms("income cost gross revenue")


class Zone(NamedTuple):
    """`groups` are the headings that belong to the label. `implied` terms go without saying."""

    place: str = ""
    groups: Path = ()
    name: str = "{}"
    implied: Terms = frozenset()
    is_a_part: bool = False


def zones(
    kind: str, tables: Sequence[StoredTable], company: str | None
) -> dict[tuple[str, int], Zone]:
    """By table id and row."""
    rows = {
        (table.id, cell.row): tuple(p for p in cell.row_path if not is_only_period(p)) or ("",)
        for table in tables
        for cell in table.cells
    }
    place = {"balance": _of_balances, "cash flow": _of_cash_flows}.get(kind, _of_income)
    found = dict(zip(rows, place(list(rows.values()), company), strict=True))
    return found | {(table.id, 0): Zone() for table in tables if (table.id, 0) not in found}


def _of_balances(paths: list[Path], company: str | None) -> Iterator[Zone]:
    for at, zone in enumerate(balance.zones(lines_from(paths))):
        *groups, label = paths[at]
        own = core(label, company)
        term, _, side = zone.rpartition(" ")
        side = "assets" if side == "assets" else "liabilities"
        is_repeated = _is_repeated(paths, at, company)
        if own and own <= _SUBTOTALS and (_TOTAL.match(label) or own & _TERM or not groups):
            yield Zone()
        elif term == "current":
            name = f"{{}} ({zone})" if is_repeated and not balance.CURRENT.search(label) else "{}"
            yield Zone(zone, name=name, implied=_TERM | _NET)
        else:
            where = zone if term == "non-current" else side
            name = f"{{}} ({where})" if is_repeated and not balance.LASTING.search(label) else "{}"
            yield Zone(side, name=name, implied=terms("noncurrent") | _NET)


def _is_repeated(paths: list[Path], at: int, company: str | None) -> bool:
    label = paths[at][-1]
    is_vague = core(label, company) == terms("other")
    return is_vague or sum(words(path[-1]) == words(label) for path in paths) > 1


def _of_cash_flows(paths: list[Path], company: str | None) -> Iterator[Zone]:
    lines = lines_from(paths)
    for at, zone in enumerate(cash_flow.zones(lines)):
        *groups, label = paths[at]
        place = "operating" if zone == "working capital" else zone
        if cash_flow.activity_totalled(lines[at]):
            yield Zone()
        elif (
            zone == "working capital"
            and groups
            and _CHANGES.match(groups[-1])
            and not _IS_CHANGE.search(label)
        ):
            yield Zone(place, name="Change in {}", implied=_MOVEMENT)
        elif place in ("cash", "supplemental"):
            # "Cash paid during the year for: Interest" is "Interest paid".
            paid = tuple(group for group in groups[-1:] if _PAID.search(group))
            yield Zone(groups=paid, implied=terms("cash during") if paid else frozenset())
        else:
            name = f"{{}} ({place})" if _is_repeated(paths, at, company) else "{}"
            yield Zone(place, name=name, implied=_MOVEMENT if place == "operating" else frozenset())


def _of_income(paths: list[Path], company: str | None) -> Iterator[Zone]:
    closed: set[str] = set()
    for *groups, label in paths:
        own = core(label, company)
        telling = tuple(g for g in groups if g not in closed and _tells(g, own, company))
        is_total = [core(group, company) == own or not own for group in telling]
        closed |= {g for g, total in zip(telling, is_total, strict=True) if total}
        of_revenue = [core(text, company) == _REVENUE for text in (*telling, label)]
        is_a_part = any(of_revenue) and not all(of_revenue) and bool(own)
        yield Zone(groups=() if all(is_total) and own else telling, is_a_part=is_a_part)


def _tells(group: str, own: Terms, company: str | None) -> bool:
    heading = core(group, company)
    if _PER_SHARE.search(group) or _DIVIDES.search(group) or basis_of([group]) != "reported":
        return True
    if own in _RESULTS:
        return False
    if heading in (_REVENUE, terms("cost of revenue")):
        return not own & (_OF_ITS_OWN - heading) or "interest" in own
    return not heading <= _ARRANGING or own == terms("other")
