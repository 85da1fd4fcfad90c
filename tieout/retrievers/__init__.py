"""Retrievers. Any object with the method of `Retriever` is one, and so is a fusion of several."""

from tieout.domain.search import Hit, Scope
from tieout.retrievers.auto import Auto
from tieout.retrievers.fusion import Fusion
from tieout.retrievers.gnn import GNN
from tieout.retrievers.graphrag import GraphRAG, GraphRAGScored
from tieout.retrievers.graphrag_global import GraphRAGGlobal
from tieout.retrievers.hybrid import Hybrid
from tieout.retrievers.keyword import Keyword
from tieout.retrievers.ppr import PPR
from tieout.retrievers.protocol import CorpusView, Retriever
from tieout.retrievers.raptor import Raptor
from tieout.retrievers.rerank import Rerank
from tieout.retrievers.vector import Vector

__all__ = [
    "GNN",
    "PPR",
    "Auto",
    "CorpusView",
    "Fusion",
    "GraphRAG",
    "GraphRAGGlobal",
    "GraphRAGScored",
    "Hit",
    "Hybrid",
    "Keyword",
    "Raptor",
    "Rerank",
    "Retriever",
    "Scope",
    "Vector",
]
