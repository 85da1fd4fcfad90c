"""From scored chunks to hits: the shares take turns, and each takes what adds most."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from tieout.domain.search import Hit
from tieout.retrievers.auto.scoring import Scored
from tieout.text.glossary import Item

_SAME_PAGE, _SAME_PAGE_BUT_NEW_ITEM, _SAME_KIND = 2.5, 1.0, 2.5
# What is left of a statement's gain once it has a hit: for another item, or another report.
_STATEMENT_AGAIN = 0.4

Preference = Callable[[Scored], float]


class Claim(NamedTuple):
    """A share's candidates, its preference among them, and how often its turn comes."""

    scored: Sequence[Scored]
    preference: Preference
    weight: float


def choose(claims: Sequence[Claim], k: int, *, wants_variety: bool) -> list[Hit]:
    """Scores of different claims do not compare, so a hit's score is 1 / rank.

    Where each report gets few hits, a table and a paragraph tell more than two tables that agree.
    """
    taken = _Taken(wants_variety)
    rankings = [_ranking(claim.scored, claim.preference, taken) for claim in claims]
    turns = sorted(
        ((turn + 1) / claim.weight, at)
        for at, claim in enumerate(claims)
        for turn in range(min(k, len(claim.scored)))
    )
    chosen = islice(filter(None, (next(rankings[at], None) for _, at in turns)), k)
    passages = (chunk.passage for chunk in chosen)
    return [
        Hit(own.id, "chunk", own.document, own.page, own.text, 1 / rank)
        for rank, own in enumerate(passages, start=1)
    ]


class _Taken:
    def __init__(self, wants_variety: bool) -> None:
        self.chunks: set[str] = set()
        self._wants_variety = wants_variety
        self._kinds: set[tuple[str, bool]] = set()
        self._pages: Counter[Hashable] = Counter()
        self._items: dict[Hashable, set[Item]] = defaultdict(set)
        self._statements: dict[tuple[str, str | None], set[Item]] = {}

    def add(self, chunk: Scored) -> None:
        passage, page = chunk.passage, self._page(chunk)
        self.chunks.add(passage.id)
        self._kinds.add((passage.document, passage.is_table))
        self._pages[page] += 1
        self._items[page] |= chunk.items
        self._statements.setdefault((passage.document, chunk.statement), set()).update(chunk.items)

    def worth(self, chunk: Scored, statements: set[str | None]) -> float:
        """What it adds to those taken, for a share that has these statements. It never rises."""
        passage, page = chunk.passage, self._page(chunk)
        if (shown := self._statements.get((passage.document, chunk.statement))) is None:
            left = _STATEMENT_AGAIN if chunk.statement in statements else 1.0
        else:
            left = _STATEMENT_AGAIN * bool(chunk.items - shown)
        repeat = _SAME_PAGE_BUT_NEW_ITEM if chunk.items - self._items[page] else _SAME_PAGE
        is_alike = self._wants_variety and (passage.document, passage.is_table) in self._kinds
        loss = repeat * min(self._pages[page], 2) + _SAME_KIND * is_alike
        return chunk.score + left * chunk.as_statement - loss

    def _page(self, chunk: Scored) -> Hashable:
        """For variety, the paragraph beneath a table is no repeat of it."""
        return chunk.place, self._wants_variety and chunk.passage.is_table


def _ranking(scored: Sequence[Scored], preference: Preference, taken: _Taken) -> Iterator[Scored]:
    """Takes each chunk as it yields it. A chunk is weighed anew only when it comes to the top."""
    statements: set[str | None] = set()
    liked = [preference(chunk) for chunk in scored]

    def entry(at: int) -> tuple[float, str, int]:
        return -taken.worth(scored[at], statements) - liked[at], scored[at].passage.id, at

    heap = sorted(map(entry, range(len(scored))))
    while heap:
        before, chunk, at = heapq.heappop(heap)
        if chunk in taken.chunks:
            continue
        if (now := entry(at))[0] > before:
            heapq.heappush(heap, now)
        else:
            taken.add(scored[at])
            statements.add(scored[at].statement)
            yield scored[at]
