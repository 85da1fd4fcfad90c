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
    """Another system's hits have only a page, and may have no text."""
    revision = (place.node or "?").partition(":")[0]
    if place.kind != "document" and any(chunk.id.startswith(revision) for chunk in context):
        return any(chunk.id in place.chunks | place.block for chunk in context)
    return any(
        chunk.document == place.document
        and place.page in (None, chunk.page)
        and (not chunk.text or place.text in chunk.text)
        for chunk in context
    )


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
