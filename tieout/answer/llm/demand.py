"""What a model's claim has to meet, beyond citing what exists and adding up."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from tieout.answer.formulas.question import CHANGES
from tieout.answer.inquiry import Inquiry
from tieout.answer.insight.question import puzzle_of
from tieout.answer.learned.relevance import OF_ASKING, stranger_in, unaccounted
from tieout.answer.learned.tokens import meanings, tokens
from tieout.answer.lines.subject import is_still_to_come, period_of
from tieout.answer.memo.expectation import direction_of
from tieout.answer.program import constant
from tieout.answer.quantity import Quantity
from tieout.answer.spans import sentences_under
from tieout.domain.answer import Claim, Span
from tieout.domain.evidence import Evidence, Found, Prose
from tieout.text.causes import MOVEMENT, direction
from tieout.text.dating import located_periods
from tieout.text.figures import figures_in
from tieout.text.labels import OPTIONAL
from tieout.text.periods import mentioned_periods
from tieout.text.units import without_units

_PLAIN_CONSTANTS = {*range(13), 100, 360, 365}
_NEGATION = re.compile(r"\b(?:not|no|never|cannot|without)\b|n['’]t\b", re.I)
_DENIED = re.compile(rf"(?:{_NEGATION.pattern}) (?:be |an? )?(\w+)", re.I)
_ARITHMETIC = re.compile(r"\b(?:sum|combined|difference|average|ratio|changed?|growth)\b", re.I)
_MOST_OWN_WORDS = 0.25


@dataclass(frozen=True, slots=True)
class ModelDemand:
    """`settled` are the claims that the labels alone give for the question, if they give any.

    `is_alone` says that the claim is the whole answer, and so must cover the whole question.
    """

    inquiry: Inquiry
    settled: Sequence[Claim]
    is_alone: bool

    def faults(self, claim: Claim, found: Found) -> Iterator[str]:
        inquiry = self.inquiry
        scope = inquiry.demand
        cited = _Cited(claim, found)
        yield from scope.faults(claim, found)
        yield from self._of_the_constants(claim)
        if _is_backwards(claim, cited):
            yield "a change is the later figure less the earlier, and its inputs are the other way"
        yield from self._of_the_prose(claim, cited)
        if self.is_alone and not cited.quotes and puzzle_of(inquiry.subject, None):
            yield "the question asks why, and it quotes no cause"
        if claim.value is not None and self.settled:
            if not any(_is_the_same(claim, other) for other in self.settled):
                yield f"the labels that the question names give: {self.settled[0].text.rstrip('.')}"
            return
        yield from self._of_the_subject(claim, cited)
        yield from self._of_the_period(claim, cited)

    def _of_the_constants(self, claim: Claim) -> Iterator[str]:
        given = {amount.figure.value for amount in figures_in(self.inquiry.question)}
        for step in claim.program:
            for name in step.inputs:
                known = constant(name)
                if known and known.value not in given:
                    is_a_term = step.op in ("add", "subtract") and known.value != 1
                    if is_a_term or known.value not in _PLAIN_CONSTANTS:
                        yield f"{name} is neither cited nor given in the question"

    def _of_the_prose(self, claim: Claim, cited: "_Cited") -> Iterator[str]:
        said = claim.text
        for amount in reversed(figures_in(said)):
            said = said[: amount.start] + said[amount.end :]
        sources = f"{cited.words} {self.inquiry.question}"
        words = [word for word in tokens(without_units(said)) if word not in OF_ASKING]
        own = [word for word in words if word not in tokens(sources) and word.isalpha()]
        if len(own) > max(_MOST_OWN_WORDS * len(words), len(words) > 3):
            yield "it says more than what it cites"
        worked_out = set(tokens(" ".join(_ARITHMETIC.findall(said)))) - set(tokens(cited.words))
        if worked_out and cited.cells and not claim.program:
            yield "it speaks of arithmetic, and has no steps"
        if _NEGATION.search(said) and not _NEGATION.search(cited.words):
            yield "it denies something that what it cites does not"
        denied = _DENIED.findall(" ".join(sentence for _, sentence in cited.quotes))
        if not _NEGATION.search(said) and set(tokens(" ".join(denied))) & set(words):
            yield "it affirms something that what it cites denies"
        stated = {year for dated in located_periods(said) for year in dated.parts.years}
        if cited.years and (others := stated - cited.years):
            yield f"nothing that it cites is of {min(others)}"
        moves = {direction(found) for found in MOVEMENT.finditer(said)}
        backed = {direction(found) for found in MOVEMENT.finditer(cited.words)}
        if claim.program and claim.program[-1].op in CHANGES and (first := MOVEMENT.search(said)):
            item = cited.cells[0].cell.row_label if cited.cells else ""
            moves, backed = {direction(first)}, {direction_of(claim, item) or 0}
        if moves - backed and (claim.program or cited.quotes):
            yield "the direction that it states is not that of its evidence"

    def _of_the_subject(self, claim: Claim, cited: "_Cited") -> Iterator[str]:
        inquiry, known = self.inquiry, frozenset(tokens(cited.words))
        if stranger := stranger_in(inquiry, cited.sources[0].document, known):
            yield f"nothing that it cites is about {stranger}"
        if self.is_alone:
            yield from filter(None, (inquiry.doubt_about(s.document) for s in cited.sources))
        missing = unaccounted(inquiry, known, meanings(cited.words))
        asked = unaccounted(inquiry, frozenset(), frozenset())
        is_strict = claim.value is not None and self.is_alone
        if missing and (is_strict or 2 * len(missing) > len(asked)):
            yield f"what it cites says nothing of “{' '.join(missing)}”"
        for cell in (e.cell for e in cited.cells if len(cited.cells) <= 2 and e.cell.row_path):
            label = re.sub(r"\(.*?\)", " ", cell.row_path[-1])
            beyond = set(tokens(label)) - set(tokens(inquiry.question)) - OF_ASKING
            if beyond and not meanings(label) - OPTIONAL <= meanings(inquiry.question):
                yield f"“{cell.row_path[-1]}” says more than the question does"

    def _of_the_period(self, claim: Claim, cited: "_Cited") -> Iterator[str]:
        asked = mentioned_periods(self.inquiry.question) or list(
            filter(None, [self.inquiry.default_period])
        )
        years = {year for period in asked for year in period.years}
        if not years:
            return
        missing = years - cited.years
        if missing and (self.is_alone or missing == years):
            yield f"nothing that it cites is of {min(missing)}"
        quarters = {period.quarter for period in asked if not period.day}
        for evidence in cited.cells:
            period = period_of(evidence)
            is_within = period and min(years) - bool(claim.program) <= period.fiscal_year <= max(
                years
            )
            is_as_long = not quarters or (
                period and period.quarter in quarters and period.months != 1
            )
            if (period and not (is_within and is_as_long)) or is_still_to_come(evidence):
                yield f"the column “{evidence.cell.column_label}” is not the period asked for"


class _Cited:
    def __init__(self, claim: Claim, found: Found) -> None:
        self.sources = [found[source.id] for source in claim.citations]
        self.cells = [source for source in self.sources if isinstance(source, Evidence)]
        self.quotes = [
            (prose, sentence.text)
            for span in claim.citations
            if isinstance(span, Span) and isinstance(prose := found[span.id], Prose)
            for sentence in sentences_under(prose, span.start, span.end)
        ]
        profiles = [source.document.profile for source in self.sources]
        texts = [f"{profile.company or ''} {profile.title}" for profile in profiles]
        texts += [f"{prose.section}. {sentence}" for prose, sentence in self.quotes]
        for cell, title in ((each.cell, each.table_title) for each in self.cells):
            texts.append(f"{title}. {cell.row_label}. {cell.column_label}. {cell.text}")
        self.words = ". ".join(texts)
        self.years = {period.fiscal_year for e in self.cells if (period := period_of(e))}
        for prose, sentence in self.quotes:
            stated = {dated.parts.years[0] for dated in located_periods(sentence)}
            own = prose.document.profile.period
            self.years |= stated | ({own.fiscal_year} if own else set())


def _is_backwards(claim: Claim, cited: _Cited) -> bool:
    years = {e.cell.id: e.cell.period.fiscal_year for e in cited.cells if e.cell.period}
    changes = (step.inputs[:2] for step in claim.program if step.op in CHANGES)
    return any(years.get(first, 9999) < years.get(second, 0) for first, second in changes)


def _is_the_same(claim: Claim, other: Claim) -> bool:
    """A ratio may be given as a percentage."""
    if claim.value is None or other.value is None:
        return False
    one = Quantity(claim.value, claim.unit, claim.scale).whole
    another = Quantity(other.value, other.unit, other.scale).whole
    return abs(one - another) * 10**9 <= abs(another)
