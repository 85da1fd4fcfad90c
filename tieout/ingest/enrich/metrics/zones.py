"""Where in its statement a row is, which says what a label such as "Other" or "Basic" means.

Headings are worded differently each year and their extent is a guess, so totals count for more.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tieout.domain.content import StoredTable
from tieout.ingest.enrich.metrics.wording import Terms, basis_of, core
from tieout.text.line_labels import is_only_period
from tieout.text.terms import terms, words

Path = tuple[str, ...]


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.I)


_CURRENT = _pattern(r"(?<!non-)(?<!non )\bcurrent\b|within one year|kurzfristig|umlaufverm")
_LASTING = _pattern(r"non-? ?current|long[- ]term|after (?:more than )?one year|fixed|langfristig")
_CLAIMS = _pattern(r"liabilit|equity|creditors|reserves|passiva|schulden|eigenkapital")
_ASSETS = _pattern(r"assets|aktiva|vermögen")
_TOTAL = _pattern(r"(?:total|net|summe)\b")
_SUBTOTALS = terms("assets liabilities equity current noncurrent net bilanzsumme")
_TERM = terms("current noncurrent")
_NET = terms("net")
_ACTIVITY = {
    "operating": _pattern(r"operati|betrieblich|geschäftstätigkeit"),
    "investing": _pattern(r"investing|investment activities|investitionst"),
    "financing": _pattern(r"financing|finanzierungst"),
}
_NET_FLOW = _pattern(
    r"(?:net |total )?(?:cash|mittel).*(?:activities|tätigkeit)"
    r"|(?:net|total) cash .*(?:operations|investing|financing)$"
)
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
    side, closed = "assets", ""
    for at, (*groups, label) in enumerate(paths):
        own = core(label, company)
        if heading := next((g for g in groups[::-1] if _CLAIMS.search(g) or _ASSETS.search(g)), ""):
            side = "liabilities" if _CLAIMS.search(heading) else "assets"
        if own and own <= _SUBTOTALS and (_TOTAL.match(label) or own & _TERM or not groups):
            closed = next(filter(_CURRENT.search, groups), closed) if "current" in own else closed
            side = "liabilities" if own == terms("assets") else side
            yield Zone()
        elif any(_CURRENT.search(g) and g != closed for g in groups) or (
            not any(map(_LASTING.search, groups)) and _is_above_current_total(paths[at:], company)
        ):
            is_said = bool(_CURRENT.search(label)) or not _is_repeated(paths, at, company)
            name = "{}" if is_said else f"{{}} (current {side})"
            yield Zone(f"current {side}", name=name, implied=_TERM | _NET)
        else:
            is_said = not _is_repeated(paths, at, company) or bool(_LASTING.search(label))
            is_divided = any(_CURRENT.search(" ".join(path)) for path in paths)
            name = "{}" if is_said else f"{{}} ({'non-current ' * is_divided}{side})"
            yield Zone(side, name=name, implied=terms("noncurrent") | _NET)


def _is_above_current_total(paths: list[Path], company: str | None) -> bool:
    totals = (core(path[-1], company) for path in paths if _TOTAL.match(path[-1]))
    total = next((own for own in totals if own and own <= _SUBTOTALS), frozenset())
    return "current" in total and "net" not in total and len(total) == 2


def _is_repeated(paths: list[Path], at: int, company: str | None) -> bool:
    label = paths[at][-1]
    is_vague = core(label, company) == terms("other")
    return is_vague or sum(words(path[-1]) == words(label) for path in paths) > 1


def _of_cash_flows(paths: list[Path], company: str | None) -> Iterator[Zone]:
    totals = [_activity(path[-1]) if _NET_FLOW.match(path[-1]) else None for path in paths]
    for at, (*groups, label) in enumerate(paths):
        headed = next(filter(None, map(_activity, groups)), None)
        place = next(filter(None, totals[at:]), None if headed in totals else headed) or ""
        is_change = any(map(_CHANGES.match, groups[-1:])) and not _IS_CHANGE.search(label)
        if totals[at]:
            yield Zone()
        elif is_change and place == "operating":
            yield Zone(place, name="Change in {}", implied=_MOVEMENT)
        elif place:
            name = f"{{}} ({place})" if _is_repeated(paths, at, company) else "{}"
            yield Zone(place, name=name, implied=_MOVEMENT if place == "operating" else frozenset())
        else:
            # "Cash paid during the year for: Interest" is "Interest paid".
            paid = tuple(group for group in groups[-1:] if _PAID.search(group))
            yield Zone(groups=paid, implied=terms("cash during") if paid else frozenset())


def _activity(text: str) -> str | None:
    return next((name for name, pattern in _ACTIVITY.items() if pattern.search(text)), None)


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
