"""How strongly the figures say that one line is the sum of some others.

Evidence is counted in digits: a sum with three is one that chance makes once in a thousand tries.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import isclose, log10
from typing import NamedTuple

from tieout.ingest.ties import labels
from tieout.ingest.ties.lines import Line
from tieout.ingest.ties.rounding import NOISE, allowance, is_rounding, likeness

Terms = Sequence[tuple[Line, int]]

_FAILURE = 1.5  # A wrong figure is rare, and two in one sum are rarer.
_MOST_FAILURES = 3
_LONE_RESULT = 0.5


@dataclass(frozen=True, slots=True)
class Outcome:
    """A sum in one lane. `gap` is the result less the addends, in units of the last digit."""

    addends: Sequence[float]
    gap: float
    agrees: bool
    digits: float

    @property
    def count(self) -> int:
        """Of the addends that are not nil."""
        return sum(map(bool, self.addends))


class Weight(NamedTuple):
    """The evidence of all lanes. `is_added` if one that agrees has several addends."""

    digits: float
    agreeing: int
    failing: int
    is_added: bool


def outcome(result: Line, terms: Terms, lane: int, is_truncated: bool) -> Outcome | None:
    """None where the lane has nothing to add up."""
    addends = [sign * line.values[lane] for line, sign in terms if lane in line.values]
    sizes = sorted(map(abs, addends))
    if not sizes or not sizes[-1] or any(lane in line.unread for line, _ in terms):
        return None
    value = result.values[lane]
    step = max(_step(result, terms, lane), NOISE * sizes[-1] * len(sizes))
    gap = value - sum(addends)
    units = gap / step
    # One addend alone may be near the result, and then the others must have digits too.
    largest = max(sizes[-1], abs(value))
    second = sizes[-2] if len(sizes) > 1 else 0
    second = min(second, *(abs(value - gap - addend) for addend in addends))
    digits = (log10(largest / step + 1) + log10(second / step + 1)) / 2
    zeros = _shared_zeros([value, *addends], step)
    if abs(units) < 0.01:
        return Outcome(addends, 0, True, max(0.2, digits - zeros))
    slack = allowance(len(addends))
    is_in_thousands = zeros >= 3 and abs(gap) <= min(slack * step * 10**zeros, abs(value) / 200)
    if is_in_thousands or is_rounding(gap, addends, step, is_truncated):
        return Outcome(addends, units, True, digits - zeros - log10(4 * abs(units) / 10**zeros + 2))
    chances = likeness(units / 10**zeros, slack)
    return Outcome(addends, units, False, digits - zeros - log10(2 * chances + 1))


def weight(result: Line, terms: Terms, is_truncated: bool) -> Weight:
    digits: dict[float, float] = {}
    against, agreeing, failing, is_added = 0.0, 0, 0, False
    for lane in result.cells:
        found, value = outcome(result, terms, lane, is_truncated), result.values[lane]
        if found is None:
            against += _LONE_RESULT if value and lane not in result.loose else 0
        elif found.agrees:
            # A column that repeats another is no more evidence.
            digits[value] = max(found.digits, digits.get(value, found.digits))
            agreeing, is_added = agreeing + 1, is_added or found.count > 1
        elif lane not in result.loose and not _is_no_sum(result, value, found):
            failing += 1
            against += _FAILURE * min(failing, _MOST_FAILURES) ** 0.5 - max(found.digits, -0.5)
    return Weight(sum(digits.values()) - against, agreeing, failing, is_added)


def _is_no_sum(result: Line, value: float, found: Outcome) -> bool:
    """A year's balance is its last quarter's, and a change for the worse may have a minus."""
    if found.count > 2 and value == found.addends[-1]:
        return True
    return isclose(value, -sum(found.addends)) and labels.is_change(result.label)


def _step(result: Line, terms: Terms, lane: int) -> float:
    cell = result.cells[lane]
    if cell.address is None and cell.value:
        return result.step(lane)
    # A nil shows no decimals, and a workbook's figure only those that it needs.
    steps = (line.step(lane) for line, _ in ((result, 1), *terms) if line.values.get(lane))
    return min(steps)


def _shared_zeros(figures: Sequence[float], step: float) -> int:
    """Round figures add up by chance more often."""
    zeros = 0
    while zeros < 9 and all(round(f / step) % 10 ** (zeros + 1) == 0 for f in figures):
        zeros += 1
    return zeros
