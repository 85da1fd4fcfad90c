"""What the reports' own sentences have for an assertion. They are read just as the memo's are."""

from collections.abc import Iterator
from dataclasses import replace

from tieout.answer.formulas.tree import key_of
from tieout.answer.inquiry import Inquiry
from tieout.answer.lines.phrasing import LIGHT_WORDS
from tieout.answer.memo.assertion import Assertion
from tieout.answer.memo.expectation import Expectation, said_direction
from tieout.answer.memo.sentence import Setting, assertions_in
from tieout.answer.plan import Plan, looked_up
from tieout.answer.spans import cite, sentences_of
from tieout.answer.wording import quoting
from tieout.domain.evidence import Prose
from tieout.text.periods import PeriodParts
from tieout.text.terms import terms


def expectations(assertion: Assertion, inquiry: Inquiry) -> Iterator[Expectation]:
    """`inquiry` is narrowed to the assertion's company, and searches for its item and digits."""
    for prose in inquiry.retrieved[1]:
        profile = prose.document.profile
        own = PeriodParts.of(profile.period)
        setting = Setting(tuple(filter(None, [profile.company])), None, own, prose.decimal_mark)
        for sentence in (
            s for s in sentences_of(prose) if s.figures and _may_state(assertion, s.text)
        ):
            for stated in assertions_in(sentence.text, setting):
                item = _shared_item(assertion, stated, prose)
                if item is None or not _is_of_the_same_kind(assertion, stated, prose):
                    continue
                span = cite(prose, sentence.start + stated.start, sentence.start + stated.end)
                claim = looked_up(quoting(prose.document, sentence.text), span)
                direction = said_direction(stated.movement, item) if stated.movement else None
                doubt = None if item else "its sentence names no item"
                yield Expectation(Plan(claim, inquiry.demand), item, doubt, direction or None)


def _may_state(assertion: Assertion, sentence: str) -> bool:
    """Most sentences share no word with the item, and need not be parsed."""
    words = terms(sentence)
    return assertion.sentence == sentence or any(terms(item) & words for item in assertion.items)


def _shared_item(assertion: Assertion, stated: Assertion, prose: Prose) -> str | None:
    profile = prose.document.profile
    around = _key(f"{prose.section} {profile.title} {profile.company or ''}")
    for item in assertion.items:
        if any(_key(own) <= _key(item) <= _key(own) | around and _key(own) for own in stated.items):
            return item
    is_a_copy = assertion.sentence == stated.sentence and assertion.figure == stated.figure
    return "" if is_a_copy else None


def _key(item: str) -> frozenset[str]:
    return key_of(item) - LIGHT_WORDS


def _is_of_the_same_kind(assertion: Assertion, stated: Assertion, prose: Prose) -> bool:
    if (assertion.role, _key(assertion.whole or "")) != (stated.role, _key(stated.whole or "")):
        return False
    own = PeriodParts.of(prose.document.profile.period)
    pairs = [(assertion.period or own, stated.period)]
    if assertion.role != "level" and assertion.movement and stated.movement:
        ours, theirs = assertion.movement, stated.movement
        pairs = [(ours.earlier, theirs.earlier), (ours.later, theirs.later)]
    return all(_is_the_same_period(asked, found, prose) for asked, found in pairs)


def _is_the_same_period(asked: PeriodParts | None, found: PeriodParts | None, prose: Prose) -> bool:
    if asked is None or found is None:
        return asked is None or prose.document.profile.period is None
    calendar = prose.document.profile.calendar
    one, other = (replace(parts, days=None).period("", calendar) for parts in (asked, found))
    if not one or not other or (one.end and other.end and one.end != other.end):
        return False
    lengths = {period.months or (3 if period.quarter else 12) for period in (one, other)}
    return (one.fiscal_year, one.quarter) == (other.fiscal_year, other.quarter) and len(
        lengths
    ) == 1
