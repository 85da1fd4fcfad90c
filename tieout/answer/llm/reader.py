"""ARQA's set-ups: a single pass, a pass that knows the family, and planner, solver and verifier."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import TypeVar

from pydantic import BaseModel

from tieout.answer import local
from tieout.answer.inquiry import Inquiry
from tieout.answer.llm.demand import ModelDemand
from tieout.answer.llm.exhibits import Exhibits, exhibits_of
from tieout.answer.llm.replies import Classified, Outline, Proposal, ReasonedProposal, Review
from tieout.answer.llm.resolving import resolved
from tieout.answer.plan import NoEvidenceError, Plan, Reading, doubted
from tieout.answer.verifier import verify
from tieout.domain.answer import Citation, Claim
from tieout.domain.errors import ModelError
from tieout.models.llm import Llm, NoReplyError, Prompts, Request

Reply = TypeVar("Reply", bound=BaseModel)

_REPLY_TOKENS, _SHORT_REPLY_TOKENS = 600, 200
# The outline, the first answer and its faults have to fit beside the evidence.
_SPARE_TOKENS = 700
_MOST_EVIDENCE_TOKENS = 8000


@dataclass(frozen=True, slots=True)
class _Attempt:
    reply: Proposal | ReasonedProposal
    plans: tuple[Plan, ...]
    faults: tuple[str, ...]

    @property
    def merit(self) -> tuple[bool, int]:
        return bool(self.plans), -len(self.faults)


@dataclass(frozen=True, slots=True)
class LlmReader:
    llm: Llm
    prompts: Prompts
    setup: str
    few_shot: bool

    def read(self, inquiry: Inquiry) -> Reading:
        settled = _settled(inquiry)
        exhibits = self._exhibits(inquiry, settled)
        data = f"{exhibits.text}\n\nQuestion: {inquiry.question}"
        family, outline = self._prepared(inquiry.question, data)
        return self._solved(family, data + outline, inquiry, exhibits, settled)

    def read_exhibits(self, inquiry: Inquiry, exhibits: Exhibits, family: str) -> Reading:
        """For a caller that has chosen the evidence and knows the family."""
        data = f"{exhibits.text}\n\nQuestion: {inquiry.question}"
        return self._solved(family, data, inquiry, exhibits, _settled(inquiry))

    def room(self, question: str) -> int:
        """The tokens that are left for evidence."""
        return self.llm.room(self._solving("insight", question, True)) - _SPARE_TOKENS

    def _solved(
        self,
        family: str | None,
        data: str,
        inquiry: Inquiry,
        exhibits: Exhibits,
        settled: Sequence[Claim],
    ) -> Reading:
        best = self._attempt(family, data, inquiry, exhibits, settled)
        if best.faults:
            faults = "\n".join(best.faults)
            again = f"{data}\n\nYour answer: {best.reply.model_dump_json()}\nFaults:\n{faults}"
            with suppress(NoEvidenceError):
                repaired = self._attempt(family, again, inquiry, exhibits, settled, True)
                best = max(repaired, best, key=lambda attempt: attempt.merit)
        if not best.plans:
            raise NoEvidenceError("The model found no answer in the evidence")
        return Reading(best.plans, None)

    def _exhibits(self, inquiry: Inquiry, settled: Sequence[Claim]) -> Exhibits:
        room = self.room(inquiry.question)
        cells = (c for claim in settled for c in claim.citations if isinstance(c, Citation))
        tables = list(dict.fromkeys(cell.id.rpartition(":")[0] for cell in cells))
        exhibits = exhibits_of(inquiry, min(room, _MOST_EVIDENCE_TOKENS), tables)
        if not exhibits.parts and any(inquiry.retrieved):
            raise ModelError(
                f"the window of {self.llm.model} leaves no room for evidence; raise it, and "
                "TIEOUT_LLM_WINDOW with it"
            )
        if not exhibits.parts:
            raise NoEvidenceError("The search found nothing on it")
        return exhibits

    def _prepared(self, question: str, data: str) -> tuple[str | None, str]:
        """The question's family and an outline, as far as the set-up asks for them."""
        with suppress(NoEvidenceError):
            if self.setup == "typed":
                return self._briefly("answer-family", question, Classified).family, ""
            if self.setup == "planner":
                outline = self._briefly("answer-outline", data, Outline)
                return outline.family, "\n\nOutline:\n" + "\n".join(outline.steps)
        return None, ""

    def _attempt(
        self,
        family: str | None,
        data: str,
        inquiry: Inquiry,
        exhibits: Exhibits,
        settled: Sequence[Claim],
        is_a_repair: bool = False,
    ) -> _Attempt:
        reply = self._reply(self._solving(family, data, is_a_repair))
        demand = ModelDemand(inquiry, settled, len(reply.claims) == 1)
        plans = [
            Plan(claim, demand)
            for claim in dict.fromkeys(resolved(c, exhibits) for c in reply.claims)
        ]
        claims = verify(inquiry.store, plans)
        if self.setup == "planner" and any(claim.status == "verified" for claim in claims):
            objection = self._objection(inquiry.question, claims)
            plans = [replace(plan, claim=doubted(plan.claim, objection)) for plan in plans]
            claims = [doubted(claim, objection) for claim in claims]
        faults = (
            f"Claim {n}: {c.reason}." for n, c in enumerate(claims, 1) if c.status == "unverified"
        )
        return _Attempt(reply, tuple(plans), tuple(faults))

    def _objection(self, question: str, claims: Sequence[Claim]) -> str | None:
        """The model's review can only take a status away."""
        lines = [f"Question: {question}"]
        for claim in claims:
            lines += [
                f"Claim: {claim.text}",
                *(f"Source: {s.place}: {s.text}" for s in claim.citations),
            ]
        with suppress(NoEvidenceError):
            review = self._briefly("answer-review", "\n".join(lines), Review)
            if not review.answers_the_question:
                return f"the model's own review objects: {review.objection.rstrip('.')}"
        return None

    def _solving(
        self, family: str | None, data: str, is_a_repair: bool
    ) -> Request[Proposal | ReasonedProposal]:
        names = [
            family and f"answer-{family}",
            "answer-examples" * self.few_shot,
            "answer-repair" * is_a_repair,
        ]
        messages = self.prompts.messages("answer", data, *filter(None, names))
        return Request(messages, ReasonedProposal if self.few_shot else Proposal, _REPLY_TOKENS)

    def _briefly(self, prompt: str, data: str, shape: type[Reply]) -> Reply:
        return self._reply(Request(self.prompts.messages(prompt, data), shape, _SHORT_REPLY_TOKENS))

    def _reply(self, request: Request[Reply]) -> Reply:
        (reply,) = self.llm.each([request])
        if isinstance(reply, NoReplyError):
            raise NoEvidenceError(f"The model gave no usable reply: {reply}")
        return reply


def _settled(inquiry: Inquiry) -> list[Claim]:
    try:
        reading = local.by_labels(inquiry)
    except NoEvidenceError:
        return []
    claims = [plan.claim for plan in reading.plans]
    return claims if all(claim.status == "verified" for claim in claims) else []
