"""From what the model wrote to a question with gold evidence, or to the reason that it is none."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from pydantic import BaseModel

from tieout.answer.demand import QuestionDemand
from tieout.answer.llm.resolving import RESULT, stating
from tieout.answer.plan import Plan, computed
from tieout.answer.spans import cite, figures_under
from tieout.answer.verifier import judged
from tieout.domain.answer import Claim, Source, Span, Step
from tieout.domain.evidence import Evidence, Found
from tieout.domain.knowledge import Statement
from tieout.eval.generation import asking
from tieout.eval.generation.drafts import Draft, Dropped, Stage, kept
from tieout.eval.generation.levels.library import Excerpt
from tieout.eval.generation.levels.material import Material
from tieout.eval.generation.levels.rules import MOST_QUOTES
from tieout.graph.store import Store
from tieout.ingest.enrich.summaries.extractive import content_words
from tieout.ingest.enrich.summaries.support import has_figures_of, is_borne_out
from tieout.models.llm.lists import at_most
from tieout.text.figures import figures_in

_STEM = 5
# An excerpt counts as a source if the answer takes a figure or two words from it.
_A_FIGURE, _ENOUGH = 2, 2


class Calculation(BaseModel):
    op: Literal["add", "subtract", "divide", "share", "percent_change", "average"]
    first: str
    second: str


class Written(BaseModel):
    sources: list[int] = at_most(MOST_QUOTES)
    question: str
    calculation: list[Calculation] = at_most(1)
    answer: str


class _UnfitError(Exception):
    def __init__(self, stage: Stage, reason: str) -> None:
        self.stage, self.reason = stage, reason


def checked(written: Written, material: Material, store: Store, origin: str) -> Draft:
    question, level = asking.tidied(written.question), material.rule.name
    try:
        if reason := asking.why_unclear(question):
            raise _UnfitError("question", reason)
        excerpts = _borne_out_by(written, material.excerpts)
        found = store.sources.walk(place.node for e in excerpts for place in e.quote.places)
        documents = list({e.document.id: e.document for e in excerpts}.values())
        demand = QuestionDemand(frozenset(document.id for document in documents))
        claim = judged(Plan(_claim(written, excerpts, found), demand), found)
        if claim.status != "verified":
            raise _UnfitError("verifier", claim.reason or "")
        shown = len({excerpt.document.id for excerpt in material.excerpts})
        if breach := material.rule.breach(len(excerpts), len(documents), shown):
            raise _UnfitError("constraints", breach)
    except _UnfitError as error:
        return Dropped(level, question, error.stage, error.reason)
    text = asking.standing_alone(question, documents, [claim])
    family: Literal["arithmetic"] | None = "arithmetic" if claim.program else None
    return kept(text, [claim], found, level=level, origin=origin, family=family)


def _borne_out_by(written: Written, shown: Sequence[Excerpt]) -> list[Excerpt]:
    """The fewest that the answer needs. Models miscount, so the uncited ones are tried too."""
    answer = RESULT.sub("", asking.tidied(written.answer))
    operands = " and ".join(f"{c.first} and {c.second}" for c in _calculation(written))
    known = _marks(" ".join([written.question, *(excerpt.heading for excerpt in shown)]))
    needed = _marks(f"{answer} {operands}") - known | _marks(operands)
    if not needed:
        raise _UnfitError("answer", "the answer says no more than the question")
    cited = [shown[n - 1] for n in dict.fromkeys(written.sources) if 0 < n <= len(shown)]
    for pool in (cited, shown):
        excerpts = list(_covering(needed, pool))
        headings = "\n".join(excerpt.heading for excerpt in excerpts)
        printed = "\n".join([headings, *(excerpt.text for excerpt in excerpts)])
        statements = [Statement.quoting(excerpt.quote) for excerpt in excerpts]
        if (
            excerpts
            and has_figures_of(f"{written.question} {operands} {answer}", printed)
            and is_borne_out(answer, statements, f"{headings}\n{written.question}")
        ):
            return excerpts
    raise _UnfitError("answer", "the excerpts do not bear out the question and its answer")


def _calculation(written: Written) -> list[Calculation]:
    """One whose result the answer has no place for is no part of it."""
    return written.calculation[:1] if RESULT.search(written.answer) else []


def _covering(needed: set[str], pool: Sequence[Excerpt]) -> Iterator[Excerpt]:
    def gain(excerpt: Excerpt) -> int:
        return sum(1 if mark.isalpha() else _A_FIGURE for mark in needed & _marks(excerpt.text))

    least = 1
    while pool and gain(best := max(pool, key=gain)) >= least:
        yield best
        needed, least = needed - _marks(best.text), _ENOUGH


def _marks(text: str) -> set[str]:
    """Its figures' digits, and the stems of its words."""
    figures = {_digits(text[amount.start : amount.end]) for amount in figures_in(text)}
    return figures | {word[:_STEM] for word in content_words(text)}


def _digits(figure: str) -> str:
    return re.sub(r"\D", "", figure)


def _claim(written: Written, excerpts: Sequence[Excerpt], found: Found) -> Claim:
    answer, calculation = asking.tidied(written.answer), _calculation(written)
    if RESULT.search(answer) and not calculation:
        raise _UnfitError("answer", "the answer has a place for a result, and no calculation")
    operands = [figure for each in calculation for figure in (each.first, each.second)]
    used = _marks(" and ".join([answer, *operands]))
    sources = [source for excerpt in excerpts for source in _sources(excerpt, used, found)]
    if not calculation:
        return Claim(answer, "verified", citations=tuple(sources))
    inputs = [_printing(figure, sources, found) for figure in operands]
    if inputs[0] == inputs[1]:
        raise _UnfitError("answer", "the calculation takes one figure twice")
    step = Step(calculation[0].op, tuple(source.ref for source in inputs), "result")
    rest = [s for s in sources if not any(_is_within(figure, s) for figure in inputs)]
    return computed(lambda result: stating(answer, result), [step], [*inputs, *rest])


def _sources(excerpt: Excerpt, used: set[str], found: Found) -> list[Source]:
    """Of a row, only the cells that the answer uses."""
    stored = [found[place.node] for place in excerpt.quote.places]
    if not isinstance(stored[0], Evidence):
        return [cite(stored[0], *excerpt.quote.places[0][1:])]
    cells = [evidence.cell for evidence in stored if isinstance(evidence, Evidence)]
    return [*([cell for cell in cells if _marks(cell.text) & used] or cells)]


def _printing(figure: str, sources: Sequence[Source], found: Found) -> Source:
    for source in sources:
        prose, figures = found[source.id], [source]
        if isinstance(source, Span) and not isinstance(prose, Evidence):
            places = figures_under(prose, source.start, source.end)
            figures = [cite(prose, start, end) for start, end, *_ in places]
        if same := [own for own in figures if _digits(own.text) == _digits(figure) != ""]:
            return same[0]
    raise _UnfitError("answer", f"no excerpt prints the figure “{figure}”")


def _is_within(figure: Source, source: Source) -> bool:
    if isinstance(figure, Span) and isinstance(source, Span):
        return figure.id == source.id and source.start <= figure.start < source.end
    return figure == source
