from tieout.domain.search import Hit, Scope
from tieout.retrievers.layered import at_least, layered, within_budget
from tieout.retrievers.protocol import CorpusView


class Raptor:
    """RAPTOR's collapsed tree: chunks and the summaries of all documents' trees, ranked as one."""

    def __init__(self, *, max_tokens: int = 3500) -> None:
        at_least(1, max_tokens=max_tokens)
        self._max_tokens = max_tokens

    def retrieve(self, question: str, *, k: int, scope: Scope, corpus: CorpusView) -> list[Hit]:
        trees = layered(corpus).search_of("raptor", scope)
        vector = corpus.embed_question(question)
        nodes = corpus.nearest_chunks(vector, k=k, scope=scope)
        nodes += trees.nearest_summaries(vector.tolist(), k)
        return within_budget(sorted(nodes, key=lambda hit: -hit.score)[:k], self._max_tokens)
