"""Answers a question about a rule, a condition or a risk with the passage that speaks of it."""

import math
import re
from dataclasses import dataclass

from tieout.answer.demand import QuestionDemand
from tieout.answer.inquiry import Inquiry
from tieout.answer.learned.relevance import stranger_in, unaccounted
from tieout.answer.learned.tokens import meanings, tokens
from tieout.answer.plan import NoEvidenceError, Plan, Reading, doubted, looked_up
from tieout.answer.spans import cite, sentences_of
from tieout.answer.wording import whose
from tieout.domain.evidence import Prose
from tieout.text.dating import located_periods

_MOST_READ, _MOST_EMBEDDED = 30, 6
_MOST_SENTENCES = 4
# Of the constant, likeness, coverage and lead. scripts/fit_passages.py prints them.
WEIGHTS = (-5.0, 6.0, 4.0, 2.0)
_ASKS_FOR_A_FIGURE = re.compile(
    r"\bhow (?:much|many)\b|\b(?:amount|percent\w*|ratio|total|average|difference|change in)\b",
    re.I,
)
_ASKS_WHAT_IT_WAS = re.compile(
    r"\bwhat (?:was|were|is)\b(?!.*\b(?:said|about|reason|policy)\b)", re.I
)


@dataclass(frozen=True, slots=True)
class Passage:
    """`coverage` is the share of the question's telling words that it has."""

    prose: Prose
    likeness: float
    coverage: float
    lead: float = 0

    @property
    def features(self) -> tuple[float, ...]:
        return 1, self.likeness, self.coverage, self.lead

    @property
    def confidence(self) -> float:
        odds = sum(weight * value for weight, value in zip(WEIGHTS, self.features, strict=True))
        return 1 / (1 + math.exp(-odds))


def asks_for_a_figure(question: str) -> bool:
    is_dated = located_periods(question) and _ASKS_WHAT_IT_WAS.search(question)
    return bool(is_dated or _ASKS_FOR_A_FIGURE.search(question))


def read(inquiry: Inquiry) -> Reading:
    best = best_passage(inquiry)
    if best is None:
        raise NoEvidenceError("The search found no text on it")
    prose, profile = best.prose, best.prose.document.profile
    if stranger := stranger_in(inquiry, prose.document, frozenset(tokens(_headed(prose)))):
        raise NoEvidenceError(f"No passage in scope is about {stranger}")
    start, end = _place(inquiry, prose)
    when = f", {profile.period.name}" if profile.period else ""
    text = f"{whose(prose.document)}{when}: “{prose.text[start:end]}”"
    is_anyones = profile.period and not inquiry.companies and len(inquiry.known_companies) > 1
    doubt = "the question names no company, and several have reports" if is_anyones else None
    if 2 * len(missing := _missing(inquiry, prose, prose.text)) > len(_telling(inquiry, prose)):
        doubt = f"the passage says nothing of “{' '.join(missing)}”"
    claim = doubted(looked_up(text, cite(prose, start, end)), doubt)
    demand = QuestionDemand(frozenset(inquiry.relevant), tuple(inquiry.companies))
    return Reading((Plan(claim, demand),), best.confidence)


def best_passage(inquiry: Inquiry) -> Passage | None:
    years = {dated.parts.years[0] for dated in located_periods(inquiry.question)}
    found = [p for p in inquiry.retrieved[1] if _may_be_of(years, p) and len(p.text.split()) > 4]
    paragraphs = list({p.text: p for p in reversed(found[:_MOST_READ])}.values())[::-1]
    coverage = {prose.id: _coverage(inquiry, prose, prose.text) for prose in paragraphs}
    # The search's own favourites may answer in other words, so they are always among them.
    by_words = sorted(paragraphs, key=lambda prose: -coverage[prose.id])
    chosen = list(dict.fromkeys([*paragraphs[:2], *by_words]))[:_MOST_EMBEDDED]
    if not chosen:
        return None
    alike = inquiry.likeness(inquiry.subject, list(map(_headed, chosen)))
    ranked = [Passage(p, own, coverage[p.id]) for p, own in zip(chosen, alike, strict=True)]
    best, *others = sorted(ranked, key=lambda each: -each.confidence)
    second = max((each.likeness + each.coverage for each in others), default=0)
    return Passage(best.prose, best.likeness, best.coverage, best.likeness + best.coverage - second)


def _headed(prose: Prose) -> str:
    return f"{prose.section}. {prose.text}"


def _may_be_of(years: set[int], prose: Prose) -> bool:
    own = prose.document.profile.period
    stated = {dated.parts.years[0] for dated in located_periods(prose.text)}
    return not years or bool(years & (stated | {own and own.fiscal_year})) or not (own or stated)


def _telling(inquiry: Inquiry, prose: Prose) -> list[str]:
    """The question's words, less those that only name the document."""
    profile = prose.document.profile
    naming = f"{profile.title} {profile.company or ''}"
    return unaccounted(inquiry, frozenset(tokens(naming)), meanings(naming))


def _missing(inquiry: Inquiry, prose: Prose, text: str) -> list[str]:
    around = f"{prose.section}. {text}"
    left = unaccounted(inquiry, frozenset(tokens(around)), meanings(around))
    return [word for word in _telling(inquiry, prose) if word in left]


def _coverage(inquiry: Inquiry, prose: Prose, text: str) -> float:
    telling = _telling(inquiry, prose)
    if not telling:
        return 0.5
    # A heading that is the question says more than the same words somewhere in a long text.
    in_the_heading = len(telling) - len(_missing(inquiry, prose, ""))
    return (len(telling) - len(_missing(inquiry, prose, text)) + in_the_heading / 2) / len(telling)


def _place(inquiry: Inquiry, prose: Prose) -> tuple[int, int]:
    """A rule's exceptions follow it, so a short paragraph is quoted whole."""
    sentences = sentences_of(prose)
    starts = range(max(len(sentences) - _MOST_SENTENCES + 1, 1))

    def merit(first: int) -> tuple[float, float]:
        run = sentences[first : first + _MOST_SENTENCES]
        texts = prose.text[run[0].start : run[-1].end], run[0].text
        return _coverage(inquiry, prose, texts[0]), _coverage(inquiry, prose, texts[1])

    first = max(starts, key=merit)
    return sentences[first].start, sentences[first : first + _MOST_SENTENCES][-1].end
