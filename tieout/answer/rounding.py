"""Whether a figure as someone wrote it is a quantity, allowing for rounding and scale."""

from decimal import Decimal
from typing import Literal

from tieout.answer.quantity import Quantity
from tieout.text.numbers import Figure
from tieout.text.units import BARE_DOLLAR, DOLLARS, is_currency

Hedge = Literal["about", "over", "under", "nearly"]

_RATES = {"%": Decimal(1), "ppt": Decimal(1), "bps": Decimal("0.01")}
_LOOSEST_BOUND = Decimal("0.25")
_SMALL_CHANGE = {"cents", "pence"}


def agrees(written: Figure, quantity: Quantity, hedge: Hedge | None = None) -> bool:
    """Signs are left out: a text says "fell by 5" and "a loss of 5".

    Only after a hedge do final zeros mean rounding: 1,577 is "about 1,600", and it is not "1,580".
    """
    size = abs(written.value)
    is_round = (hedge or written.unit == "bps") and format(size, "f").endswith("0")
    step = step_of(size.normalize() if is_round and "." not in format(size, "f") else size) * bool(
        size
    )
    slack = max(step, size * _LOOSEST_BOUND)
    bounds = {"over": (0 * step, slack), "under": (-slack, 0 * step), "nearly": (-step, 0 * step)}
    least, most = bounds.get(hedge or "", (-step / 2, step / 2))
    return any(least <= abs(value) - size <= most for value in readings(written, quantity))


def readings(written: Figure, quantity: Quantity) -> list[Decimal]:
    """The quantity in the written figure's unit and scale. None, if it is another kind of thing."""
    unit, own = written.unit, quantity.unit
    if unit in _RATES:
        if own in _RATES:
            return [quantity.value * _RATES[own] / _RATES[unit]]
        if quantity.is_pure:
            return [quantity.value * 100 / _RATES[unit]]
        return [quantity.value] if own is None and quantity.scale == 1 else []
    if own in _RATES:
        return [] if unit or written.scale or abs(written.value) >= 1000 else [quantity.value]
    whole = quantity.value * quantity.scale
    if unit in _SMALL_CHANGE and is_currency(own):
        return [whole * 100]
    if own in _SMALL_CHANGE and is_currency(unit):
        return [whole / 100 / (written.scale or 1)]
    if unit and own and unit != own and not (unit == BARE_DOLLAR and own in DOLLARS):
        return []
    if written.scale:
        return [whole / written.scale]
    # A bare number may be copied from a table in millions. With a currency it is the whole amount.
    return [whole] if is_currency(unit) else [whole, quantity.value]


def step_of(value: Decimal) -> Decimal:
    """One in its last written digit."""
    return Decimal(1).scaleb(int(value.as_tuple().exponent))
