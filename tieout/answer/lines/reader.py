"""Answers a lookup or a change whose every word the labels of a cell account for."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial, reduce
from operator import add

from tieout.answer.formulas.tree import period_name
from tieout.answer.inquiry import Inquiry
from tieout.answer.lines.choosing import Choice, Chosen, choose
from tieout.answer.lines.demand import LineDemand
from tieout.answer.lines.question import NotUnderstoodError, interpret
from tieout.answer.lines.request import Request
from tieout.answer.plan import NoEvidenceError, Plan, Reading, computed, doubted, looked_up
from tieout.answer.wording import describe_change, describe_lookup
from tieout.domain.answer import Step
from tieout.text.periods import PeriodParts
from tieout.text.units import BARE_DOLLAR

_LONGEST_ITEM_SHOWN = 80


def read(inquiry: Inquiry) -> Reading:
    try:
        readings = interpret(inquiry.question, inquiry.known_companies, inquiry.default_period)
    except NotUnderstoodError as error:
        reason = f"The question cannot be answered from cells: {error}"
        raise NoEvidenceError(reason, error.is_final) from error
    inquiry.finder.fetch([request for requests in readings for request in requests])
    *literal, last = readings
    for requests in literal:
        try:
            return _all(requests, inquiry)
        except NoEvidenceError:
            continue
    return _all(last, inquiry)


def _all(requests: Sequence[Request], inquiry: Inquiry) -> Reading:
    return reduce(add, (_one(request, inquiry) for request in requests))


def _one(request: Request, inquiry: Inquiry) -> Reading:
    try:
        chosen = choose(request, inquiry.finder.findings(request), lambda: inquiry.retrieved[0])
    except NoEvidenceError as error:
        raise looked_for(request, error) from error
    return reading_of(chosen)


def reading_of(chosen: Chosen) -> Reading:
    best, *others = (plan_of(chosen.request, choice) for choice in chosen.choices)
    best = replace(best, claim=doubted(best.claim, chosen.doubt))
    return Reading((best,), chosen.confidence, tuple(others))


def plan_of(request: Request, choice: Choice) -> Plan:
    cited = [candidate.evidence for candidate in choice]
    if request.operation == "lookup":
        claim = looked_up(describe_lookup(request.terms, cited[0]), cited[0].cell)
        return Plan(claim, LineDemand((request,)))
    earlier, later = cited
    op = "subtract" if request.operation == "difference" else "percent_change"
    program = (Step(op, (later.cell.id, earlier.cell.id), "change"),)
    describe = partial(describe_change, request.terms, earlier, later)
    each = tuple(replace(request, periods=(period,)) for period in request.periods)
    return Plan(computed(describe, program, [earlier.cell, later.cell]), LineDemand(each, program))


def looked_for(request: Request, error: NoEvidenceError) -> NoEvidenceError:
    item = request.item[:_LONGEST_ITEM_SHOWN] + "…" * (len(request.item) > _LONGEST_ITEM_SHOWN)
    years = " and ".join(_named(period) for period in request.periods)
    whose = f" of {request.company}" if request.company else ""
    currency = (request.currency or "").replace(BARE_DOLLAR, "dollars")
    details = "".join(f" in {detail}" for detail in (years, currency) if detail)
    where = f" in the {request.statement} statement" if request.statement else ""
    return NoEvidenceError(
        f"Looked for “{item}”{whose}{details}{where}, but {error}", error.is_final, request.item
    )


def _named(period: PeriodParts) -> str:
    return str(period.years[0]) if period == PeriodParts(period.years) else period_name(period)
