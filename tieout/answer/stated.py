"""Answers with a figure that no table has, where a sentence states it of the item asked for."""

from dataclasses import replace
from decimal import Decimal

from tieout.answer.inquiry import Inquiry
from tieout.answer.lines.item import is_in_the_unit_asked
from tieout.answer.lines.question import NotUnderstoodError, interpret
from tieout.answer.memo import from_prose
from tieout.answer.memo.assertion import Assertion
from tieout.answer.plan import NoEvidenceError, Reading, doubted
from tieout.retrievers.scoping import reports_until
from tieout.text.numbers import Figure

_ALONE, _AMONG_OTHERS = 0.9, 0.5


def read(inquiry: Inquiry) -> Reading:
    try:
        (request, *more), *_ = interpret(inquiry.subject, (), inquiry.default_period)
    except NotUnderstoodError as error:
        raise NoEvidenceError(str(error)) from error
    if more or request.operation != "lookup":
        raise NoEvidenceError("It asks for more than one figure")
    period = next(iter(request.periods), None)
    asked = Assertion(0, 0, "", Figure(Decimal(0), None, None), (request.item,), None, period)
    found = [
        each.plan
        for each in from_prose.expectations(asked, inquiry)
        if is_in_the_unit_asked(request, each.plan.claim.unit)
    ]
    if not found:
        raise NoEvidenceError("No sentence states it")
    documents = {document.name: document for document in inquiry.relevant.values()}
    sources = [documents[plan.claim.citations[0].document] for plan in found]
    latest = max(sources, key=reports_until)
    best, *rivals = (plan for plan, own in zip(found, sources, strict=True) if own is latest)
    doubt = inquiry.doubt_about(latest)
    if (
        not period
        and reports_until(latest) < max(map(reports_until, documents.values()))
        and latest.profile.period
    ):
        doubt = "a later report may have a newer figure"
    if any(rival.claim.value != best.claim.value for rival in rivals):
        doubt = "other sentences match as well and give other values"
    plan = replace(best, claim=doubted(best.claim, doubt))
    return Reading((plan,), _AMONG_OTHERS if doubt else _ALONE)
