"""Questions as the network meets them. No gold is forced into a subgraph that misses it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from tieout.domain.search import Scope
from tieout.eval.dataset import Gold, Question
from tieout.graph.projection.arrays import Floats, Indices, Projection
from tieout.models.gnn import Inputs
from tieout.retrievers.gnn.features import inputs_of
from tieout.retrievers.gnn.query import Query
from tieout.retrievers.gnn.ranking import ranked
from tieout.retrievers.gnn.subgraph import subgraph_of
from tieout.retrievers.protocol import CorpusView

CUTOFF = 5


@dataclass(frozen=True, slots=True)
class Example:
    """`gold_of` gives for each chunk the piece of evidence that it is part of, or -1."""

    graph: Projection
    nodes: Indices
    without_vectors: Inputs  # They are most of the size, and the projection has them.
    gold_of: Indices
    gold_count: int

    @property
    def inputs(self) -> Inputs:
        return self.without_vectors._replace(node_vectors=self.graph.vectors[self.nodes])

    @property
    def is_learnable(self) -> bool:
        return bool((self.gold_of >= 0).any() and (self.gold_of < 0).any())

    def recall(self, logits: Floats) -> float:
        chunks = self.nodes[: len(self.gold_of)]
        order, _ = ranked(logits[: len(chunks)], self.graph.page_of[chunks])
        return len(set(self.gold_of[order[:CUTOFF]].tolist()) - {-1}) / self.gold_count


def examples_of(
    questions: Iterable[Question], graph: Projection, corpus: CorpusView
) -> list[Example]:
    examples = []
    for question in questions:
        query = Query.of(question.text, graph, Scope(), corpus)
        subgraph = subgraph_of(query)
        inputs = inputs_of(query, subgraph)._replace(node_vectors=graph.vectors[:0])
        gold_of = _gold_of(subgraph.chunks, question.gold, graph)
        examples.append(Example(graph, subgraph.nodes, inputs, gold_of, len(question.gold)))
    return examples


def _gold_of(chunks: Indices, gold: Sequence[Gold], graph: Projection) -> Indices:
    documents, pages = (
        graph.documents[graph.document_of[chunks]],
        graph.pages[graph.page_of[chunks]],
    )
    gold_of = np.full(len(chunks), -1)
    for number, piece in enumerate(gold):
        gold_of[(documents == piece.document) & ((pages == piece.page) | (not piece.page))] = number
    return gold_of
