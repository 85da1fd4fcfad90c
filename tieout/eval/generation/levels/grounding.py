"""Which excerpts an answer rests on, and whether it says of them only what they say."""

import re
from collections.abc import Iterator, Sequence

from tieout.answer.llm.resolving import RESULT
from tieout.answer.wording import whose
from tieout.domain.knowledge import Statement
from tieout.eval.generation.asking import names, tidied
from tieout.eval.generation.drafts import UnfitError
from tieout.eval.generation.levels.library import Excerpt
from tieout.eval.generation.levels.replies import Written
from tieout.ingest.enrich.summaries.extractive import content_words
from tieout.ingest.enrich.summaries.support import has_figures_of, is_borne_out
from tieout.text.figures import figures_in
from tieout.text.sentences import sentences

_STEM = 5
# A further excerpt counts as a source if the answer takes a figure or two words from it.
_A_FIGURE, _ENOUGH = 2, 2
_YEAR = re.compile(r"(?<![\d,.])(?:19|20)\d\d(?![\d%])")
_TWO_UNITS = re.compile(r"[$€£]\s?[\d.,]+\s?%")


def sources_of(written: Written, shown: Sequence[Excerpt]) -> list[Excerpt]:
    """The fewest that the answer needs. Models miscount, so the uncited ones are tried too."""
    answer, operands = RESULT.sub("", tidied(written.answer)), " and ".join(written.operands)
    known = marks(" ".join([written.question, *(excerpt.heading for excerpt in shown)]))
    needed = (marks(answer) - known) | marks(operands)
    if not needed:
        raise UnfitError("answer", "the answer says no more than the question")
    cited = [shown[n - 1] for n in dict.fromkeys(written.sources) if 0 < n <= len(shown)]
    for pool in (cited, shown):
        excerpts = list(_covering(needed, pool))
        headings = "\n".join(excerpt.heading for excerpt in excerpts)
        printed = "\n".join([headings, *(excerpt.text for excerpt in excerpts)])
        statements = [Statement.quoting(excerpt.quote) for excerpt in excerpts]
        if (
            excerpts
            and not _TWO_UNITS.search(answer)
            and has_figures_of(f"{written.question} {operands} {answer}", printed)
            and is_borne_out(answer, statements, f"{headings}\n{written.question}")
        ):
            if fault := next(_misattributions(written.question, answer, excerpts, shown), None):
                raise UnfitError("answer", fault)
            return excerpts
    raise UnfitError("answer", "the excerpts do not bear out the question and its answer")


def marks(text: str) -> set[str]:
    """Its figures' digits, and the stems of its words."""
    figures = {digits(text[amount.start : amount.end]) for amount in figures_in(text)}
    return figures | {word[:_STEM] for word in content_words(text)}


def digits(figure: str) -> str:
    return re.sub(r"\D", "", figure)


def _covering(needed: set[str], pool: Sequence[Excerpt]) -> Iterator[Excerpt]:
    def gain(excerpt: Excerpt) -> int:
        return sum(_A_FIGURE if mark.isdigit() else 1 for mark in needed & marks(excerpt.text))

    least = 1
    while pool and gain(best := max(pool, key=gain)) >= least:
        yield best
        needed, least = needed - marks(best.text), _ENOUGH


def _misattributions(
    question: str, answer: str, sources: Sequence[Excerpt], shown: Sequence[Excerpt]
) -> Iterator[str]:
    """A sentence that names no company or year is about those of the question."""

    def named_in(text: str) -> set[str]:
        return {whose(e.document) for e in shown if names(text, e.document)}

    if (asked := named_in(question)) and asked != {whose(e.document) for e in sources}:
        yield "the question is not about the companies whose excerpts answer it"
    for sentence in sentences(answer):
        owners = named_in(sentence) or asked
        years = set(_YEAR.findall(sentence) or _YEAR.findall(question))
        for amount in figures_in(sentence):
            figure = sentence[amount.start : amount.end]
            printing = [e for e in sources if digits(figure) in marks(e.text)]
            if printing and not any(_fits(excerpt, owners, years) for excerpt in printing):
                yield f"{figure} is of another company or year than the answer says"


def _fits(excerpt: Excerpt, owners: set[str], years: set[str]) -> bool:
    own = set(_YEAR.findall(f"{excerpt.heading} {excerpt.text}"))
    is_theirs = not owners or whose(excerpt.document) in owners
    return is_theirs and (not (years and own) or bool(years & own))
