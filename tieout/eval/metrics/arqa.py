"""ARQA's metrics. Its toolkit was not available, so docs/metrics.md gives our reading of each."""

from collections.abc import Hashable, Sequence
from collections.abc import Set as AbstractSet
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from tieout.answer.quantity import Quantity
from tieout.answer.rounding import step_of
from tieout.text.numbers import Figure
from tieout.text.units import BARE_DOLLAR, is_currency

_RELATIVE, _HUNDREDTH = Decimal("1e-6"), Decimal("0.01")
_RATES = ("%", "ppt")


class Stretch(NamedTuple):
    """The characters of a paragraph from `start` up to, and without, `end`."""

    paragraph: str
    start: int
    end: int


class Matches(NamedTuple):
    found: int
    predicted: int
    gold: int

    @property
    def f1(self) -> float:
        return 2 * self.found / (self.predicted + self.gold) if self.predicted + self.gold else 1.0

    def pooled_with(self, other: "Matches") -> "Matches":
        return Matches(*(ours + theirs for ours, theirs in zip(self, other, strict=True)))


def value_unit_match(predicted: Figure, gold: Figure) -> bool:
    """Nothing is converted. A gold figure that names no unit takes any that is no percentage."""
    unit, wanted = (_named(figure.unit) for figure in (predicted, gold))
    has_its_unit = unit == wanted or (wanted is None and unit not in _RATES)
    has_its_scale = (predicted.scale or 1) == (gold.scale or 1)
    return predicted.value == gold.value and has_its_scale and has_its_unit


def has_value(result: Quantity, gold: Figure) -> bool:
    """Within one unit of the gold's last digit. Scales are reconciled, and signs must agree."""
    if is_currency(result.unit) and is_currency(gold.unit) and result.unit != _named(gold.unit):
        return False
    if {result.unit, gold.unit} in ({"bps", "%"}, {"bps", "ppt"}):
        result = replace(result, value=result.value * (100 if gold.unit == "bps" else _HUNDREDTH))
    readings = [result.value * result.scale / (gold.scale or 1)]
    if gold.scale is None or result.scale == 1:  # One of them leaves the table's scale unsaid.
        readings.append(result.value)
    if (result.unit in _RATES) != (gold.unit in _RATES) and None in (result.unit, gold.unit):
        readings.append(result.value * 100 if gold.unit else result.value / 100)
    slack = max(step_of(gold.value), abs(gold.value) * _RELATIVE)
    return any(abs(reading - gold.value) <= slack for reading in readings)


def cell_matches(
    predicted: AbstractSet[Hashable], gold: Sequence[AbstractSet[Hashable]]
) -> Matches:
    """A gold cell is the set of the places that print it."""
    found = sum(not predicted.isdisjoint(places) for places in gold)
    return Matches(min(found, len(predicted)), len(predicted), len(gold))


def span_matches(predicted: Sequence[Stretch], gold: Sequence[Stretch]) -> Matches:
    """The most pairs, one to one, that overlap by half of what they cover together."""
    meets = np.array([[_meet(ours, theirs) for theirs in gold] for ours in predicted], float)
    found = _best_pairs(meets, meets) if meets.any() else 0
    return Matches(round(found), len(predicted), len(gold))


def claim_f1(cosines: ArrayLike, scores: ArrayLike) -> float:
    """Claims are paired by their cosines, and one without a partner scores 0."""
    return _best_pairs(cosines, scores) / int(max(np.shape(scores)))


def _best_pairs(likeness: ArrayLike, scores: ArrayLike) -> float:
    if np.size(scores) == 1:
        return float(np.sum(scores))
    from scipy.optimize import linear_sum_assignment

    return float(np.asarray(scores)[linear_sum_assignment(likeness, maximize=True)].sum())


def _meet(one: Stretch, other: Stretch) -> bool:
    shared = min(one.end, other.end) - max(one.start, other.start)
    covered = max(one.end, other.end) - min(one.start, other.start)
    return one.paragraph == other.paragraph and shared > 0 and 2 * shared >= covered


def _named(unit: str | None) -> str | None:
    return "USD" if unit == BARE_DOLLAR else unit
