"""A question's way to its answer: a reader proposes, the verifier judges, and thresholds apply."""

import uuid
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from tieout.answer import local
from tieout.answer.inquiry import Inquiry
from tieout.answer.instructions import unheeded
from tieout.answer.plan import NoEvidenceError, Reading, doubted
from tieout.answer.qualifiers import unasked
from tieout.answer.verifier import verify
from tieout.answer.visibility import cites_unprinted
from tieout.domain.answer import MIN_CONFIDENCE, VERIFIED_CONFIDENCE, Answer, Claim, Verdict
from tieout.domain.errors import InputError

_NEAREST_SHOWN = 3


@dataclass(frozen=True, slots=True)
class Reader:
    name: str
    read: Callable[[Inquiry], Reading]


@dataclass(frozen=True, slots=True)
class Thresholds:
    """Below `least` there is no answer, and below `verified` it is unverified."""

    least: float = MIN_CONFIDENCE
    verified: float = VERIFIED_CONFIDENCE

    def __post_init__(self) -> None:
        for name, value in (("min", self.least), ("verified", self.verified)):
            if not 0 <= value <= 1:
                raise InputError(f"the {name} confidence must be from 0 to 1, not {value}")


def answer_question(inquiry: Inquiry, reader: Reader, thresholds: Thresholds) -> Answer:
    """From what the documents show. Only if that has no answer is the rest read, and by no LLM."""
    answer = _answered(inquiry, reader, thresholds)
    if answer.status == "no_answer" and not answer.claims and inquiry.visibility.has_withheld:
        unseen = _answered(inquiry.with_unprinted(), Reader("local", local.read), thresholds)
        if any(map(cites_unprinted, unseen.claims)):
            return unseen
    return answer


def _answered(inquiry: Inquiry, reader: Reader, thresholds: Thresholds) -> Answer:
    answer = Answer(f"answer:{uuid.uuid4().hex}", inquiry.question, "no_answer", reader=reader.name)
    try:
        reading = reader.read(inquiry)
        confidence = reading.confidence
        if confidence is not None and confidence < thresholds.least:
            raise NoEvidenceError(f"The best reading has a confidence of only {confidence:.2f}")
    except NoEvidenceError as error:
        return replace(answer, reason=str(error), nearest=tuple(inquiry.hits[:_NEAREST_SHOWN]))
    checked = verify(inquiry.store, reading.plans + reading.alternatives)
    claims, others = checked[: len(reading.plans)], checked[len(reading.plans) :]
    if confidence is not None and confidence < thresholds.verified:
        claims = [doubted(c, f"the reader's confidence is only {confidence:.2f}") for c in claims]
    claims = [doubted(c, inquiry.calendar_doubt()) if c.value is not None else c for c in claims]
    claims = [doubted(claim, unheeded(inquiry.subject, claim)) for claim in claims]
    claims = [doubted(c, unasked(inquiry.question, c, inquiry.documents)) for c in claims]
    status = _status_of(claims)
    return replace(
        answer,
        status=status,
        confidence=0.0 if status == "no_answer" else confidence,
        reason=next((claim.reason for claim in claims if claim.reason), None),
        claims=tuple(claims),
        alternatives=tuple(claim for claim in others if claim.status == "verified"),
    )


def _status_of(claims: Sequence[Claim]) -> Verdict:
    statuses = {claim.status for claim in claims}
    return statuses.pop() if len(statuses) == 1 else "unverified"
