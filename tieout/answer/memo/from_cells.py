"""What the tables have for an assertion, found as `ask` finds it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal

from tieout.answer.formulas import reader as formulas
from tieout.answer.formulas.definitions import Definitions
from tieout.answer.formulas.grammar import FormulaError, phrase
from tieout.answer.formulas.question import Wanted
from tieout.answer.formulas.tree import call
from tieout.answer.inquiry import Inquiry
from tieout.answer.lines import reader as lines
from tieout.answer.lines.choosing import choose
from tieout.answer.lines.phrasing import item_of
from tieout.answer.lines.request import Operation, Request
from tieout.answer.memo.assertion import Assertion
from tieout.answer.memo.expectation import Expectation, direction_of
from tieout.answer.plan import NoEvidenceError
from tieout.answer.visibility import cites_unprinted
from tieout.text.dating import located_periods
from tieout.text.periods import PeriodParts
from tieout.text.statements import statement_named

_FLAT = 50  # A move of up to one part in this many may be called flat.
_OVER_ALL = {"difference": "subtract", "percent_change": "percent_change"}


def expectations(assertion: Assertion, item: str, inquiry: Inquiry) -> list[Expectation]:
    """The best first. The others are as well labelled, such as a figure before its restatement."""
    found: list[Expectation] = []
    errors = []
    for operation in _operations(assertion):
        try:
            found += _of(operation, assertion, item, inquiry)
        except NoEvidenceError as error:
            errors.append(error)
    if not found:
        raise errors[0]
    if assertion.role == "level" and assertion.movement:
        with suppress(NoEvidenceError):
            moved = _of("difference", assertion, item, inquiry)[0]
            change, level = (abs(e.plan.claim.value or Decimal(0)) for e in (moved, found[0]))
            is_flat = change * _FLAT <= level or cites_unprinted(moved.plan.claim)
            found = [replace(each, direction=moved.direction, is_flat=is_flat) for each in found]
    return found


def _operations(assertion: Assertion) -> list[Operation]:
    if assertion.role != "change":
        return ["lookup"]
    # "The margin rose 2%" is said of two points as well.
    return ["percent_change", "difference"] if assertion.figure.unit == "%" else ["difference"]


def _of(
    operation: Operation, assertion: Assertion, item: str, inquiry: Inquiry
) -> list[Expectation]:
    periods = _periods(operation, assertion)
    printed: list[Expectation] = []
    failure = None
    if not assertion.whole and assertion.role in ("level", "change"):
        try:
            printed = list(_printed(operation, assertion, item, periods, inquiry))
        except NoEvidenceError as error:
            failure = error
    is_settled = printed and not printed[0].doubt and printed[0].is_comparable(assertion)
    if not is_settled or not printed[0].has_the_digits(assertion):
        try:
            worked_out = _worked_out(operation, assertion, item, periods, inquiry)
        except (NoEvidenceError, FormulaError) as error:
            if not printed:
                raise failure or NoEvidenceError(str(error)) from error
        else:
            printed = [*printed, worked_out] if is_settled else [worked_out, *printed]
    if operation == "lookup" and assertion.role != "cagr":
        return printed
    return [replace(each, direction=direction_of(each.plan.claim, item)) for each in printed]


def _periods(operation: Operation, assertion: Assertion) -> tuple[PeriodParts, ...]:
    movement = assertion.movement
    if movement and (operation != "lookup" or assertion.role != "level"):
        return tuple(filter(None, [movement.earlier, movement.later]))
    return tuple(filter(None, [assertion.period]))


def _printed(
    operation: Operation,
    assertion: Assertion,
    item: str,
    periods: tuple[PeriodParts, ...],
    inquiry: Inquiry,
) -> Iterator[Expectation]:
    statement, rest = statement_named(item)
    request = Request(operation, item_of(rest), assertion.company, periods, statement)
    if not request.words:
        raise NoEvidenceError("The sentence does not say what it is a figure of")
    findings = inquiry.finder.findings(request)
    # A fee on a product sheet is of no period, whichever one the memo spoke of before.
    cited = [candidate.evidence for candidate in findings.candidates]
    is_undated = not any(each.cell.period or each.document.profile.period for each in cited)
    if cited and is_undated and not located_periods(assertion.sentence):
        request = replace(request, periods=())
    try:
        chosen = choose(request, findings, list)
    except NoEvidenceError as error:
        raise lines.looked_for(request, error) from error
    best = chosen.choices[0][0].fit
    for choice in chosen.choices:
        if choice[0].fit == best or chosen.doubt:
            yield Expectation(lines.plan_of(chosen.request, choice), item, chosen.doubt)


def _worked_out(
    operation: Operation,
    assertion: Assertion,
    item: str,
    periods: tuple[PeriodParts, ...],
    inquiry: Inquiry,
) -> Expectation:
    tree = phrase(item)
    if assertion.whole:
        tree = call("divide", tree, phrase(assertion.whole))
        tree = call("percent", tree) if assertion.figure.unit == "%" else tree
    over_all = assertion.role if assertion.role in ("cagr", "average") else _OVER_ALL.get(operation)
    if over_all == "average" and len(periods) == 2:
        first, last = periods
        periods = tuple(replace(last, years=(y,)) for y in range(first.years[0], last.years[0] + 1))
    wanted = Wanted(tree, Definitions(), periods, over_all)
    (plan, *_) = formulas.worked_out(wanted, [assertion.company], inquiry).plans
    claim = plan.claim
    if claim.status != "unverified":
        return Expectation(plan, item)
    undoubted = replace(claim, status="verified", reason=None)
    return Expectation(replace(plan, claim=undoubted), item, claim.reason)
