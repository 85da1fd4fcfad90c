"""The one verifier. It trusts nothing of a plan but its ids: the rest it reads and works out."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tieout.answer.item import item_fit
from tieout.answer.program import ProgramError, Quantity, run
from tieout.answer.request import Request
from tieout.answer.subject import is_of_company, is_of_period
from tieout.answer.wording import describe_change, describe_lookup
from tieout.domain.answer import MARK_WARNINGS, NO_SCALE, Claim, Step, Verdict
from tieout.domain.document import VALUE_IN_DOUBT
from tieout.domain.evidence import Evidence, Plan
from tieout.graph.store import Store


def program_for(request: Request, cell_ids: Sequence[str]) -> tuple[Step, ...]:
    """The steps that answer a request from its cells, given earliest period first."""
    if request.operation == "lookup":
        return ()
    op = "subtract" if request.operation == "difference" else "percent_change"
    return (Step(op, tuple(reversed(cell_ids)), "change"),)


def verify(store: Store, proposals: Sequence[tuple[Request, Plan]]) -> list[Claim]:
    """One claim a plan, from one walk of the graph."""
    found = store.evidence([cell_id for _, plan in proposals for cell_id in plan.cell_ids])
    return [_claim(request, plan, found) for request, plan in proposals]


def _claim(request: Request, plan: Plan, found: dict[str, Evidence]) -> Claim:
    if absent := [cell_id for cell_id in plan.cell_ids if cell_id not in found]:
        return _without_value(f"the cited cell {absent[0]} is not in the corpus", "unverified")
    cited = [found[cell_id] for cell_id in plan.cell_ids]
    if len(cited) != (1 if request.operation == "lookup" else 2):
        return _without_value(
            f"a {request.operation} cannot rest on {len(cited)} cells", "unverified"
        )
    try:
        claim = _computed(request, plan, cited) if len(cited) > 1 else _looked_up(request, cited[0])
    except ProgramError as error:
        claim = _without_value(str(error), "no_answer")
    claim = replace(claim, citations=tuple(evidence.cell for evidence in cited))
    fault = claim.status == "verified" and next(_faults(request, plan, cited, claim), None)
    return replace(claim, status="unverified", reason=fault) if fault else claim


def _looked_up(request: Request, evidence: Evidence) -> Claim:
    cell = evidence.cell
    return Claim(describe_lookup(request, evidence), "verified", cell.value, cell.unit, cell.scale)


def _computed(request: Request, plan: Plan, cited: Sequence[Evidence]) -> Claim:
    figures = {}
    for cell in (evidence.cell for evidence in cited):
        if cell.value is None:
            raise ProgramError(
                f"the cell for {cell.column_label} holds “{cell.text}”, not a number"
            )
        figures[cell.id] = Quantity(cell.value, cell.unit, cell.scale)
    if not plan.program:
        raise ProgramError("the plan has no arithmetic")
    result, steps = run(plan.program, figures)
    text = describe_change(request, cited, result)
    return Claim(text, "verified", result.value, result.unit, result.scale, steps)


def _faults(request: Request, plan: Plan, cited: Sequence[Evidence], claim: Claim) -> Iterator[str]:
    for evidence in cited:
        if not is_of_company(request, evidence.document):
            yield f"{evidence.document.name} is not a report of {request.company}"
        if NO_SCALE in evidence.cell.warnings:
            yield NO_SCALE
        yield from (MARK_WARNINGS[mark] for mark in evidence.cell.marks if mark in VALUE_IN_DOUBT)
        if item_fit(request, evidence) is None:
            yield f"the row “{evidence.cell.row_label}” is not the item asked for"
    for period, evidence in zip(request.periods, cited, strict=False):
        if not is_of_period(period, request, evidence):
            yield f"the column “{evidence.cell.column_label}” is not the period asked for"
    expected = program_for(request, plan.cell_ids)
    if [(s.op, s.inputs) for s in plan.program] != [(s.op, s.inputs) for s in expected]:
        yield "the arithmetic is not what the question asks for"
    stated = zip(plan.program, claim.program, strict=False)
    if plan.value not in (None, claim.value) or any(
        s.result not in (None, r.result) for s, r in stated
    ):
        yield "the stated result differs from the recomputed one"


def _without_value(reason: str, status: Verdict) -> Claim:
    return Claim(f"No figure: {reason}.", status, reason=reason)
