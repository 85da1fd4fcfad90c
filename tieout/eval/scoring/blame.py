"""Where a wrong answer lost its gold evidence."""

from collections.abc import Sequence

from tieout.domain.search import Hit
from tieout.eval.attempt import Attempt
from tieout.eval.dataset import Question
from tieout.eval.judges import numeric
from tieout.eval.metrics.figures import numbers_in, telling_numbers
from tieout.eval.outcome import Cause
from tieout.eval.places import Place, Target


def cause(question: Question, target: Target, attempt: Attempt) -> Cause:
    """A system that does not show its search is not blamed for it."""
    if not question.is_answerable:
        return attempt.failed_in or "reading"
    if target.is_lost:
        return "parsing"
    if attempt.failed_in:
        return attempt.failed_in
    cited = attempt.cited
    unmet = [item for item in target.items if not any(p.holds(c) for p in item for c in cited)]
    if (context := attempt.context) is not None:
        if not all(any(_is_in(place, context) for place in item) for item in unmet):
            return "retrieval"
        if _lacks_the_answer(question, target, context, cited):
            return "retrieval"
    computes = attempt.answer and any(claim.program for claim in attempt.answer.claims)
    has_its_inputs = target.items and not unmet and not target.of_kinds("document")
    return "arithmetic" if computes and has_its_inputs else "reading"


def _is_in(place: Place, context: Sequence[Hit]) -> bool:
    ours = [chunk for chunk in context if chunk.id.startswith(place.node or "?")]
    if place.kind == "page" and ours:
        return any(chunk.id in place.chunks for chunk in ours)
    return any(
        chunk.id in place.chunks
        or (
            chunk.document == place.document
            and place.page in (None, chunk.page)
            and _prints(chunk, place)
        )
        for chunk in context
    )


def _prints(chunk: Hit, place: Place) -> bool:
    """Another system's hit may have no text. One chunk of a table brings the reader all of it."""
    is_of_a_table = place.kind in ("cell", "label") and " | " in chunk.text
    return not chunk.text or is_of_a_table or place.text in chunk.text


def _lacks_the_answer(
    question: Question, target: Target, context: Sequence[Hit], cited: Sequence[Place]
) -> bool:
    """A hit from the right page may be the wrong part of it: the answer's own words must tell."""
    is_exact = target.items and not target.of_kinds("page", "document")
    if is_exact or (context and not any(chunk.text for chunk in context)):
        return False
    text = "\n".join([*(chunk.text for chunk in context), *(place.text for place in cited)])
    if target.figures:
        return not target.figures <= numbers_in(text)
    asked, gold = question.text, question.answer or ""
    if numeric.covers(asked, gold, text):
        return False
    is_worked_out = bool(target.items and telling_numbers(gold))
    return numeric.covers(asked, gold, target.pages) if target.pages else not is_worked_out
