"""The reader that needs no LLM. It tries its ways of reading from the strictest to the freest."""

from contextlib import suppress
from dataclasses import replace

from tieout.answer import passages, spanning, stated
from tieout.answer.formulas import reader as formulas
from tieout.answer.inquiry import Inquiry
from tieout.answer.insight import reader as insight
from tieout.answer.insight.question import Puzzle, puzzle_of
from tieout.answer.learned import reader as learned
from tieout.answer.lines import reader as lines
from tieout.answer.plan import NoEvidenceError, Reading
from tieout.domain.answer import MIN_CONFIDENCE, VERIFIED_CONFIDENCE

_OVERRULING = 0.7


def read(inquiry: Inquiry) -> Reading:
    try:
        reading = by_labels(inquiry)
    except NoEvidenceError as error:
        return _unlabelled(inquiry, error)
    is_plain = len(reading.plans) == 1 and not reading.plans[0].claim.program
    if (reading.is_in_doubt or not is_plain) and inquiry.is_on_an_excerpt:
        with suppress(NoEvidenceError):
            return _reconciled(reading, learned.read(inquiry))
    return reading


def _reconciled(labelled: Reading, ranked: Reading) -> Reading:
    """Labels settle which cells are meant, but not always what is to be done with them."""
    claim = labelled.plans[0].claim
    if labelled.is_in_doubt:
        return ranked
    ours, theirs = ([plan.claim.value for plan in each.plans] for each in (labelled, ranked))
    if claim.formula or claim.status == "no_answer" or set(ours) == set(theirs):
        return labelled
    rival = ranked.confidence or 0
    # "The total cost for 2018 and 2019" may ask for one figure.
    is_a_total = len(ours) > len(theirs) == 1 and labelled.sources <= ranked.sources
    if is_a_total and rival >= _OVERRULING / 2:
        return ranked
    if len(ranked.sources) != len(labelled.sources):
        return labelled
    return (
        ranked
        if rival >= _OVERRULING
        else replace(labelled, confidence=(labelled.confidence or 0) * (1 - rival))
    )


def by_labels(inquiry: Inquiry) -> Reading:
    """Where the labels of cells, or a formula over them, account for every word."""
    doubtful: list[Reading] = []
    errors: list[NoEvidenceError] = []
    for way in (lines.read, formulas.read):
        try:
            reading = way(inquiry)
        except NoEvidenceError as error:
            errors.append(error)
            continue
        if not reading.is_in_doubt:
            return reading
        doubtful.append(reading)
    final = next((error for error in errors if error.is_final), None)
    if doubtful and not final:
        return doubtful[0]
    # Of two searches that failed, the one for the shorter item understood more of the question.
    searches = (error for error in errors if error.item)
    raise final or min(searches, key=lambda error: len(error.item), default=errors[0])


def _unlabelled(inquiry: Inquiry, error: NoEvidenceError) -> Reading:
    puzzle = puzzle_of(inquiry.subject, inquiry.default_period)
    if parts := ([] if puzzle else spanning.by_question(inquiry)) or spanning.by_source(inquiry):
        return spanning.read(parts, read)
    if puzzle:
        return _explained(puzzle, inquiry)
    if error.is_final:
        raise error
    return _freely(spanning.within_its_source(inquiry), error)


def _explained(puzzle: Puzzle, inquiry: Inquiry) -> Reading:
    """A "why" that is not about a change in a figure is answered in words, if at all."""
    try:
        return insight.read(puzzle, inquiry)
    except NoEvidenceError as error:
        if puzzle.is_of_a_change and not inquiry.is_on_an_excerpt:
            raise
        return _freely(spanning.within_its_source(inquiry), error)


def _freely(inquiry: Inquiry, error: NoEvidenceError) -> Reading:
    """The learned reader was fitted on one table with its text, so there it has the first word."""
    ways = [stated.read, passages.under_its_heading, learned.read, passages.read]
    found: list[Reading] = []
    for way in ways[inquiry.is_on_an_excerpt :]:
        with suppress(NoEvidenceError):
            found.append(way(inquiry))
            is_sure, confidence = _standing(found[-1])
            if is_sure or (inquiry.is_on_an_excerpt and confidence >= MIN_CONFIDENCE):
                break
    if not found:
        raise error
    return max(found, key=_standing)


def _standing(reading: Reading) -> tuple[bool, float]:
    confidence = reading.confidence or 0
    return not reading.is_in_doubt and confidence >= VERIFIED_CONFIDENCE, confidence
