"""Personalised PageRank from the triples nearest the question, as HippoRAG 2 does it."""

from typing import TYPE_CHECKING

import numpy as np

from tieout.domain.search import Hit, Scope
from tieout.graph.projection.arrays import Flags, Floats, Projection
from tieout.retrievers.layered import layered
from tieout.retrievers.naming import by_text_alone, named_in
from tieout.retrievers.protocol import CorpusView

if TYPE_CHECKING:
    from scipy.sparse import csr_array

_TRIPLES = _ENTITIES = 5
_NEARBY = 10
_CHUNK_WEIGHT = 0.05
_DAMPING = 0.5
_STEPS = 20  # Each halves the error.


class PPR:
    """The chunks at which a walk from the question's entities, and from like chunks, stays most."""

    def retrieve(self, question: str, *, k: int, scope: Scope, corpus: CorpusView) -> list[Hit]:
        view = layered(corpus)
        graph, vector = view.projection(scope), view.embed_question(question)
        documents = graph.documents_in(scope)
        in_scope = documents[graph.document_of]
        chunks = np.flatnonzero(in_scope)
        cosines = (graph.vectors[: graph.chunk_count] @ vector)[chunks]
        nearby = chunks[np.argsort(-cosines)[:_NEARBY]]
        if not named_in(question, vector, graph, documents, nearby):
            return by_text_alone(question, k, scope, view)
        restart = _entity_weights(graph, view.fact_vectors(graph) @ vector, in_scope)
        restart[chunks] = _CHUNK_WEIGHT * _from_0_to_1(cosines)
        ranks = pagerank(graph.adjacency(in_scope), restart)
        best = chunks[np.argsort(-ranks[chunks], kind="stable")[:k]]
        return view.hits({graph.id_of(chunk): float(ranks[chunk]) for chunk in best})


def pagerank(adjacency: "csr_array", restart: Floats) -> Floats:
    """Of a symmetric graph. A node with no edge gives its share back to the restart."""
    restart = restart / restart.sum()
    degrees = adjacency.sum(axis=1)
    is_alone, divisors = degrees == 0, np.where(degrees == 0, 1, degrees)
    ranks: Floats = restart
    for _ in range(_STEPS):
        walked = adjacency @ (ranks / divisors) + ranks[is_alone].sum() * restart
        ranks = (1 - _DAMPING) * restart + _DAMPING * walked
    return ranks


def _entity_weights(graph: Projection, fact_cosines: Floats, in_scope: Flags) -> Floats:
    """The mean score of an entity's triples among the best, less the more chunks mention it."""
    weights = np.zeros(len(graph.ids), np.float32)
    triples = graph.triples.items[in_scope[graph.triples.owners()]]
    if not len(triples):
        return weights
    scores = _from_0_to_1(fact_cosines[triples[:, 3]])
    best = np.argsort(-scores, kind="stable")[:_TRIPLES]
    entities, which = np.unique(triples[best][:, [0, 2]].ravel(), return_inverse=True)
    means = np.bincount(which, np.repeat(scores[best], 2)) / np.bincount(which)
    specific = means / np.maximum(graph.holders.sizes(entities), 1)
    kept = np.argsort(-specific, kind="stable")[:_ENTITIES]
    weights[entities[kept]] = specific[kept]
    return weights


def _from_0_to_1(scores: Floats) -> Floats:
    spread = np.ptp(scores)
    return (scores - scores.min()) / spread if spread else np.ones_like(scores)
