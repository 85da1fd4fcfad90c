"""How well a chunk answers what is asked, whichever report it is in: a weighted sum of signs."""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import NamedTuple

from tieout.graph.report_search import Passage
from tieout.retrievers.auto.candidates import Pool
from tieout.retrievers.auto.catalogue import Catalogue
from tieout.retrievers.auto.chunk_traits import row_fit, statement_of, stems, traits_of
from tieout.retrievers.auto.inquiry import Inquiry
from tieout.text.labels import OPTIONAL
from tieout.text.terms import terms

# Fitted to the tuning questions in `benchmarks/`, and rounded.
WEIGHTS = {
    "cosine": 5.0,
    "expanded_cosine": 5.0,
    "words": 2.0,
    "related_words": 1.0,
    "coverage": 1.0,
    "heading": 1.0,
    "topic_heading": 1.0,
    "metric": 1.0,
    "rows": 1.0,
    "needed_statement": 1.0,
    "figures_statement": 3.0,
    "named_statement": 3.0,
    "causes": 2.0,
    "table": 0.0,
    "why_table": -0.5,
    "figures": 0.5,
    "hypothetical": -0.5,
    "scrap": -3.0,
    "contents": -3.0,
}


class Scored(NamedTuple):
    """`items` numbers the needed line items that it prints."""

    passage: Passage
    score: float
    statement: str | None
    items: frozenset[int]
    signs: dict[str, float]


class Scorer:
    """Scales are set by the pool as it first is, so chunks that join it later compare."""

    def __init__(self, inquiry: Inquiry, pool: Pool, catalogue: Catalogue) -> None:
        self._inquiry, self._pool, self._catalogue = inquiry, pool, catalogue
        self._best_own = max(pool.own.values(), default=1.0)
        self._best_related = max(pool.related.values(), default=1.0)
        asked = stems(" ".join(inquiry.words))
        traits = [traits_of(p.text, p.is_table) for p in pool.passages.values()]
        counts = Counter(stem for own in traits for stem in asked & (own.body | own.heading))
        self._rarity = {s: math.log(1 + len(traits) / (1 + count)) for s, count in counts.items()}
        self._topics = [stems(phrase) for phrase in (*inquiry.topics, *inquiry.synonyms)]
        self._asked_terms = terms(" ".join(inquiry.words)) - OPTIONAL
        self._needs: dict[str | None, list[int]] = defaultdict(list)
        for number, item in enumerate(inquiry.items):
            self._needs[item.statement].append(number)

    def __call__(self, passage: Passage) -> Scored:
        inquiry, pool = self._inquiry, self._pool
        traits = traits_of(passage.text, passage.is_table)
        statement = self._statement(passage)
        fits = [row_fit(traits.rows, item.wordings) for item in inquiry.items]
        metric = self._metric(passage, traits.rows)
        # The statement counts for something even where its label for the item is unknown.
        needed = self._needs.get(statement, []) if statement else []
        need = max((0.5 + 0.5 * fits[number] for number in needed), default=0.0)
        signs = {
            "cosine": passage.cosines[0],
            "expanded_cosine": passage.cosines[-1],
            "words": pool.own.get(passage.id, 0) / self._best_own,
            "related_words": pool.related.get(passage.id, 0) / self._best_related,
            "coverage": self._share(traits.body | traits.heading),
            "heading": self._share(traits.heading),
            "topic_heading": any(topic <= traits.heading for topic in self._topics),
            "metric": metric,
            "rows": sum(fits) / len(fits) if fits else 0.0,
            "needed_statement": need * (not inquiry.is_why),
            "figures_statement": need * inquiry.is_figures**2 * (not inquiry.is_why),
            "named_statement": (statement in inquiry.statements)
            * (1 + max(metric, need > 0.5))
            / 2,
            "causes": traits.gives_causes * inquiry.is_why,
            "table": passage.is_table,
            "why_table": passage.is_table and inquiry.is_why,
            "figures": traits.has_figures,
            "hypothetical": traits.is_hypothetical,
            "scrap": traits.is_scrap,
            "contents": traits.is_contents,
        }
        items = frozenset(number for number, fit in enumerate(fits) if fit >= 0.5)
        return Scored(passage, _weighed(signs), statement, items, signs)

    def _statement(self, passage: Passage) -> str | None:
        report = self._catalogue.by_name.get(passage.document)
        if not report or not passage.is_table or report.document.id in self._pool.built:
            return self._pool.statements.get(passage.id)
        return statement_of(passage.text, report.document.profile.company)

    def _metric(self, passage: Passage, rows: tuple[frozenset[str], ...]) -> float:
        """The share of the question that the name of one of its metrics, or rows, accounts for."""
        named = [row for row in rows if row - OPTIONAL <= self._inquiry.terms]
        names = [*self._pool.metrics.get(passage.id, ()), *named]
        covered = (len(self._asked_terms.intersection(name)) for name in names)
        return max(covered, default=0) / max(len(self._asked_terms), 1)

    def _share(self, found: frozenset[str]) -> float:
        """Of the question's words, where the rarer count for more."""
        total = sum(self._rarity.values())
        return sum(self._rarity[stem] for stem in self._rarity.keys() & found) / (total or 1)


def _weighed(signs: Mapping[str, float]) -> float:
    return sum(WEIGHTS[name] * value for name, value in signs.items())
