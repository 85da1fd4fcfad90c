"""GraphRAG's local search, as published and with its chunks scored against the question."""

from collections.abc import Sequence
from dataclasses import replace

from tieout.domain.search import Hit, Scope
from tieout.graph.layer_search import LayerSearch, NearEntity
from tieout.retrievers.chunk_scores import scored_chunks
from tieout.retrievers.focus import focus_of
from tieout.retrievers.layered import LayeredView, at_least, layered, within_budget
from tieout.retrievers.protocol import CorpusView

_CHUNK_SHARE, _FACT_SHARE, _REPORT_SHARE = 0.5, 0.35, 0.15
_LEADING_CHUNKS = 5
_RELATIONS_AN_ENTITY = 10
_OUT_OF_FOCUS = 0.4


class GraphRAG:
    """The entities nearest the question, with their chunks, relations and communities' reports.

    Five chunks lead, so that its top five compare with other retrievers'. The rest follow in
    proportion to their shares of the budget. The method has no scores, so a score is 1 / rank.
    """

    def __init__(self, *, entities: int = 20, level: int = 2, max_tokens: int = 12_000) -> None:
        at_least(1, entities=entities, max_tokens=max_tokens)
        at_least(0, level=level)
        self._entities, self._level, self._max_tokens = entities, level, max_tokens

    def retrieve(self, question: str, *, k: int, scope: Scope, corpus: CorpusView) -> list[Hit]:
        graph = layered(corpus).search_of("entities", scope)
        layered(corpus).warn_unless_current("communities", scope)
        near = graph.nearest_entities(corpus.embed_question(question).tolist(), self._entities)
        chunks = self._fitted(graph.chunks_of(_ids(near), k), _CHUNK_SHARE)
        leading, rest = chunks[:_LEADING_CHUNKS], chunks[_LEADING_CHUNKS:]
        hits = leading + _interleaved([(rest, _CHUNK_SHARE), *self._context(graph, near, k)])
        return [replace(hit, score=1 / rank) for rank, hit in enumerate(hits[:k], start=1)]

    def _context(
        self, graph: LayerSearch, near: Sequence[NearEntity], k: int
    ) -> list[tuple[list[Hit], float]]:
        """The entities and their relations, and the reports, each with their share."""
        relations = graph.relations_of(_ids(near), min(k, _RELATIONS_AN_ENTITY * len(near)))
        facts = _interleaved([([entity.hit for entity in near], 1), (relations, 1)])
        reports = [r.hit(r.statements) for r in graph.reports_of(_ids(near), self._level, k)]
        return [
            (self._fitted(facts, _FACT_SHARE), _FACT_SHARE),
            (self._fitted(reports, _REPORT_SHARE), _REPORT_SHARE),
        ]

    def _fitted(self, hits: list[Hit], share: float) -> list[Hit]:
        return within_budget(hits, share * self._max_tokens)


class GraphRAGScored(GraphRAG):
    """Local search whose chunks are ranked by the question and by their links to what it names.

    All the chunks that fit come first. The entities, relations and reports follow, scored 0.
    """

    def retrieve(self, question: str, *, k: int, scope: Scope, corpus: CorpusView) -> list[Hit]:
        view = layered(corpus)
        graph = view.search_of("entities", scope)
        near, ranked = self._ranked(question, k, scope, view)
        if focus := focus_of(question, view.documents(scope)):
            near, own = self._ranked(focus.question, k, focus.scope, view)
            best = {hit.id: replace(hit, score=_OUT_OF_FOCUS * hit.score) for hit in ranked}
            best |= {h.id: h for h in own if h.id not in best or h.score > best[h.id].score}
            ranked = sorted(best.values(), key=lambda hit: -hit.score)
        hits = self._fitted(ranked[:k], _CHUNK_SHARE)
        if len(hits) < k:
            view.warn_unless_current("communities", scope)
            hits += (replace(hit, score=0.0) for hit in _interleaved(self._context(graph, near, k)))
        return hits[:k]

    def _ranked(
        self, question: str, k: int, scope: Scope, view: LayeredView
    ) -> tuple[list[NearEntity], list[Hit]]:
        vector = view.embed_question(question)
        near = view.within(scope).nearest_entities(vector.tolist(), self._entities)
        return near, scored_chunks(question, vector, near, k=k, scope=scope, corpus=view)


def _ids(near: Sequence[NearEntity]) -> list[str]:
    return [entity.hit.id for entity in near]


def _interleaved(rankings: Sequence[tuple[list[Hit], float]]) -> list[Hit]:
    """Each ranking takes turns in proportion to its weight."""
    turns = [
        ((rank + 0.5) / weight, hit) for hits, weight in rankings for rank, hit in enumerate(hits)
    ]
    return [hit for _, hit in sorted(turns, key=lambda turn: turn[0])]
