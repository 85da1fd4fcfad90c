"""A question as the graph sees it: its seeds, and how well any node matches it."""

from dataclasses import dataclass
from typing import Self

import numpy as np

from tieout.domain.search import Hit, Scope
from tieout.graph.projection.arrays import Flags, Floats, Indices, Projection, places_in
from tieout.retrievers.gnn.sources import sources_of
from tieout.retrievers.naming import LONGEST_QUESTION, Named, named_in
from tieout.retrievers.protocol import CorpusView
from tieout.text.stems import stems

_TEXT_SEEDS, _OTHERS = 30, 10
_MOST_TERMS = 48


@dataclass(frozen=True, slots=True)
class Query:
    """`nearest` and `matching` are chunks, best first. `in_scope` is by document.

    If a company is named, they are from its likeliest reports, and `elsewhere` from any document.
    """

    graph: Projection
    in_scope: Flags
    vector: Floats
    terms: Indices
    named: Named
    nearest: Indices
    matching: Indices
    bm25: Floats
    elsewhere: Indices
    document_traits: Floats

    @classmethod
    def of(cls, question: str, graph: Projection, scope: Scope, corpus: CorpusView) -> Self:
        question, in_scope = question[:LONGEST_QUESTION], graph.documents_in(scope)
        rest, traits, likeliest = sources_of(question, graph, in_scope)
        vector, terms = corpus.embed_question(rest), graph.terms_among(stems(rest))
        terms = np.sort(terms[np.argsort(-graph.idf[terms], kind="stable")[:_MOST_TERMS]])
        own = Scope(tuple(graph.documents[likeliest].tolist())) if len(likeliest) else scope
        nearest, _ = _nodes(corpus.nearest_chunks(vector, k=_TEXT_SEEDS, scope=own), graph)
        matching, bm25 = _nodes(corpus.matching_chunks(rest, k=_TEXT_SEEDS, scope=own), graph)
        others = [] if own is scope else corpus.matching_chunks(question, k=_OTHERS, scope=scope)
        named = named_in(question, vector, graph, in_scope, np.union1d(nearest[:5], matching[:5]))
        seeds = nearest, matching, bm25, _nodes(others, graph)[0]
        return cls(graph, in_scope, vector, terms, named, *seeds, traits)

    @property
    def weights(self) -> Floats:
        """Each term's share of the question."""
        idf = self.graph.idf[self.terms]
        shares: Floats = idf / (idf.sum() or 1)
        return shares

    def cosines(self, nodes: Indices) -> Floats:
        cosines: Floats = np.vecdot(self.graph.vectors[nodes], self.vector)
        return cosines

    def held_terms(self, nodes: Indices) -> Floats:
        """A row for each node: 1 for each of the question's terms that its text has."""
        owners, terms = self.graph.terms.of(nodes)
        is_asked = np.isin(terms, self.terms, kind="table")
        held = np.zeros((len(nodes), len(self.terms)), np.float32)
        held[owners[is_asked], np.searchsorted(self.terms, terms[is_asked])] = 1
        return held

    def is_named(self, entities: Indices) -> Flags:
        return places_in(np.sort(self.named.entities), entities) >= 0


def _nodes(hits: list[Hit], graph: Projection) -> tuple[Indices, Floats]:
    nodes = graph.chunks_with([hit.id for hit in hits])
    return nodes[nodes >= 0], np.array([hit.score for hit in hits], np.float32)[nodes >= 0]
