"""A question's way to its answer: interpret, find candidates, propose, verify."""

import uuid
from collections.abc import Sequence
from dataclasses import replace

from tieout.answer.candidates import find
from tieout.answer.question import NotUnderstoodError, interpret
from tieout.answer.reader import NoEvidenceError, Proposal, propose
from tieout.answer.request import Request
from tieout.answer.verifier import verify
from tieout.domain.answer import Answer, Claim
from tieout.domain.inventory import StoredDocument
from tieout.domain.search import Hit
from tieout.graph.store import Store
from tieout.text.periods import PeriodParts
from tieout.text.units import BARE_DOLLAR

_LONGEST_ITEM_SHOWN = 80


def answer_question(
    question: str,
    store: Store,
    documents: Sequence[StoredDocument],
    hits: Sequence[Hit],
    default_period: PeriodParts | None = None,
) -> Answer:
    """Answer from these documents alone."""
    answer = Answer(f"answer:{uuid.uuid4().hex}", question, "no_answer")
    companies = [document.profile.company for document in documents if document.profile.company]
    retrieved = store.tables_under([hit.id for hit in hits])
    try:
        readings = interpret(question, companies, default_period)
    except NotUnderstoodError as error:
        return replace(answer, reason=f"The question cannot be answered from cells: {error}")
    for requests in readings:
        proposals = []
        try:
            for request in requests:
                proposals.append(propose(request, find(store, request, documents), retrieved))
        except NoEvidenceError as error:
            answer = replace(answer, reason=f"Looked for {_summary(request)}, but {error}")
        else:
            return _verified(answer, store, proposals)
    return answer


def _verified(answer: Answer, store: Store, proposals: Sequence[Proposal]) -> Answer:
    chosen = [(proposal.request, proposal.plan) for proposal in proposals]
    others = [(proposal.request, plan) for proposal in proposals for plan in proposal.alternatives]
    checked = verify(store, chosen + others)
    claims = tuple(map(_with_doubt, checked, proposals))
    alternatives = tuple(claim for claim in checked[len(chosen) :] if claim.status == "verified")
    statuses = {claim.status for claim in claims}
    status = statuses.pop() if len(statuses) == 1 else "unverified"
    confidence = 0.0 if status == "no_answer" else min(p.confidence for p in proposals)
    reason = next((claim.reason for claim in claims if claim.reason), None)
    return Answer(answer.id, answer.question, status, confidence, reason, claims, alternatives)


def _with_doubt(claim: Claim, proposal: Proposal) -> Claim:
    if claim.status == "verified" and proposal.doubt:
        return replace(claim, status="unverified", reason=proposal.doubt)
    return claim


def _summary(request: Request) -> str:
    item = request.item[:_LONGEST_ITEM_SHOWN] + "…" * (len(request.item) > _LONGEST_ITEM_SHOWN)
    years = " and ".join(str(period.years[0]) for period in request.periods)
    whose = f" of {request.company}" if request.company else ""
    details = (
        f" in {detail}"
        for detail in (years, (request.currency or "").replace(BARE_DOLLAR, "dollars"))
        if detail
    )
    where = f" in the {request.statement} statement" if request.statement else ""
    return f"“{item}”{whose}{''.join(details)}{where}"
