"""What the corpus has for an assertion, and whether the assertion is that."""

import re
from dataclasses import dataclass
from decimal import Decimal

from tieout.answer.memo.assertion import Assertion, Movement
from tieout.answer.plan import Plan
from tieout.answer.quantity import Quantity
from tieout.answer.rounding import agrees, readings, step_of
from tieout.answer.visibility import cites_unprinted
from tieout.domain.answer import Citation, Claim

_NEAR = Decimal("0.15")
_OF_A_GAIN = re.compile(r"income|profit|earning|gain|margin|ebit|\beps\b|return|equity|cash", re.I)
_OF_A_BURDEN = re.compile(
    r"loss|deficit|expense|cost|tax(?<!before tax)(?<!pre-tax)(?<!pretax)(?<!after tax)"
    r"|used|outflow|negative|debt|paid|dividend|purchase|payment",
    re.I,
)


@dataclass(frozen=True, slots=True)
class Expectation:
    """With a `doubt` about its item it can support a figure, but contradict only a near miss."""

    plan: Plan
    item: str
    doubt: str | None = None
    direction: int | None = None
    is_flat: bool = True

    @property
    def quantity(self) -> Quantity | None:
        claim = self.plan.claim
        is_pure = bool(claim.program) and claim.unit is None and claim.scale == 1
        return (
            None if claim.value is None else Quantity(claim.value, claim.unit, claim.scale, is_pure)
        )

    def is_comparable(self, assertion: Assertion) -> bool:
        return self.quantity is not None and bool(readings(assertion.figure, self.quantity))

    def has_the_digits(self, assertion: Assertion) -> bool:
        return self.quantity is not None and agrees(
            assertion.figure, self.quantity, assertion.hedge
        )

    def misses_by(self, assertion: Assertion) -> Decimal:
        """In steps of the figure's last written digit."""
        written = assertion.figure
        values = readings(written, self.quantity) if self.quantity else []
        gaps = (abs(abs(value) - abs(written.value)) / step_of(written.value) for value in values)
        return min(gaps, default=Decimal("Infinity"))

    def is_near(self, assertion: Assertion) -> bool:
        written = abs(assertion.figure.value)
        return self.misses_by(assertion) * step_of(written) <= written * _NEAR

    def has_the_sign(self, assertion: Assertion) -> bool:
        """Reports print costs with either sign, but a loss is no profit."""
        value, written = self.plan.claim.value or 0, assertion.figure.value
        if assertion.role != "level":
            return True
        printed = " ".join(
            s.row_label if isinstance(s, Citation) else self.plan.claim.text
            for s in self.plan.claim.citations
        )
        if value > 0 and _is_a_shortfall(assertion.items[-1] if assertion.items else ""):
            return _is_a_shortfall(printed) or not _OF_A_GAIN.search(printed)
        if value * written >= 0:
            return True
        return not is_a_gain(self.item)


def _is_a_shortfall(label: str) -> bool:
    """As against "profit (loss)" or "provided by (used in)", whose sign says which it is."""
    is_either = re.search(r"profit|income(?! tax)|earning|gain|provided", label, re.I)
    return bool(re.search(r"\b(?:loss|deficit|outflow)\b", label, re.I)) and not is_either


def is_a_gain(item: str) -> bool:
    return bool(_OF_A_GAIN.search(item)) and not _OF_A_BURDEN.search(item)


def direction_of(change: Claim, item: str) -> int | None:
    """A cost of -120 after one of -100 rose. An income of -120 after one of -100 fell."""
    if not change.program or change.status == "no_answer" or cites_unprinted(change):
        return None
    known = {step.name: step.result for step in change.program}
    known |= {source.ref: source.value for source in change.citations}
    later, earlier = (known.get(name) or 0 for name in change.program[-1].inputs[:2])
    moved = (change.value or 0) * (-1 if change.program[-1].op != "subtract" and earlier < 0 else 1)
    is_turned = later <= 0 and earlier <= 0 and not is_a_gain(item)
    return ((moved > 0) - (moved < 0)) * (-1 if is_turned else 1)


def said_direction(movement: Movement, item: str) -> int:
    is_turned = movement.is_a_judgement and _OF_A_BURDEN.search(item)
    return -movement.direction if is_turned else movement.direction
