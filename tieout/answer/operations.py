"""Every operation that a program may use, and how it is written out."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal

from tieout.answer.quantity import ProgramError, Quantity, aligned
from tieout.domain.answer import Step
from tieout.text.units import is_currency

_ONE, _TWO, _THREE, _SEVERAL = range(1, 2), range(2, 3), range(3, 4), range(2, 201)


@dataclass(frozen=True, slots=True)
class Operation:
    """In `notation`, {0} is the first input and {all} and {rest} are lists, joined by `joint`."""

    compute: Callable[..., Quantity]
    inputs: range
    notation: str
    joint: str = ", "

    def written(self, names: Sequence[str]) -> str:
        lists = {"all": self.joint.join(names), "rest": self.joint.join(names[1:])}
        return self.notation.format(*names, **lists)


def _over_all(combine: Callable[[list[Decimal]], Decimal]) -> Callable[..., Quantity]:
    def compute(*quantities: Quantity) -> Quantity:
        values, like = aligned(*quantities)
        return replace(like, value=combine(values))

    return compute


def _subtract(first: Quantity, second: Quantity) -> Quantity:
    (one, other), like = aligned(first, second)
    are_rates = like.unit == "%" and not (first.is_pure or second.is_pure)
    return replace(like, value=one - other, unit="ppt" if are_rates else like.unit)


def _multiply(first: Quantity, second: Quantity) -> Quantity:
    for factor, other in ((second, first), (first, second)):
        if factor.is_pure:
            return replace(other, value=other.value * factor.value)
    for factor, other in ((second, first), (first, second)):
        if factor.unit in ("%", "ppt"):
            return replace(other, value=other.value * factor.whole)
    money = [quantity.unit for quantity in (first, second) if is_currency(quantity.unit)]
    if len(money) > 1:
        raise ProgramError(f"an amount in {money[0]} cannot be multiplied by one in {money[1]}")
    unit = next(iter(money), first.unit or second.unit)
    return Quantity(first.value * second.value, unit, first.scale * second.scale)


def _divide(dividend: Quantity, divisor: Quantity) -> Quantity:
    if not divisor.value:
        raise ProgramError("a division by zero is not defined")
    if divisor.is_pure or (divisor.unit == "%" and dividend.unit not in ("%", "ppt", None)):
        return replace(dividend, value=dividend.value / divisor.whole)
    if dividend.unit and divisor.unit and not is_currency(divisor.unit) and divisor.unit != "%":
        unit = None if dividend.unit == divisor.unit else dividend.unit
        return Quantity(dividend.whole / divisor.whole, unit, is_pure=not unit)
    if dividend.unit == "days":
        return replace(dividend, value=dividend.value / divisor.whole)
    (one, other), _ = aligned(dividend, divisor)
    return Quantity(one / other, is_pure=True)


def _share(part: Quantity, whole: Quantity) -> Quantity:
    (one, other), _ = aligned(part, whole)
    if not other:
        raise ProgramError("a division by zero is not defined")
    return Quantity(one * 100 / other, "%")


def _percent(ratio: Quantity) -> Quantity:
    return ratio if ratio.unit in ("%", "ppt") else Quantity(ratio.whole * 100, "%")


def _comparable(later: Quantity, earlier: Quantity, what: str) -> list[Decimal]:
    values, _ = aligned(later, earlier)
    if not earlier.value:
        raise ProgramError(f"{what} from zero is not defined")
    if later.value * earlier.value < 0:
        raise ProgramError(f"the figure changed sign, so {what} has no meaning")
    return values


def _percent_change(later: Quantity, earlier: Quantity) -> Quantity:
    """Between two outflows or losses, a positive result means that it grew."""
    new, old = _comparable(later, earlier, "a percentage change")
    return Quantity((new - old) * 100 / old, "%")


def _cagr(later: Quantity, earlier: Quantity, years: Quantity) -> Quantity:
    new, old = _comparable(later, earlier, "a growth rate")
    return Quantity(((new / old) ** (1 / years.value) - 1) * 100, "%")


def _index(figure: Quantity, base: Quantity) -> Quantity:
    return Quantity(_share(figure, base).value, is_pure=True)


def _weighted_average(*pairs: Quantity) -> Quantity:
    (values, like), (weights, _) = aligned(*pairs[::2]), aligned(*pairs[1::2])
    if not sum(weights):
        raise ProgramError("the weights add up to zero")
    total = sum((value * weight for value, weight in zip(values, weights, strict=True)), Decimal(0))
    return replace(like, value=total / sum(weights))


def _count(passes: Callable[[Decimal, Decimal], bool]) -> Callable[..., Quantity]:
    def compute(threshold: Quantity, *quantities: Quantity) -> Quantity:
        (limit, *values), _ = aligned(threshold, *quantities)
        return Quantity(Decimal(sum(passes(value, limit) for value in values)), is_pure=True)

    return compute


def _nth(is_descending: bool) -> Callable[..., Quantity]:
    def compute(place: Quantity, *quantities: Quantity) -> Quantity:
        values, like = aligned(*quantities)
        if place.value not in range(1, len(values) + 1):
            raise ProgramError(f"there is no place {place.value} among {len(values)} figures")
        return replace(like, value=sorted(values, reverse=is_descending)[int(place.value) - 1])

    return compute


OPERATIONS = {
    "add": Operation(_over_all(lambda values: sum(values, Decimal(0))), _SEVERAL, "{all}", " + "),
    "subtract": Operation(_subtract, _TWO, "{0} − {1}"),
    "multiply": Operation(_multiply, _TWO, "{0} × {1}"),
    "divide": Operation(_divide, _TWO, "{0} / {1}"),
    "abs": Operation(lambda q: replace(q, value=abs(q.value)), _ONE, "|{0}|"),
    "percent": Operation(_percent, _ONE, "{0} in percent"),
    "share": Operation(_share, _TWO, "{0} / {1} × 100"),
    "index": Operation(_index, _TWO, "{0} / {1} × 100"),
    "percent_change": Operation(_percent_change, _TWO, "({0} − {1}) / {1} × 100"),
    "cagr": Operation(_cagr, _THREE, "(({0} / {1}) ^ (1 / {2}) − 1) × 100"),
    "average": Operation(
        _over_all(lambda values: sum(values, Decimal(0)) / len(values)), _SEVERAL, "average({all})"
    ),
    "weighted_average": Operation(
        _weighted_average, range(4, 201, 2), "weighted average({all}), each before its weight"
    ),
    "max": Operation(_over_all(max), _SEVERAL, "max({all})"),
    "min": Operation(_over_all(min), _SEVERAL, "min({all})"),
    "nth_largest": Operation(_nth(True), _SEVERAL, "place {0} from the top of {rest}"),
    "nth_smallest": Operation(_nth(False), _SEVERAL, "place {0} from the bottom of {rest}"),
    "count_above": Operation(_count(Decimal.__gt__), _SEVERAL, "how many of {rest} exceed {0}"),
    "count_below": Operation(_count(Decimal.__lt__), _SEVERAL, "how many of {rest} are below {0}"),
}


def written_out(program: Sequence[Step], names: Mapping[str, str]) -> list[str]:
    """A line a step. `names` stand for the sources, by their refs."""
    lines = []
    for step in program:
        inputs = [names.get(name, name) for name in step.inputs]
        known = step.op in OPERATIONS and len(inputs) in OPERATIONS[step.op].inputs
        line = OPERATIONS[step.op].written(inputs) if known else f"{step.op}({', '.join(inputs)})"
        line += "" if step.result is None else f" = {step.result:f}"
        lines.append(line if step is program[-1] else f"{step.name} = {line}")
    return lines
