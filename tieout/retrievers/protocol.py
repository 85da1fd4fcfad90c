"""What a retriever is, and what it may see."""

from collections.abc import Sequence
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from tieout.domain.search import Hit, Scope
from tieout.graph.store import Store
from tieout.models.embedder import Embedder


class CorpusView:
    """A corpus, read-only."""

    def __init__(self, store: Store, embedder: Embedder) -> None:
        self._store = store
        self._embedder = embedder

    def cypher(self, query: str, /, **parameters: Any) -> list[dict[str, Any]]:
        return self._store.cypher(query, parameters)

    def embed(self, texts: Sequence[str]) -> NDArray[np.float32]:
        """Unit vectors from the model that embedded the chunks."""
        return self._embedder.embed(texts)

    def embed_question(self, text: str) -> NDArray[np.float32]:
        """One unit vector to search with. Some models embed a question unlike a passage."""
        vector: NDArray[np.float32] = self._embedder.embed_queries([text])[0]
        return vector

    def nearest_chunks(self, vector: NDArray[np.float32], *, k: int, scope: Scope) -> list[Hit]:
        """From the vector index. A score is (1 + cosine) / 2."""
        return self._store.nearest_chunks(vector.tolist(), k, scope)

    def matching_chunks(self, text: str, *, k: int, scope: Scope) -> list[Hit]:
        """From the full-text index, by BM25. The text is words, never Lucene syntax."""
        return self._store.matching_chunks(text, k, scope)


class Retriever(Protocol):
    def retrieve(self, question: str, *, k: int, scope: Scope, corpus: CorpusView) -> list[Hit]:
        """At most k hits from the documents in scope, best first."""
        ...
