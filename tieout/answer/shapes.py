"""The shapes of arithmetic that a question may ask for, each as a program over its figures."""

from collections.abc import Sequence
from itertools import count

from tieout.domain.answer import Step

# Those that are one operation of the interpreter, by its name.
_PLAIN = {
    "difference": "subtract",
    "percent_change": "percent_change",
    "share": "share",
    "ratio": "divide",
    "index": "index",
    "product": "multiply",
    "sum": "add",
    "average": "average",
    "weighted_average": "weighted_average",
    "max": "max",
    "min": "min",
    "nth_largest": "nth_largest",
    "nth_smallest": "nth_smallest",
    "count_above": "count_above",
    "count_below": "count_below",
}
# These pick figures out, and compute nothing.
SELECTIONS = ("lookup", "lookups", "above", "below", "top", "bottom")
_COMPOUND = ("share_of_sum", "sum_as_share", "difference_of_averages", "difference_of_ratios")
SHAPES = (*SELECTIONS, *_PLAIN, *_COMPOUND)


class Steps:
    """A program being written. Each step is named for its place, and none is written twice."""

    def __init__(self) -> None:
        self._names: dict[tuple[str, tuple[str, ...]], str] = {}
        self._numbers = count(1)

    def add(self, op: str, *inputs: str) -> str:
        if (op, inputs) not in self._names:
            self._names[op, inputs] = f"step{next(self._numbers)}"
        return self._names[op, inputs]

    def program(self) -> tuple[Step, ...]:
        return tuple(Step(op, inputs, name) for (op, inputs), name in self._names.items())


def program_of(
    shape: str, refs: Sequence[str], constant: str | None, unsigned: Sequence[str] = ()
) -> tuple[Step, ...]:
    """`unsigned` are the figures whose minus signs only mark a deduction."""
    steps = Steps()
    inputs = [steps.add("abs", ref) if ref in unsigned else ref for ref in refs]
    if shape in _PLAIN:
        steps.add(_PLAIN[shape], *filter(None, [constant]), *inputs)
    elif shape == "share_of_sum":
        steps.add("share", inputs[0], steps.add("add", *inputs))
    elif shape == "sum_as_share":
        steps.add("share", steps.add("add", *inputs[:-1]), inputs[-1])
    else:
        inner = "average" if shape == "difference_of_averages" else "divide"
        steps.add("subtract", steps.add(inner, *inputs[:2]), steps.add(inner, *inputs[2:]))
    return steps.program()
