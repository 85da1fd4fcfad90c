from collections import defaultdict
from dataclasses import replace

from tieout.domain.search import Hit, Scope
from tieout.retrievers.protocol import CorpusView, Retriever

_DEPTH = 50
_RANK_OFFSET = 60


class Fusion:
    """Reciprocal rank fusion, which needs no common scale among its retrievers' scores."""

    def __init__(self, *retrievers: Retriever) -> None:
        self._retrievers = retrievers

    def retrieve(self, question: str, *, k: int, scope: Scope, corpus: CorpusView) -> list[Hit]:
        hits: dict[str, Hit] = {}
        scores: dict[str, float] = defaultdict(float)
        for retriever in self._retrievers:
            ranking = retriever.retrieve(question, k=max(k, _DEPTH), scope=scope, corpus=corpus)
            for rank, hit in enumerate(ranking, start=1):
                hits.setdefault(hit.id, hit)
                scores[hit.id] += 1 / (_RANK_OFFSET + rank)
        best = sorted(scores, key=scores.__getitem__, reverse=True)[:k]
        return [replace(hits[hit_id], score=scores[hit_id]) for hit_id in best]
