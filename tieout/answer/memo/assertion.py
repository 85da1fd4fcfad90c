"""What one figure of a text is said to be."""

from dataclasses import dataclass
from typing import Literal

from tieout.answer.rounding import Hedge
from tieout.text.numbers import Figure
from tieout.text.periods import PeriodParts

Role = Literal["level", "change", "cagr", "average"]


@dataclass(frozen=True, slots=True)
class Movement:
    """`direction` is 1, -1, or 0 if it is not said. An improvement in a cost is a fall."""

    direction: int
    earlier: PeriodParts | None
    later: PeriodParts | None
    is_a_judgement: bool = False
    is_flat: bool = False


@dataclass(frozen=True, slots=True)
class Assertion:
    """`items` are the ways to read what it is a figure of, the fullest first.

    `whole` is what it is a share or a multiple of. A `movement` goes with a change, and with a
    level that something "rose to". `beside` has the words around it, less the dated periods.
    """

    start: int
    end: int
    sentence: str
    figure: Figure
    items: tuple[str, ...]
    company: str | None = None
    period: PeriodParts | None = None
    role: Role = "level"
    movement: Movement | None = None
    whole: str | None = None
    hedge: Hedge | None = None
    beside: str = ""
