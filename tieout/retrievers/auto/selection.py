"""From scored chunks to hits: the shares take turns, and each takes what adds most."""

import heapq
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence

from tieout.domain.search import Hit
from tieout.retrievers.auto.scoring import Scored

_SAME_PAGE = 2.5
_SAME_PAGE_NEW_ITEM = 1.0
_NEW_STATEMENT = 2.0

Preference = Callable[[Scored], float]


def choose(
    scored: Sequence[Scored],
    shares: Sequence[tuple[Preference, float]],
    statements: frozenset[str],
    k: int,
) -> list[Hit]:
    """A share has a preference among chunks and a weight. Each of `statements` should get a hit.

    Scores of different shares do not compare, so a hit's score is 1 / rank.
    """
    taken = _Taken(statements)
    rankings = [_ranking(scored, preference, taken) for preference, _ in shares]
    turns = sorted(
        ((turn + 1) / weight, number)
        for number, (_, weight) in enumerate(shares)
        for turn in range(min(k, len(scored)))
    )
    hits = []
    for rank, (_, number) in enumerate(turns[: min(k, len(scored))], start=1):
        chunk = next(rankings[number])
        taken.add(chunk)
        own = chunk.passage
        hits.append(Hit(own.id, "chunk", own.document, own.page, own.text, 1 / rank))
    return hits


class _Taken:
    def __init__(self, statements: frozenset[str]) -> None:
        self.chunks: set[str] = set()
        self._wanted = statements
        self._pages: Counter[tuple[str, int]] = Counter()
        self._items: dict[tuple[str, int], set[int]] = defaultdict(set)
        self._statements: set[tuple[str, str | None]] = set()

    def add(self, chunk: Scored) -> None:
        page = chunk.passage.document, chunk.passage.page
        self.chunks.add(chunk.passage.id)
        self._pages[page] += 1
        self._items[page] |= chunk.items
        self._statements.add((page[0], chunk.statement))

    def worth(self, chunk: Scored) -> float:
        """What it adds to those taken. This never rises as more are."""
        page = chunk.passage.document, chunk.passage.page
        is_new = (page[0], chunk.statement) not in self._statements
        repeats = _SAME_PAGE_NEW_ITEM if chunk.items - self._items[page] else _SAME_PAGE
        gain = _NEW_STATEMENT * (is_new and chunk.statement in self._wanted)
        return chunk.score + gain - repeats * min(self._pages[page], 2)


def _ranking(scored: Sequence[Scored], preference: Preference, taken: _Taken) -> Iterator[Scored]:
    """A chunk is weighed anew only when it comes to the top."""
    liked = [preference(chunk) for chunk in scored]
    heap = [(-taken.worth(chunk) - liked[at], at) for at, chunk in enumerate(scored)]
    heapq.heapify(heap)
    while heap:
        before, at = heapq.heappop(heap)
        if scored[at].passage.id in taken.chunks:
            continue
        if (now := -taken.worth(scored[at]) - liked[at]) > before:
            heapq.heappush(heap, (now, at))
        else:
            yield scored[at]
