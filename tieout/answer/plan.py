"""What a reader hands to the verifier."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Protocol

from tieout.answer.program import run
from tieout.answer.quantity import ProgramError, Quantity
from tieout.domain.answer import Claim, Source, Step
from tieout.domain.evidence import Found


class NoEvidenceError(Exception):
    """The corpus does not hold what is asked for. The message says what is missing.

    It `is_final` where the item was found and something else was not. Then no other reader may
    try, as it could only answer from a neighbour. `item` is what was looked for, if anything was.
    """

    def __init__(self, reason: str, is_final: bool = False, item: str = "") -> None:
        super().__init__(reason)
        self.is_final, self.item = is_final, item


class Demand(Protocol):
    """The company, period and item that a claim has to be about."""

    def faults(self, claim: Claim, found: Found) -> Iterator[str]: ...


@dataclass(frozen=True, slots=True)
class Plan:
    """The verifier may lower the status that its claim is proposed with, and never raises it."""

    claim: Claim
    demand: Demand


@dataclass(frozen=True, slots=True)
class Reading:
    """One reader's whole answer."""

    plans: tuple[Plan, ...]
    confidence: float | None
    alternatives: tuple[Plan, ...] = ()

    @property
    def is_in_doubt(self) -> bool:
        return any(plan.claim.status == "unverified" for plan in self.plans)

    @property
    def sources(self) -> set[Source]:
        return {source for plan in self.plans for source in plan.claim.citations}

    def __add__(self, other: "Reading") -> "Reading":
        known = [c for c in (self.confidence, other.confidence) if c is not None]
        alternatives = self.alternatives + other.alternatives
        return Reading(self.plans + other.plans, min(known, default=None), alternatives)


def looked_up(text: str, source: Source) -> Claim:
    return Claim(text, "verified", source.value, source.unit, source.scale, citations=(source,))


def computed(
    describe: Callable[[Quantity], str], program: Sequence[Step], sources: Sequence[Source]
) -> Claim:
    """Arithmetic that has no meaning is explained, and keeps its citations."""
    cited = tuple(dict.fromkeys(sources))
    try:
        result, steps = run(program, cited)
    except ProgramError as error:
        return Claim(f"No figure: {error}.", "no_answer", citations=cited, reason=str(error))
    return Claim(
        describe(result), "verified", result.value, result.unit, result.scale, steps, cited
    )


def doubted(claim: Claim, doubt: str | None) -> Claim:
    if doubt and claim.status == "verified":
        return replace(claim, status="unverified", reason=doubt)
    return claim
