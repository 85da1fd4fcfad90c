"""Whether a figure as someone wrote it is a quantity, allowing for rounding and scale."""

from decimal import Decimal
from typing import Literal

from tieout.answer.quantity import Quantity
from tieout.text.numbers import Figure
from tieout.text.units import BARE_DOLLAR, DOLLARS, is_currency

Hedge = Literal["about", "over", "under"]

_RATES = {"%": Decimal(1), "ppt": Decimal(1), "bps": Decimal("0.01")}
_SMALL_CHANGE = {"cents", "pence"}


def agrees(written: Figure, quantity: Quantity, hedge: Hedge | None = None) -> bool:
    """Signs are left out: a text says "fell by 5" and "a loss of 5".

    Only after a hedge do final zeros mean rounding: 1,577 is "about 1,600", and it is not "1,580".
    """
    step = step_of(
        written.value.normalize() if hedge and written.value % 10 == 0 else written.value
    )
    bounds = {"over": (0 * step, step), "under": (-step, 0 * step)}
    least, most = bounds.get(hedge or "", (-step / 2, step / 2))
    return any(least <= abs(v) - abs(written.value) <= most for v in readings(written, quantity))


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
        return [] if unit or written.scale else [quantity.value]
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
