"""Pairs a change with its cause, if that is of the same item, period and direction."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import takewhile

from tieout.answer.inquiry import Inquiry
from tieout.answer.insight.causes import Explanation, explanations
from tieout.answer.insight.question import Puzzle
from tieout.answer.memo import from_cells
from tieout.answer.memo.assertion import Assertion, Movement
from tieout.answer.memo.expectation import Expectation, said_direction
from tieout.answer.packs import in_reading_order
from tieout.answer.plan import NoEvidenceError, Plan, Reading, doubted, looked_up
from tieout.answer.quantity import Quantity
from tieout.answer.rounding import agrees
from tieout.answer.spans import cite
from tieout.answer.wording import quoting
from tieout.domain.answer import Citation, Claim
from tieout.domain.evidence import Prose
from tieout.text.numbers import Figure
from tieout.text.periods import PeriodParts

_YEARS_TRIED, _MOST_BULLETS = 3, 6
# About the shares that were right among the answers read on real reports.
_TIED, _UNTIED, _UNEXPLAINED = 0.95, 0.6, 0.5


@dataclass(frozen=True, slots=True)
class _Change:
    expectation: Expectation
    later: PeriodParts | None

    @property
    def claim(self) -> Claim:
        return self.expectation.plan.claim

    @property
    def cells(self) -> list[Citation]:
        return [source for source in self.claim.citations if isinstance(source, Citation)]


def read(puzzle: Puzzle, inquiry: Inquiry) -> Reading:
    try:
        change = _change(puzzle, inquiry)
    except NoEvidenceError as error:
        return _from_prose_alone(puzzle, inquiry, error)
    names = [puzzle.item]
    if len({cell.row_path[-1:] for cell in change.cells}) == 1:
        names += change.cells[0].row_path[-1:]
    linked = inquiry.sources.about([cell.id for cell in change.cells], inquiry.relevant)
    best = _best(change, names, linked)
    if not best or not _ties(best, change):
        best = _best(change, names, [*linked, *_searched(names, change.later, inquiry)])
    plan = replace(change.expectation.plan, claim=doubted(change.claim, change.expectation.doubt))
    if best is None:
        reason = "No sentence was found that gives the cause"
        lacking = Plan(Claim(f"{reason}.", "no_answer", reason=reason), plan.demand)
        return Reading((plan, lacking), _UNEXPLAINED)
    is_tied = _ties(best, change)
    listed = [cite(prose, 0, len(prose.text)) for prose in _list_after(best, inquiry)]
    words = " ".join([best.sentence.text, *(span.text for span in listed)])
    claim = replace(
        plan.claim,
        text=f"{plan.claim.text} The report says: “{words}”",
        citations=(*plan.claim.citations, cite(best.prose, best.start, best.end), *listed),
    )
    doubt = None if is_tied else "no figure ties the sentence to this line"
    if best.shown_by == "order":
        doubt = "the sentence follows the change, but is not said to be its cause"
    return Reading((replace(plan, claim=doubted(claim, doubt)),), _UNTIED if doubt else _TIED)


def _change(puzzle: Puzzle, inquiry: Inquiry) -> _Change:
    """With no period named, the latest year in which it moved as the question says."""
    company = next(iter(inquiry.companies), None)

    def between(earlier: PeriodParts | None, later: PeriodParts | None) -> _Change:
        blank = Figure(Decimal(0), None, None)
        asked = Assertion(
            0, 0, "", blank, (), company, later, "change", Movement(0, earlier, later)
        )
        found = from_cells.expectations(asked, puzzle.item, inquiry)[0]
        periods = [
            c.period for c in found.plan.claim.citations if isinstance(c, Citation) and c.period
        ]
        last = max(periods, key=lambda p: (p.fiscal_year, p.quarter or 5), default=None)
        return _Change(found, later or PeriodParts.of(last))

    if puzzle.periods:
        *earlier, later = puzzle.periods
        return between(earlier[0] if earlier else later.year_before(), later)
    change = latest = between(None, None)
    with suppress(NoEvidenceError):
        for _ in range(_YEARS_TRIED):
            if puzzle.direction in (0, change.expectation.direction) or not change.later:
                return change
            later = change.later.year_before()
            change = between(later.year_before(), later)
    return latest


def _list_after(explanation: Explanation, inquiry: Inquiry) -> list[Prose]:
    """The bullets that follow "due to:"."""
    prose = explanation.prose
    if not explanation.sentence.text.endswith(":"):
        return []
    ids = [f"{prose.document.id}:{prose.position + n}" for n in range(1, _MOST_BULLETS + 1)]
    following = inquiry.sources.paragraphs(ids)
    return list(takewhile(lambda block: not block.text[0].isupper(), following)) or following[:1]


def _searched(names: Sequence[str], period: PeriodParts | None, inquiry: Inquiry) -> list[Prose]:
    """In the period's own report, which is the one that explains it."""
    documents = list(inquiry.relevant.values())
    own = [
        d
        for d in documents
        if period and d.profile.period and d.profile.period.fiscal_year in period.years
    ]
    terms = " ".join(dict.fromkeys(name.lower() for name in names))
    query = f"{terms} increased decreased compared primarily due driven"
    return inquiry.paragraphs_matching(query, own or documents)


def _best(change: _Change, names: Sequence[str], paragraphs: Sequence[Prose]) -> Explanation | None:
    def fits(each: Explanation) -> bool:
        said = said_direction(Movement(each.direction, None, None, each.is_a_judgement), names[0])
        if said not in (0, change.expectation.direction) or not _is_of(each, change.later):
            return False
        return _ties(each, change) or not (each.figures or not said)

    found = filter(fits, explanations(names, in_reading_order(list(dict.fromkeys(paragraphs)))))
    return max(
        found,
        key=lambda e: (
            _ties(e, change),
            e.shown_by == "cue",
            e.shown_by != "order",
            e.end - e.start,
        ),
        default=None,
    )


def _is_of(explanation: Explanation, period: PeriodParts | None) -> bool:
    own, calendar = explanation.period, explanation.prose.document.profile.calendar
    if own is None or period is None:
        return True
    one, other = own.period("", calendar), period.period("", calendar)
    return bool(
        one and other and (one.fiscal_year, one.quarter) == (other.fiscal_year, other.quarter)
    )


def _ties(explanation: Explanation, change: _Change) -> bool:
    """A segment's "Revenue rose" has the same words as the company's, but other figures."""
    known = list(_quantities(change))
    return any(agrees(amount.figure, one) for amount in explanation.figures for one in known)


def _quantities(change: _Change) -> Iterator[Quantity]:
    claim, moved = change.claim, change.expectation.quantity
    if moved is None:
        return
    results = {step.name: step.result for step in claim.program}
    printed = {cell.id: cell for cell in change.cells}
    unit = "%" if moved.unit == "ppt" else moved.unit
    ends = [
        Quantity(cell.value or Decimal(0), cell.unit, cell.scale)
        if (cell := printed.get(name))
        else Quantity(results.get(name) or Decimal(0), unit, moved.scale)
        for name in claim.program[-1].inputs
    ]
    yield from (moved, ends[0])
    if ends[1].whole:
        yield Quantity(100 * moved.whole / ends[1].whole, "%")


def _from_prose_alone(puzzle: Puzzle, inquiry: Inquiry, error: NoEvidenceError) -> Reading:
    """No table has the item, so there is no change to recompute."""
    period = puzzle.periods[-1] if puzzle.periods else None
    if error.is_final or (not inquiry.companies and len(inquiry.known_companies) > 1):
        raise error
    paragraphs = in_reading_order(_searched([puzzle.item], period, inquiry))
    found = [
        each
        for each in explanations([puzzle.item], paragraphs)
        if _is_of(each, period) and each.direction * puzzle.direction >= 0
    ]
    if not found:
        raise error
    best = max(found, key=lambda e: (e.period.years if e.period else (), e.shown_by == "cue"))
    words = " ".join(dict.fromkeys([best.topic.text, best.sentence.text]))
    span = cite(best.prose, best.start, best.end)
    claim = looked_up(quoting(best.prose.document, words), span)
    if best.topic is not best.sentence:
        topic = cite(best.topic_prose, best.topic.start, best.topic.end)
        claim = replace(claim, citations=(span,) if inquiry.is_on_an_excerpt else (span, topic))
    is_alone = len({each.sentence.text for each in found if each.period == best.period}) == 1
    demand = inquiry.demand
    return Reading(
        (Plan(claim, demand),), _TIED if is_alone and best.shown_by == "cue" else _UNTIED
    )
