"""The words that say what a label or a sentence is about, weighed by how rare they are."""

import math
from collections import Counter
from functools import cache, lru_cache

from tieout.domain.document import Document, Paragraph
from tieout.text.periods import without_periods
from tieout.text.terms import terms
from tieout.text.units import without_units

_EMPTY = terms("total net other percent amount million billion thousand der die das und von")


@lru_cache(maxsize=16384)
def label_topics(label: str) -> frozenset[str]:
    return topics(without_units(without_periods(label)))


@lru_cache(maxsize=8192)  # A report's paragraphs are gone through twice.
def topics(text: str) -> frozenset[str]:
    return frozenset(term for term in terms(text) - _EMPTY if len(term) > 1 and term[0].isalpha())


class Vocabulary:
    """`paragraphs` has the topics of each paragraph of a document, by its position."""

    def __init__(self, document: Document) -> None:
        blocks = enumerate(document.blocks)
        self.paragraphs = {at: topics(b.text) for at, b in blocks if isinstance(b, Paragraph)}
        self._counts = Counter(topic for found in self.paragraphs.values() for topic in found)
        self.weight = cache(self._weight)

    def share(self, label: frozenset[str], text: frozenset[str]) -> float:
        """How much of a label a text names, from 0 to 1."""
        named = label & text
        return self.weight(named) / self.weight(label) if named else 0.0

    def _weight(self, found: frozenset[str]) -> float:
        paragraphs = len(self.paragraphs)
        return math.fsum(math.log(1 + paragraphs / (1 + self._counts[topic])) for topic in found)
