"""The interpreter of a claim's program, in 28-digit decimals."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from decimal import Context, Decimal, DecimalException, localcontext

from tieout.answer.operations import OPERATIONS
from tieout.answer.quantity import ProgramError, Quantity
from tieout.domain.answer import Source, Step

_CONSTANT = re.compile(r"(-?\d{1,20}(?:\.\d{1,20})?)(?: (days|%))?")
_DASH = re.compile(r"[$€£ ]*[-–—―]{1,3}[% ]*")


def run(program: Sequence[Step], sources: Sequence[Source]) -> tuple[Quantity, tuple[Step, ...]]:
    """The last step's result, and the steps with theirs filled in."""
    known: dict[str, Quantity | Source] = {source.ref: source for source in sources}
    done = []
    for step in program:
        operation = OPERATIONS.get(step.op)
        if operation is None or len(step.inputs) not in operation.inputs:
            raise ProgramError(f"there is no operation {step.op!r} on {len(step.inputs)} inputs")
        if step.name in known or constant(step.name):
            raise ProgramError(f"a step cannot be named {step.name!r}")
        inputs = [_input(name, known) for name in step.inputs]
        try:
            with localcontext(Context(prec=28)):
                result = operation.compute(*inputs)
                known[step.name] = result = replace(result, value=result.value + 0)  # No "-0".
        except DecimalException as error:
            raise ProgramError(f"{step.op} has no result for these figures") from error
        done.append(replace(step, result=result.value))
    return result, tuple(done)


def constant(name: str) -> Quantity | None:
    """What an input such as "2", "365 days" or "21 %" stands for."""
    found = _CONSTANT.fullmatch(name)
    return found and Quantity(Decimal(found[1]), found[2], is_pure=not found[2])


def is_a_dash(source: Source) -> bool:
    """In accounts a dash is nil, but it may also mean that there is no figure."""
    return source.value is None and bool(_DASH.fullmatch(source.text))


def quantity_of(source: Source) -> Quantity:
    if is_a_dash(source):
        return Quantity(Decimal(0), is_pure=True)
    if source.value is None:
        raise ProgramError(f"“{source.text}” ({source.place}) is not a number")
    return Quantity(source.value, source.unit, source.scale)


def _input(name: str, known: Mapping[str, Quantity | Source]) -> Quantity:
    found = known.get(name) or constant(name)
    if found is None:
        raise ProgramError(f"the input {name!r} is neither a cited figure nor a step")
    return found if isinstance(found, Quantity) else quantity_of(found)
