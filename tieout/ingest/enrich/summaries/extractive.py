"""Summaries made of the sources' own sentences and rows."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache

from tieout.domain.knowledge import Statement, Summary
from tieout.ingest.enrich.entities.words import GRAMMAR
from tieout.ingest.enrich.summaries.brief import Brief, Summarised
from tieout.text.tokens import rough_tokens

_WORD = re.compile(r"[^\W\d_]{3,}")
_CANDIDATES = 30
_SAYS_THE_SAME = 0.7


class ExtractiveSummariser:
    name = "extractive/2"
    most_facts = 10

    def summarise(self, briefs: Sequence[Brief]) -> list[Summarised]:
        return [Summarised(self.summary(brief)) for brief in briefs]

    def summary(self, brief: Brief) -> Summary:
        """The first statements that fit and say something new. None is cut short."""
        first = brief.statements[:_CANDIDATES]
        candidates = [statement for statement in first if _is_whole(statement.text)] or first
        chosen: list[Statement] = []
        room = brief.tokens
        for statement in candidates:
            size = rough_tokens(statement.text)
            if size <= room and not any(_repeats(statement, other) for other in chosen):
                chosen.append(statement)
                room -= size
        chosen = chosen or [min(candidates, key=lambda statement: len(statement.text))]
        return Summary(brief.title, tuple(chosen), brief.rating, self.name)


class Centrality:
    """Ranks statements by their TF-IDF cosine to the sum of their group."""

    def __init__(self, texts: Iterable[str]) -> None:
        documents = [content_words(text) for text in texts]
        counts = Counter(word for words in documents for word in words)
        self._weights = {w: math.log(1 + len(documents) / n) for w, n in counts.items()}

    def ranked(self, statements: Sequence[Statement]) -> list[Statement]:
        words = [sorted(content_words(statement.text)) for statement in statements]
        counts = Counter(word for own in words for word in own)

        def centrality(at: int) -> float:
            squares = [self._weights.get(word, 1.0) ** 2 for word in words[at]]
            shared = sum(s * counts[word] for s, word in zip(squares, words[at], strict=True))
            return shared / math.sqrt(sum(squares) or 1)

        return [statements[at] for at in sorted(range(len(words)), key=centrality, reverse=True)]


@lru_cache(maxsize=1 << 14)
def content_words(text: str) -> frozenset[str]:
    return frozenset(_WORD.findall(text.casefold())) - GRAMMAR


def _is_whole(text: str) -> bool:
    """A row or a sentence, and not "(In millions)" or what a page break has left of one."""
    return ": " in text or (
        text.rstrip('”"’').endswith((".", "。")) and not text.split()[0].islower()
    )


def _repeats(statement: Statement, other: Statement) -> bool:
    first, second = content_words(statement.text), content_words(other.text)
    return statement.text == other.text or len(first & second) > _SAYS_THE_SAME * len(
        first | second
    )
