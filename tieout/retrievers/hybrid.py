from tieout.domain.search import Hit, Scope
from tieout.retrievers.fusion import Fusion
from tieout.retrievers.keyword import Keyword
from tieout.retrievers.protocol import CorpusView
from tieout.retrievers.vector import Vector


class Hybrid(Fusion):
    """Vector and keyword search, fused."""

    def __init__(self) -> None:
        super().__init__(Vector(), Keyword())


class Auto:
    """The best general retriever of this release."""

    def retrieve(self, question: str, *, k: int, scope: Scope, corpus: CorpusView) -> list[Hit]:
        return Hybrid().retrieve(question, k=k, scope=scope, corpus=corpus)
