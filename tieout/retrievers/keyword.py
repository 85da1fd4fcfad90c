from tieout.domain.search import Hit, Scope
from tieout.retrievers.protocol import CorpusView


class Keyword:
    """The chunks that share the question's rarer words."""

    def retrieve(self, question: str, *, k: int, scope: Scope, corpus: CorpusView) -> list[Hit]:
        return corpus.matching_chunks(question, k=k, scope=scope)
