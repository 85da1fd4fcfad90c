"""A query-conditioned graph network, in the manner of GFM-RAG and G-reasoner."""

import os
from dataclasses import replace
from pathlib import Path

from tieout.domain.search import Hit, Scope
from tieout.graph.projection.arrays import Projection
from tieout.models.gnn import SHIPPED, Checkpoint, open_checkpoint, own_or_shipped
from tieout.retrievers.gnn.features import inputs_of
from tieout.retrievers.gnn.paths import Step, cypher_of, paths_to
from tieout.retrievers.gnn.query import Query
from tieout.retrievers.gnn.ranking import ranked
from tieout.retrievers.gnn.subgraph import subgraph_of
from tieout.retrievers.hybrid import Hybrid
from tieout.retrievers.layered import LayeredView, layered
from tieout.retrievers.naming import by_text_alone
from tieout.retrievers.protocol import CorpusView


class GNN:
    """With no checkpoint given: the one that `tieout train` kept, else the one tieout ships."""

    def __init__(self, checkpoint: str | os.PathLike[str] | None = None) -> None:
        self._checkpoint = None if checkpoint is None else Path(checkpoint).expanduser()

    def retrieve(self, question: str, *, k: int, scope: Scope, corpus: CorpusView) -> list[Hit]:
        view = layered(corpus)
        own = view.resources.checkpoint
        network = open_checkpoint(self._checkpoint) if self._checkpoint else own_or_shipped(own)
        network.check_made_for(view.embedder)
        graph = view.projection(scope)
        query = Query.of(question, graph, scope, view)
        if not (query.named and len(query.nearest)):
            return by_text_alone(question, k, scope, view)
        subgraph = subgraph_of(query)
        inputs = inputs_of(query, subgraph)
        outputs = network(inputs)
        places, scores = ranked(
            outputs.logits[: subgraph.chunk_count], graph.page_of[subgraph.chunks]
        )
        paths = paths_to(places[:k], query, subgraph, inputs, outputs)
        hits = _hits(paths, scores[:k].tolist(), graph, view)
        if len(hits) < k:
            seen = {hit.id for hit in hits}
            others = Hybrid().retrieve(question, k=k, scope=scope, corpus=view)
            hits += (replace(hit, score=0.0) for hit in others if hit.id not in seen)
        return hits[:k]


def checkpoint_of(view: LayeredView) -> Checkpoint:
    """The user's, unless it is for another embedder and the shipped one is not."""
    own = own_or_shipped(view.resources.checkpoint)
    if own.embedder.matches(view.embedder):
        return own
    shipped = open_checkpoint(SHIPPED)
    return shipped if shipped.embedder.matches(view.embedder) else own


def _hits(
    paths: list[list[Step]], scores: list[float], graph: Projection, view: LayeredView
) -> list[Hit]:
    """A node that was removed during the search is left out."""
    ids = [[graph.id_of(step.node) for step in path] for path in paths]
    nodes = {hit.id: hit for hit in view.hits({identity: 0 for own in ids for identity in own})}
    hits = []
    for path, (*before, own), score in zip(paths, ids, scores, strict=True):
        if own in nodes:
            via = tuple(_label(nodes[identity]) for identity in before if identity in nodes)
            hits.append(replace(nodes[own], score=score, via=via, path=cypher_of(path, graph)))
    return hits


def _label(node: Hit) -> str:
    return node.text if node.kind == "entity" else f"{node.document}, page {node.page}"
