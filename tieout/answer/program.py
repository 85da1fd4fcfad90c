"""A small interpreter for arithmetic on cells, in 28-digit decimals with units and scales."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from decimal import Context, Decimal, localcontext

from tieout.domain.answer import Step


class ProgramError(Exception):
    """The program has no meaningful result. The message says why."""


@dataclass(frozen=True, slots=True)
class Quantity:
    value: Decimal
    unit: str | None
    scale: int


def run(
    program: Sequence[Step], cells: Mapping[str, Quantity]
) -> tuple[Quantity, tuple[Step, ...]]:
    """The last step's result, and the steps with theirs filled in."""
    known = dict(cells)
    done = []
    for step in program:
        if step.op not in _OPERATIONS or len(step.inputs) != 2:
            raise ProgramError(f"there is no operation {step.op!r} on {len(step.inputs)} inputs")
        if unknown := [name for name in step.inputs if name not in known]:
            raise ProgramError(f"the input {unknown[0]!r} is neither a cited figure nor a step")
        with localcontext(Context(prec=28)):
            known[step.name] = _OPERATIONS[step.op](*_aligned(*(known[n] for n in step.inputs)))
        done.append(replace(step, result=known[step.name].value))
    return known[program[-1].name], tuple(done)


def _aligned(first: Quantity, second: Quantity) -> tuple[Quantity, Quantity]:
    if first.unit != second.unit:
        units = " and ".join(quantity.unit or "no unit" for quantity in (first, second))
        raise ProgramError(f"the figures are in different units ({units})")
    scale = min(first.scale, second.scale)
    first, second = (Quantity(q.value * (q.scale // scale), q.unit, scale) for q in (first, second))
    return first, second


def _subtract(later: Quantity, earlier: Quantity) -> Quantity:
    unit = "ppt" if later.unit == "%" else later.unit
    return Quantity(later.value - earlier.value, unit, later.scale)


def _percent_change(later: Quantity, earlier: Quantity) -> Quantity:
    """Between two outflows or losses, a positive result means that it grew."""
    if not earlier.value:
        raise ProgramError("a percentage change from zero is not defined")
    if later.value * earlier.value < 0:
        raise ProgramError("the figure changed sign, so a percentage change has no meaning")
    return Quantity((later.value - earlier.value) * 100 / earlier.value + 0, "%", 1)


_OPERATIONS: dict[str, Callable[[Quantity, Quantity], Quantity]] = {
    "subtract": _subtract,
    "percent_change": _percent_change,
}
