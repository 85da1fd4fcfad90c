"""The search for a question that names no company, period or line item of the corpus."""

from tieout.domain.search import Hit, Scope
from tieout.retrievers.hybrid import Hybrid
from tieout.retrievers.layered import LayeredView


def general(question: str, k: int, scope: Scope, view: LayeredView) -> list[Hit]:
    return Hybrid().retrieve(question, k=k, scope=scope, corpus=view)
