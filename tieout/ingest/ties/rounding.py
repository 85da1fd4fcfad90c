"""How far rounding can put a sum off, and which differences look like a slip of the pen."""

from collections.abc import Sequence
from decimal import Decimal
from math import floor, isqrt, log10

# Floats carry the search. This share of a figure is their noise, and a workbook's.
NOISE = 1e-12


def last_digit(value: Decimal) -> float:
    """What one unit of a figure's last printed digit is worth."""
    return 10.0 ** min(0, int(value.as_tuple().exponent))


def allowance(count: int) -> int:
    """The most units by which `count` rounded figures can miss their rounded sum.

    Each is off by less than half a unit. In a long sum the errors cancel, and the square root is
    three and a half standard deviations.
    """
    return min(count // 2, isqrt(count + 1))


def is_rounding(gap: float, addends: Sequence[float], step: float, is_truncated: bool) -> bool:
    """Where figures are cut off and not rounded, each falls short by up to a whole unit."""
    units = gap / step
    if abs(units) <= allowance(len(addends)) + 0.01:
        return True
    if not is_truncated:
        return False
    return -sum(a <= 0 for a in addends) - 0.01 <= units <= sum(a >= 0 for a in addends) + 0.01


def is_slip(units: float) -> bool:
    """Whether one wrong digit, or two that changed places, make just this difference."""
    digits = str(round(abs(units))).rstrip("0")
    return len(digits) == 1 or (len(digits) == 2 and int(digits) % 9 == 0)


def likeness(units: float, slack: int) -> float:
    """How many differences are as telling as this one: the smaller ones, or those of a slip."""
    units = abs(units)
    slips = 9 * (floor(log10(max(units, 1))) + 1)
    if is_slip(units):
        return min(units, slips)
    if any(is_slip(units + off) for off in range(-min(slack, 2), min(slack, 2) + 1)):
        return min(units, 5 * slips)
    return units
