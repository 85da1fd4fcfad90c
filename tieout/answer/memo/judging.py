"""The outcome for an assertion, given what the corpus has for it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from tieout.answer.memo.assertion import Assertion
from tieout.answer.memo.expectation import Expectation, said_direction
from tieout.answer.memo.undated import unmet
from tieout.domain.answer import Citation
from tieout.domain.check import Outcome

_MOVES = {1: "rose", -1: "fell", 0: "did not change"}
_A_SHORTER_PERIOD = re.compile(r"\b(?:quarterly|monthly|weekly|daily)\b", re.I)


class Finding(NamedTuple):
    status: Outcome
    expectation: Expectation | None = None
    reason: str | None = None


def judged(assertion: Assertion, expectations: Sequence[Expectation]) -> Finding:
    comparable = [each for each in expectations if each.is_comparable(assertion)]
    agreeing = [each for each in comparable if each.has_the_digits(assertion)]
    for each in agreeing:
        if not next(_faults(assertion, each), None):
            best = comparable[0]
            is_restated = not best.doubt and not best.has_the_digits(assertion)
            note = f"Also reported: {best.plan.claim.text.rstrip('.')}" if is_restated else None
            return Finding("derived" if each.plan.claim.program else "supported", each, note)
    if agreeing:
        return Finding("contradicted", agreeing[0], next(_faults(assertion, agreeing[0])))
    if sure := [each for each in comparable if not each.doubt or each.is_near(assertion)]:
        return Finding("contradicted", sure[0])
    if not expectations:
        return Finding("not_found")
    first = expectations[0]
    if not comparable and not first.doubt and _is_in_another_currency(assertion, first):
        return Finding("contradicted", first, f"The source is in {first.plan.claim.unit}")
    nearest = first.plan.claim.reason or f"the nearest is: {first.plan.claim.text.rstrip('.')}"
    return Finding("not_found", None, f"No such figure; {nearest}")


def of_its_length(assertion: Assertion, finding: Finding) -> Finding:
    """A year's revenue is no "quarterly revenue"."""
    said = _A_SHORTER_PERIOD.search(assertion.items[-1]) if assertion.items else None
    if (
        not said
        or not finding.expectation
        or said[0].lower() in finding.expectation.plan.claim.text.lower()
    ):
        return finding
    if said[0].lower() == "quarterly" and assertion.period and assertion.period.quarter:
        return finding
    return Finding("not_found", None, f"No {said[0].lower()} figure was found")


def of_its_time(assertion: Assertion, finding: Finding) -> Finding:
    """The third quarter's profit neither supports nor contradicts one "in Q2"."""
    cited = finding.expectation.plan.claim.citations if finding.expectation else ()
    periods = [cell.period for cell in cited if isinstance(cell, Citation) and cell.period]
    if said := unmet(assertion.beside, periods):
        return Finding("not_found", None, f"“{said}” is no clear period; name it with its year")
    return finding


def _is_in_another_currency(assertion: Assertion, expectation: Expectation) -> bool:
    claim = expectation.plan.claim
    in_theirs = replace(assertion, figure=replace(assertion.figure, unit=claim.unit))
    return expectation.has_the_digits(in_theirs)


def _faults(assertion: Assertion, expectation: Expectation) -> Iterator[str]:
    if not expectation.has_the_sign(assertion):
        yield "The sign is wrong"
    said = said_direction(assertion.movement, expectation.item) if assertion.movement else 0
    is_no_plateau = assertion.movement and assertion.movement.is_flat and not expectation.is_flat
    if is_no_plateau or (said and expectation.direction not in (None, said)):
        yield f"The direction is wrong: it {_MOVES[expectation.direction or 0]}"
