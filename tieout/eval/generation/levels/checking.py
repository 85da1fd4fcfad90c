"""From what the model wrote to a question with gold evidence, or to the reason that it is none."""

import re
from collections.abc import Sequence
from typing import Literal

from tieout.answer.demand import QuestionDemand
from tieout.answer.llm.replies import Review
from tieout.answer.llm.resolving import RESULT, stating
from tieout.answer.plan import Plan, computed
from tieout.answer.spans import cite, figures_under
from tieout.answer.verifier import judged
from tieout.domain.answer import Claim, Source, Span, Step
from tieout.domain.evidence import Evidence, Found
from tieout.eval.bench import Bench
from tieout.eval.generation import asking
from tieout.eval.generation.drafts import Draft, Dropped, UnfitError, kept
from tieout.eval.generation.levels.grounding import digits, marks, sources_of
from tieout.eval.generation.levels.library import Excerpt
from tieout.eval.generation.levels.material import Material
from tieout.eval.generation.levels.replies import Written
from tieout.models.llm import Request

_ASKS_FOR_ARITHMETIC = re.compile(
    r"\b(?:total|together|combined|sum|differ\w*|change\w*|gr[eo]w\w*|(?:in|de)crease\w*|more|less"
    r"|per|each|share|proportion|percent\w*|average|ratio|times|higher|lower|exceed\w*)\b",
    re.I,
)
_REVIEW_TOKENS = 200


def checked(written: Written, material: Material, bench: Bench) -> Draft:
    assert bench.llm is not None
    store, origin = bench.store, f"FinDoc-RAG levels, {bench.llm.model}"
    question, level = asking.tidied(written.question), material.rule.name
    try:
        if reason := asking.why_unclear(question):
            raise UnfitError("question", reason)
        excerpts = sources_of(written, material.excerpts)
        found = store.sources.walk(place.node for e in excerpts for place in e.quote.places)
        documents = list({e.document.id: e.document for e in excerpts}.values())
        demand = QuestionDemand(frozenset(document.id for document in documents))
        claim = judged(Plan(_claim(written, excerpts, found), demand), found)
        if claim.status != "verified":
            raise UnfitError("verifier", claim.reason or "")
        shown = len({excerpt.document.id for excerpt in material.excerpts})
        if breach := material.rule.breach(len(excerpts), len(documents), shown):
            raise UnfitError("constraints", breach)
        text = asking.standing_alone(question, documents, [claim])
        _review(text, claim, excerpts, bench)
    except UnfitError as error:
        return Dropped(level, question, error.stage, error.reason)
    family: Literal["arithmetic"] | None = "arithmetic" if claim.program else None
    return kept(text, [claim], found, level=level, origin=origin, family=family)


def _review(question: str, claim: Claim, excerpts: Sequence[Excerpt], bench: Bench) -> None:
    """Only a model can tell whether what is printed is what is asked for."""
    assert bench.llm is not None
    sources = (f"Source: {excerpt.heading}: {excerpt.text}" for excerpt in excerpts)
    data = "\n".join([f"Question: {question}", f"Claim: {claim.text}", *sources])
    request = Request(bench.prompts.messages("answer-review", data), Review, _REVIEW_TOKENS)
    (review,) = bench.llm.each([request])
    if not isinstance(review, Review):
        raise UnfitError("reply", str(review))
    if not review.answers_the_question:
        raise UnfitError("verifier", f"the model's own review objects: {review.objection}")


def _claim(written: Written, excerpts: Sequence[Excerpt], found: Found) -> Claim:
    answer, operands = asking.tidied(written.answer), written.operands
    if RESULT.search(answer) and not operands:
        raise UnfitError("answer", "the answer has a place for a result, and no calculation")
    if operands and not _ASKS_FOR_ARITHMETIC.search(written.question):
        raise UnfitError("answer", "it calculates, and the question asks for no arithmetic")
    used = marks(" and ".join([answer, *operands]))
    sources = [source for excerpt in excerpts for source in _sources(excerpt, used, found)]
    if not operands:
        return Claim(answer, "verified", citations=tuple(sources))
    inputs = [_printing(figure, sources, found) for figure in operands]
    if inputs[0] == inputs[1]:
        raise UnfitError("answer", "the calculation takes one figure twice")
    step = Step(written.calculation[0].op, tuple(source.ref for source in inputs), "result")
    rest = [s for s in sources if not any(_is_within(figure, s) for figure in inputs)]
    return computed(lambda result: stating(answer, result), [step], [*inputs, *rest])


def _sources(excerpt: Excerpt, used: set[str], found: Found) -> list[Source]:
    """Of a row, only the cells that the answer uses."""
    stored = [found[place.node] for place in excerpt.quote.places]
    if not isinstance(stored[0], Evidence):
        return [cite(stored[0], *excerpt.quote.places[0][1:])]
    cells = [evidence.cell for evidence in stored if isinstance(evidence, Evidence)]
    return [*([cell for cell in cells if marks(cell.text) & used] or cells)]


def _printing(figure: str, sources: Sequence[Source], found: Found) -> Source:
    for source in sources:
        prose, figures = found[source.id], [source]
        if isinstance(source, Span) and not isinstance(prose, Evidence):
            places = figures_under(prose, source.start, source.end)
            figures = [cite(prose, start, end) for start, end, *_ in places]
        if same := [own for own in figures if digits(own.text) == digits(figure) != ""]:
            return same[0]
    raise UnfitError("answer", f"no excerpt prints the figure “{figure}”")


def _is_within(figure: Source, source: Source) -> bool:
    if isinstance(figure, Span) and isinstance(source, Span):
        return figure.id == source.id and source.start <= figure.start < source.end
    return figure == source
