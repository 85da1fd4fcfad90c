from tieout.domain.search import Hit, Scope
from tieout.retrievers.protocol import CorpusView


class Vector:
    """The chunks nearest in meaning to the question."""

    def retrieve(self, question: str, *, k: int, scope: Scope, corpus: CorpusView) -> list[Hit]:
        return corpus.nearest_chunks(corpus.embed_question(question), k=k, scope=scope)
