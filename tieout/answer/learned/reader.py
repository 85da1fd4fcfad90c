"""Answers a free question from the tables and paragraphs that the search found."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tieout.answer.inquiry import Inquiry
from tieout.answer.learned import relevance
from tieout.answer.learned.asked import Asked
from tieout.answer.learned.claims import claims_of, quoted
from tieout.answer.learned.figure_reader import choose, relevance_of
from tieout.answer.learned.forest import Matrix
from tieout.answer.learned.intent import grams_of
from tieout.answer.learned.matching import Match
from tieout.answer.learned.model import Model, shipped
from tieout.answer.learned.option_features import INTENTS
from tieout.answer.learned.sheet import Sheet
from tieout.answer.learned.span_reader import Passages, is_wanted, quote
from tieout.answer.packs import in_reading_order, packs_of
from tieout.answer.plan import NoEvidenceError, Plan, Reading, doubted
from tieout.domain.answer import Claim
from tieout.domain.evidence import Pack

_TABLES_LOOKED_AT, _PACKS_READ = 4, 2
_PARAGRAPHS_READ = 30
_SURELY_PROSE = 0.6
_DESPITE_FOREIGN_WORDS, _WORTH_EXPLAINING = 0.3, 0.5


@dataclass(frozen=True, slots=True)
class _Attempt:
    claims: Sequence[Claim]
    confidence: float
    mismatch: str | None
    doubt: str | None


def read(inquiry: Inquiry) -> Reading:
    model, asked = shipped(), Asked.read(inquiry.subject, inquiry.default_period)
    of_prose = model.intent.chances(grams_of(asked, ()))[INTENTS.index("prose")]
    if of_prose > _SURELY_PROSE and not inquiry.is_on_an_excerpt:
        raise NoEvidenceError("It asks for no figure")
    if not (packs := packs_of(inquiry, _TABLES_LOOKED_AT)):
        raise NoEvidenceError("The search found nothing on it")
    matches = [Match(asked, Sheet(pack), model.common) for pack in packs[: _TABLES_LOOKED_AT + 2]]
    intents = [model.intent.chances(grams_of(asked, match.sheet.labels)) for match in matches]
    attempts = list(_with_figures(inquiry, model, matches, intents))
    if is_wanted(intents[0]) and inquiry.is_on_an_excerpt:
        attempts += _with_words(inquiry, model, asked, packs, intents[0])
    if not attempts:
        raise NoEvidenceError("The passages found hold nothing that it asks for")
    best = max(attempts, key=lambda attempt: attempt.confidence)
    # Only among many tables may the next best be the right one. In one, it is a neighbour.
    if best.mismatch and not inquiry.is_on_an_excerpt:
        best = max(attempts, key=lambda attempt: (not attempt.mismatch, attempt.confidence))
    if best.confidence < _DESPITE_FOREIGN_WORDS and (
        foreign := relevance.foreign_words(inquiry, matches[0])
    ):
        raise NoEvidenceError(f"The nearest evidence says nothing of “{' '.join(foreign)}”")
    if best.mismatch:
        raise NoEvidenceError(best.mismatch[0].upper() + best.mismatch[1:])
    demand = inquiry.demand
    plans = (Plan(doubted(claim, best.doubt), demand) for claim in best.claims)
    return Reading(tuple(plans), best.confidence)


def _with_figures(
    inquiry: Inquiry, model: Model, matches: Sequence[Match], intents: Sequence[Matrix]
) -> Iterator[_Attempt]:
    ranked = [(m, relevance_of(model, m, i), i) for m, i in zip(matches, intents, strict=True)]
    ranked.sort(key=lambda each: -max(each[1].values(), default=0))
    for match, chances, intent in ranked[:_PACKS_READ]:
        if chances and (choice := choose(model, match, chances, intent)):
            cited = [match.sheet.entries[index] for index in choice.option.figures]
            mismatch = next(relevance.mismatches(inquiry, match, cited), None)
            doubt = next(relevance.doubts(inquiry, match, cited), None)
            claims = claims_of(match, choice.option)
            # Arithmetic without a meaning is worth explaining only if it is surely what was asked.
            if claims[0].status != "no_answer" or choice.confidence >= _WORTH_EXPLAINING:
                yield _Attempt(claims, choice.confidence, mismatch, doubt)


def _with_words(
    inquiry: Inquiry, model: Model, asked: Asked, packs: Sequence[Pack], intent: Matrix
) -> Iterator[_Attempt]:
    paragraphs = in_reading_order(inquiry.retrieved[1][:_PARAGRAPHS_READ])
    if paragraphs and (found := quote(model, Passages(asked, paragraphs, model.common), intent)):
        candidate = found.candidate
        pack = next((p for p in packs if candidate.prose in p.paragraphs), packs[0])
        mismatch = next(relevance.mismatches_of_words(inquiry, asked, candidate, pack), None)
        yield _Attempt([quoted(candidate)], found.confidence, mismatch, None)
