"""The search for a question that names no company, period or line item of the corpus."""

from tieout.domain.errors import NotBuiltError
from tieout.domain.search import Hit, Scope
from tieout.retrievers.gnn import GNN, checkpoint_of
from tieout.retrievers.graphrag import GraphRAGScored
from tieout.retrievers.hybrid import Hybrid
from tieout.retrievers.layered import LayeredView
from tieout.retrievers.naming import by_text_alone


def general(question: str, k: int, scope: Scope, view: LayeredView) -> list[Hit]:
    """The best retriever that the corpus is ready for."""
    try:
        view.search_of("entities", scope)
        if (checkpoint := checkpoint_of(view)).embedder.matches(view.embedder):
            return GNN(checkpoint.path).retrieve(question, k=k, scope=scope, corpus=view)
        hits = GraphRAGScored().retrieve(question, k=k, scope=scope, corpus=view)
    except NotBuiltError:
        return by_text_alone(question, k, scope, view)
    if len(hits) == k and all(hit.kind == "chunk" for hit in hits):
        return hits
    return Hybrid().retrieve(question, k=k, scope=scope, corpus=view)
