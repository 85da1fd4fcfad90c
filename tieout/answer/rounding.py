"""Whether a figure as someone wrote it is a quantity, allowing for rounding and scale."""

from decimal import Decimal

from tieout.answer.quantity import Quantity
from tieout.text.numbers import Figure
from tieout.text.units import BARE_DOLLAR, DOLLARS, is_currency

_RATES = {"%": Decimal(1), "ppt": Decimal(1), "bps": Decimal("0.01")}
_SMALL_CHANGE = {"cents", "pence"}


def agrees(written: Figure, quantity: Quantity) -> bool:
    """Signs are left out: a text says "fell by 5" and "a loss of 5"."""
    return any(
        abs(abs(written.value) - abs(value)) <= _half_a_step(written.value)
        for value in readings(written, quantity)
    )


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


def _half_a_step(value: Decimal) -> Decimal:
    return Decimal("0.5").scaleb(int(value.as_tuple().exponent))
