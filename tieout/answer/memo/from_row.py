"""The row whose label a sentence repeats. Only where the scope is one table does that settle it."""

import re
from collections.abc import Iterator
from functools import partial

from tieout.answer.inquiry import Inquiry
from tieout.answer.memo.assertion import Assertion
from tieout.answer.memo.expectation import Expectation, direction_of
from tieout.answer.packs import packs_of
from tieout.answer.plan import Plan, computed, looked_up
from tieout.answer.wording import describe_change, describe_lookup
from tieout.domain.answer import Claim, Step
from tieout.domain.evidence import Evidence
from tieout.text.periods import PeriodParts
from tieout.text.terms import terms


def expectations(assertion: Assertion, inquiry: Inquiry) -> Iterator[Expectation]:
    if assertion.whole or not inquiry.is_on_an_excerpt:
        return
    row, movement = _row(assertion, inquiry), assertion.movement
    label = row[0].cell.row_path[-1] if row else ""
    ends = [_of(period, row) for period in (movement.earlier, movement.later)] if movement else []
    op = (
        "percent_change"
        if assertion.figure.unit == "%" and assertion.role == "change"
        else "subtract"
    )
    change = _change(op, ends[0], ends[1]) if ends and ends[0] and ends[1] else None
    direction = direction_of(change, label) if change else None
    if assertion.role == "change" and change:
        yield Expectation(Plan(change, inquiry.demand), label, None, direction)
    if assertion.role == "level" and (own := _of(assertion.period, row)):
        claim = looked_up(describe_lookup(terms(label), own), own.cell)
        yield Expectation(Plan(claim, inquiry.demand), label, None, direction, not movement)


def _row(assertion: Assertion, inquiry: Inquiry) -> list[Evidence]:
    """Of the labels that hold all of the item's words, the longest, if only one row has it."""
    sentence, item = assertion.sentence.casefold(), terms("".join(assertion.items[-1:]))
    named = [
        pack.evidence(cell)
        for pack in packs_of(inquiry, 1)
        for cell in (pack.table.cells if pack.table else ())
        if (label := "".join(cell.row_path[-1:]).casefold())
        and frozenset() < terms(label) >= item
        and re.search(rf"(?<!\w){re.escape(label)}(?!\w)", sentence)
    ]
    longest = max((len(each.cell.row_path[-1]) for each in named), default=0)
    row = [each for each in named if len(each.cell.row_path[-1]) == longest]
    return row if len({each.cell.row for each in row}) == 1 else []


def _of(period: PeriodParts | None, row: list[Evidence]) -> Evidence | None:
    if period is None or period != PeriodParts(period.years):
        return None
    dated = ((each, each.cell.period) for each in row if each.cell.value is not None)
    own = [
        e for e, when in dated if when and when.fiscal_year in period.years and not when.is_interim
    ]
    return own[0] if len(own) == 1 else None


def _change(op: str, earlier: Evidence, later: Evidence) -> Claim:
    describe = partial(describe_change, terms(later.cell.row_label), earlier, later)
    program = [Step(op, (later.cell.id, earlier.cell.id), "change")]
    return computed(describe, program, [earlier.cell, later.cell])
