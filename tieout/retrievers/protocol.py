"""What a retriever is, and what it may see."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from tieout.domain.search import Hit, Scope
from tieout.graph.projection.arrays import Projection
from tieout.graph.projection.cache import Projections
from tieout.graph.store import Store
from tieout.models.embedder import Embedder

if TYPE_CHECKING:
    from scipy.sparse import csr_array


class Graph(NamedTuple):
    """Chunks and entities, with a row of each array for each of `ids`.

    `adjacency` is symmetric: 1 for a mention, 2 for each triple. A figure's vector is zero.
    """

    ids: list[str]
    is_chunk: NDArray[np.bool_]
    vectors: NDArray[np.float32]
    adjacency: "csr_array"


class CorpusView:
    """A corpus, read-only."""

    def __init__(self, store: Store, embedder: Embedder, projections: Projections) -> None:
        self._store = store
        self._embedder = embedder
        self._projections = projections
        self._warnings: list[str] = []

    def cypher(self, query: str, /, **parameters: Any) -> list[dict[str, Any]]:
        """It never sees questions, gold evidence, answers or runs."""
        return self._store.cypher_on_documents(query, parameters)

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

    def hits(self, scores: Mapping[str, float]) -> list[Hit]:
        """The chunks or entities that have these ids, best first. An unknown id is left out."""
        return sorted(self._store.hits(scores), key=lambda hit: -hit.score)

    def graph(self, scope: Scope) -> Graph:
        """The chunks in scope and their entities, from the cached projection. It needs `build`."""
        whole = self._projection(scope)
        in_scope = whole.documents_in(scope)[whole.document_of]
        adjacency = whole.adjacency(in_scope)
        kept = np.union1d(np.flatnonzero(in_scope), adjacency.indices)
        ids = list(map(whole.id_of, kept))
        return Graph(ids, kept < whole.chunk_count, whole.vectors[kept], adjacency[kept][:, kept])

    def _require(self, layer: str, scope: Scope) -> None:
        """A missing layer is an error, and a stale one is searched as it is, with a warning."""
        if warning := self._store.layers.require(layer, scope):
            self._warnings.append(warning)

    def _projection(self, scope: Scope) -> Projection:
        self._require("entities", scope)
        return self._projections.current(self._store.connection, self._embedder.record, self.embed)


class Retriever(Protocol):
    def retrieve(self, question: str, *, k: int, scope: Scope, corpus: CorpusView) -> list[Hit]:
        """At most k hits from the documents in scope, best first."""
        ...
