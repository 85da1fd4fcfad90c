"""How well a chunk answers what is asked, whichever report it is in: a weighted sum of signs."""

import math
from collections import Counter
from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

from tieout.graph.report_search import Passage
from tieout.retrievers.auto.candidates import Pool
from tieout.retrievers.auto.catalogue import Catalogue, Report
from tieout.retrievers.auto.chunk_traits import (
    Traits,
    row_fit,
    split,
    statement_of,
    stems,
    traits_of,
)
from tieout.retrievers.auto.inquiry import Inquiry
from tieout.retrievers.auto.phrasing import content_words
from tieout.retrievers.auto.timing import Timing
from tieout.text.glossary import Item
from tieout.text.labels import OPTIONAL
from tieout.text.terms import terms

# The weights were set on `benchmarks/tuning_auto.jsonl`. Each sign but the cosines is 1 at most.
_COSINE, _EXPANDED_COSINE = 6.0, 8.0
_WORDS, _RELATED_WORDS, _COVERAGE = 2.3, 2.0, 2.3
_HEADING, _TOPIC_HEADING = 0.7, 1.3
_METRIC, _ROWS, _FIGURES, _TABLE_TO_RANK = 1.5, 0.7, 1.8, 1.5
_CAUSES, _CAUSES_OF_THE_ITEM, _MOVE, _FORECAST = 3.5, 1.5, 2.5, 3.0
_EARLIER_YEAR, _HYPOTHETICAL, _SCRAP, _CONTENTS = -1.5, -0.7, -4.0, -5.0
_NEEDED_STATEMENT, _STATEMENT_OF_FIGURES, _NAMED_STATEMENT = 3.0, 5.0, 4.0


class Scored(NamedTuple):
    """`as_statement` is what it gains as part of a statement that is needed and has no hit yet.

    `items` are the needed line items that it prints. `words` are those of the question that it has,
    and `coverage` their share, where the rarer count for more. `place` is its page or, in a
    document that has just one, its section.
    """

    passage: Passage
    place: tuple[str, int, str]
    score: float
    statement: str | None
    as_statement: float
    items: frozenset[Item]
    words: frozenset[str]
    coverage: float


class Scorer:
    """Scales are set by the pool as it first is, so chunks that join it later compare."""

    def __init__(self, inquiry: Inquiry, timing: Timing, pool: Pool, catalogue: Catalogue) -> None:
        self._inquiry, self._pool, self._catalogue = inquiry, pool, catalogue
        self._year = max((parts.years[0] for parts in timing.periods), default=None)
        self._is_forecast = timing.is_forecast
        self._best_own = max(pool.own.values(), default=1.0)
        self._best_related = max(pool.related.values(), default=1.0)
        asked = stems(" ".join(inquiry.words))
        traits = [traits_of(p.text, p.is_table) for p in pool.passages.values()]
        counts = Counter(stem for own in traits for stem in asked & (own.body | own.heading))
        rarity = {stem: math.log(1 + len(traits) / (1 + count)) for stem, count in counts.items()}
        self._shares = {stem: own / sum(rarity.values()) for stem, own in sorted(rarity.items())}
        self._topics = _stemmed([*inquiry.topics, *inquiry.synonyms])
        self._first_item = _stemmed(inquiry.items[0].wordings if inquiry.items else ())
        self._asked_terms = terms(" ".join(inquiry.words)) - OPTIONAL

    def __call__(self, passage: Passage) -> Scored:
        pool, report = self._pool, self._catalogue.by_name.get(passage.document)
        traits = traits_of(passage.text, passage.is_table)
        fits = [row_fit(traits.rows, item.wordings) for item in self._inquiry.items]
        words = (traits.body | traits.heading).intersection(self._shares)
        metric, coverage = self._metric(passage, traits), self._share(words)
        related = pool.related.get(passage.id, 0) / self._best_related
        score = (
            _COSINE * passage.cosines[0]
            + _EXPANDED_COSINE * passage.cosines[-1]
            + _WORDS * pool.own.get(passage.id, 0) / self._best_own
            + _RELATED_WORDS * related
            + _COVERAGE * coverage
            + _HEADING * self._share(traits.heading)
            + _TOPIC_HEADING * any(topic <= traits.heading for topic in self._topics)
            + _METRIC * metric
            + _ROWS * sum(fits) / max(len(fits), 1)
            + _EARLIER_YEAR * self._is_of_an_earlier_year(traits, report)
            + self._as_a_kind_of_text(traits, max(coverage, related))
        )
        statement = self._statement(passage, report)
        items = frozenset(compress(self._inquiry.items, (fit >= 0.5 for fit in fits)))
        gain = self._as_statement(statement, fits, metric) if statement else 0.0
        section = split(passage.text)[0] if report and report.document.pages == 1 else ""
        place = passage.document, passage.page, section
        return Scored(passage, place, score, statement, gain, items, words, coverage)

    def _as_a_kind_of_text(self, traits: Traits, relevance: float) -> float:
        """Figures, causes and forecasts count only as far as they are about what is asked."""
        score = _FIGURES * traits.has_figures * relevance + _HYPOTHETICAL * traits.is_hypothetical
        score += _SCRAP * traits.is_scrap + _CONTENTS * traits.is_contents
        if self._inquiry.is_why and traits.gives_causes:
            # A paragraph that explains a line names it in its heading or its first words.
            starts = (traits.heading, *traits.leads)
            is_of_it = any(wording <= own for wording in self._first_item for own in starts)
            score += traits.gives_causes * (_CAUSES * relevance + _CAUSES_OF_THE_ITEM * is_of_it)
        if self._inquiry.is_why:
            score += _MOVE * max(map(self._share, traits.moves), default=0) ** 2
        score += _TABLE_TO_RANK * (self._inquiry.is_ranking and len(traits.rows) > 3)
        if self._is_forecast and traits.looks_ahead and self._year in {*traits.years, None}:
            score += _FORECAST * relevance
        return score

    def _statement(self, passage: Passage, report: Report | None) -> str | None:
        if not report or not passage.is_table or report.document.id in self._pool.built:
            return self._pool.statements.get(passage.id)
        return statement_of(passage.text, report.document.profile.company)

    def _as_statement(self, statement: str, fits: Sequence[float], metric: float) -> float:
        """It keeps most of its gain even where its label for the item is not one that is known."""
        inquiry = self._inquiry
        own = [
            f for f, item in zip(fits, inquiry.items, strict=True) if item.statement == statement
        ]
        gain = _NAMED_STATEMENT * (statement in inquiry.statements)
        if own:
            needed = _NEEDED_STATEMENT + _STATEMENT_OF_FIGURES * inquiry.is_figures**2
            gain += needed * (0.25 if inquiry.is_why else 1)
        return gain * (2 + max([*own, metric])) / 3

    def _metric(self, passage: Passage, traits: Traits) -> float:
        """The share of the question that the name of one of its metrics, or rows, accounts for."""
        named = [row for row in traits.rows if row - OPTIONAL <= self._inquiry.terms]
        names = [*self._pool.metrics.get(passage.id, ()), *named]
        covered = (len(self._asked_terms.intersection(name)) for name in names)
        return max(covered, default=0) / max(len(self._asked_terms), 1)

    def _is_of_an_earlier_year(self, traits: Traits, report: Report | None) -> bool:
        """A report also discusses the year before, in the same words."""
        years = [self._year] if self._year else []
        if report and report.periods:
            # A quarter can end in the calendar year before the one that names it.
            years += [report.periods[0].fiscal_year, report.until.year]
        return bool(traits.years) and max(traits.years) < min(years, default=0)

    def _share(self, found: frozenset[str]) -> float:
        return sum(share for stem, share in self._shares.items() if stem in found)


def _stemmed(phrases: Sequence[str]) -> list[frozenset[str]]:
    return list(filter(None, (stems(" ".join(content_words(phrase))) for phrase in phrases)))
