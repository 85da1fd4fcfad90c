"""Whether a lane in which a sum does not agree is wrong, or just does not add up.

A column of averages does not, nor does a row of which only some parts are printed.
"""

import re
from collections.abc import Mapping, Sequence, Set

from tieout.domain.document import Cell
from tieout.ingest.ties import labels
from tieout.ingest.ties.evidence import Outcome
from tieout.ingest.ties.labels import Role
from tieout.ingest.ties.lines import RATES, Line
from tieout.ingest.ties.rounding import is_slip
from tieout.ingest.ties.search import LONGEST_STATEMENT, Sum

_PERIOD_WORDS = re.compile(
    r"\d+|\W|\b(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|three|six|nine|twelve)\w*", re.I
)
_MOST_PEERS = 12
_AGREEING_TO_A_FAILURE = 4


def wrong_lanes(
    each: Sum,
    outcomes: Mapping[int, Outcome],
    lines: Sequence[Line],
    additive: Set[int] | None,
    is_truncated: bool,
) -> list[int]:
    """`additive` has the columns in which another sum down agrees. It is None for a sum across."""
    failing = [lane for lane, found in outcomes.items() if not found.agrees]
    if not failing or not each.may_fail:
        return []
    # Awards outstanding and awards expected to vest are two balances, though often equal.
    (first, _), *others = each.terms
    are_balances = not others and first.role is each.result.role is Role.BALANCE
    if are_balances and first.label.split()[:1] != each.result.label.split()[:1]:
        return []
    agreeing = [lane for lane, found in outcomes.items() if found.agrees]
    result, firm = each.result, [lane for lane in failing if lane not in each.result.loose]
    telling = sum(outcomes[lane].count > 1 for lane in agreeing)
    # Where several lanes are off, the sum has another shape in them, unless each has a slip.
    is_patchy = len(firm) > 1 and bool(agreeing) and telling < _AGREEING_TO_A_FAILURE * len(firm)
    if is_patchy and sum(abs(outcomes[lane].gap) < 10 for lane in firm) > 2:
        return []
    # A figure that is printed only in the total column is missing from the others' totals.
    lone = {abs(result.values[lane]) for lane in result.cells if lane not in outcomes}
    peers = agreeing[:_MOST_PEERS]

    def is_wrong(lane: int) -> bool:
        found, value = outcomes[lane], result.values[lane]
        if lane in result.loose:
            return bool(agreeing) and _is_wrong_share(result, lane, found)
        if found.count == 1 or is_patchy or not value:
            is_near = found.digits > 1 and found.count > 1 and not is_patchy
            if not (is_slip(found.gap) or is_near):
                return False
        if len(each.terms) == 1 and not (agreeing and result.role is not Role.ITEM):
            return False
        gap = round(abs(value - sum(found.addends)), 6)
        if (additive is None and gap in lone) or _has_another_shape(each, lane, found, lines):
            return False
        if any(_is_translated(each, lane, other) for other in peers):
            return False
        # Yen that were cut off, and then translated into dollars, are off by about ten each.
        is_in_dollars = is_truncated and result.cells[lane].unit == "USD"
        if is_in_dollars and abs(found.gap) <= 10 * len(found.addends):
            return False
        if additive is not None:
            are_peers = (_are_peers(result.cells[lane], result.cells[other]) for other in peers)
            if not agreeing or any(are_peers):
                return True
            # A column of changes may be signed as better or worse.
            if gap / 2 in map(abs, found.addends):
                return False
            if lane in additive:
                return True
        addends = [addend for addend in found.addends if addend]
        is_average = len(addends) > 1 and min(addends) <= value <= max(addends)
        return (is_slip(found.gap) and found.digits > -0.5) or found.digits > 1 or not is_average

    return list(filter(is_wrong, failing))


def _is_wrong_share(result: Line, lane: int, found: Outcome) -> bool:
    """Of all rates, only the shares of a whole must add up."""
    is_whole = result.cells[lane].unit in RATES and result.values[lane] == 100
    is_total = labels.is_bare_total(result.label)
    return is_whole and is_total and is_slip(found.gap) and max(found.addends) < 100


def _has_another_shape(each: Sum, lane: int, found: Outcome, lines: Sequence[Line]) -> bool:
    """The result is a running balance, or is off by a figure that this lane counts otherwise."""
    value, addends = each.result.values[lane], [addend for addend in found.addends if addend]
    if len(addends) > 1 and set(addends) == {value}:
        return True
    if is_slip(found.gap):
        return False
    if len(addends) > 1 and value in (addends[0], addends[-1]):
        return True
    gap = round(abs(value - sum(addends)), 6)
    if sum(abs(addend) == gap for addend in addends) > 1:
        return True
    own = {each.result, *(line for line, _ in each.terms)}
    others = (line for line in lines[:LONGEST_STATEMENT] if line not in own)
    return any(abs(line.values.get(lane, 0)) == gap for line in others)


def _is_translated(each: Sum, lane: int, source: int) -> bool:
    """A column translated for convenience has its source's rounding, times the exchange rate."""
    lines = [each.result, *(line for line, _ in each.terms)]
    largest = max(lines, key=lambda line: abs(line.values.get(source, 0)))
    rate = largest.values.get(lane, 0) / (largest.values.get(source) or 1)
    off = (line.values.get(lane, 0) - rate * line.values.get(source, 0) for line in lines)
    return rate > 2 and all(abs(gap) <= 2 * largest.step(lane) for gap in off)


def _are_peers(cell: Cell, other: Cell) -> bool:
    """Whether two columns differ only in their period."""
    return _PERIOD_WORDS.sub("", cell.column_label) == _PERIOD_WORDS.sub("", other.column_label)
