"""A number with its unit and scale, and how several are brought to the same."""

from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Context, Decimal

from tieout.text.units import SCALE_NAMES

_SHOWN_PLACES = 2
_SHOWN_DIGITS = 3


class ProgramError(Exception):
    """The program has no meaningful result. The message says why."""


@dataclass(frozen=True, slots=True)
class Quantity:
    """A pure one, a constant or a ratio, has no unit. Any other without one states none."""

    value: Decimal
    unit: str | None = None
    scale: int = 1
    is_pure: bool = False

    @property
    def whole(self) -> Decimal:
        """Without a scale, and a percentage as a fraction."""
        return self.value * self.scale / (100 if self.unit in ("%", "ppt") else 1)

    def rounded(self) -> "Quantity":
        """For reading: to two decimals, or to three digits where that says more."""
        places = max(_SHOWN_PLACES, _SHOWN_DIGITS - 1 - self.value.adjusted()) if self.value else 0
        places = (
            min(places, _SHOWN_PLACES) if self.unit == "%" and abs(self.value) >= 0.1 else places
        )
        if -int(self.value.as_tuple().exponent) <= places:
            return self
        value = self.value.quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP, Context(prec=60))
        return Quantity(value, self.unit, self.scale, self.is_pure)

    def __str__(self) -> str:
        number = format(self.value, ",f")
        if self.unit == "%":
            return f"{number}%"
        return " ".join(filter(None, [number, SCALE_NAMES.get(self.scale), self.unit]))


def aligned(*quantities: Quantity) -> tuple[list[Decimal], Quantity]:
    """Their values in one unit and the smallest scale, and a zero in those."""
    units = list(dict.fromkeys(quantity.unit for quantity in quantities if quantity.unit))
    if len(units) > 1 and set(units) != {"%", "ppt"}:
        raise ProgramError(f"the figures are in different units ({' and '.join(units)})")
    unit = "%" if "%" in units else next(iter(units), None)
    scale = min((q.scale for q in quantities if not q.is_pure), default=1)
    if unit in ("%", "ppt"):
        values = [q.value * 100 if q.is_pure else q.value for q in quantities]
        return values, Quantity(Decimal(0), unit)
    values = [q.value if q.scale == scale else q.value * q.scale / scale for q in quantities]
    return values, Quantity(Decimal(0), unit, scale, all(q.is_pure for q in quantities))
