"""The corpus in Neo4j, in the domain's terms."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import Any, TypeVar

from tieout.domain.answer import Citation
from tieout.domain.document import Footing
from tieout.domain.embedding import EmbedderRecord
from tieout.domain.errors import StoreError
from tieout.domain.evidence import TableOutline
from tieout.domain.inventory import Status, StoredDocument
from tieout.domain.layers import LAYERS
from tieout.domain.search import Hit, Scope
from tieout.graph import lucene, records
from tieout.graph.answers import Answers
from tieout.graph.connection import Connection, Record
from tieout.graph.guard import MaySeeEvaluationError, run_read_only
from tieout.graph.layers import Layers
from tieout.graph.schema import Schema, change_store, create_indexes, open_schema, schema_of
from tieout.graph.sources import Sources
from tieout.graph.steady import Steady
from tieout.graph.store_lock import StoreLock
from tieout.graph.writer import DocumentWriter

T = TypeVar("T")

# The index explores only as many candidates as it is asked for, so a small k alone misses hits.
VECTOR_DEPTH = 200


class Store:
    def __init__(self, connection: Connection, new_embedder: Callable[[], EmbedderRecord]) -> None:
        """`new_embedder` is asked only if the database has no store yet."""
        self._unchecked = connection
        self._new_embedder = new_embedder
        self._steady = Steady(connection)

    def schema(self) -> Schema:
        """Read anew each time: another process may change the embedder or the chunk size."""
        state = self._steady.state
        if state and state.store and state.store["schema_version"] == self._schema.version:
            return schema_of(state.store)
        return open_schema(self._unchecked, self._new_embedder)

    @cached_property
    def _schema(self) -> Schema:
        return self.schema()

    @property
    def connection(self) -> Connection:
        """The connection, once the store is known to be one that this release can use."""
        _ = self._schema
        return self._unchecked

    @property
    def writer(self) -> DocumentWriter:
        return DocumentWriter(self.connection)

    @property
    def layers(self) -> Layers:
        return Layers(self.connection)

    @property
    def sources(self) -> Sources:
        return Sources(self.connection)

    @property
    def answers(self) -> Answers:
        return Answers(self.connection)

    def writer_for(self, embedder: EmbedderRecord) -> DocumentWriter:
        """For whoever writes vectors: its lock is refused once these are not the store's kind."""
        return _CheckedWriter(self.connection, lambda: self._check_embedder(embedder))

    def embedder(self) -> EmbedderRecord:
        """The model of all the vectors. While there is no such one, that is an error."""
        schema = self.schema()
        if schema.unfinished and schema.unfinished.is_switching:
            raise StoreError(
                "a re-embedding of this corpus is unfinished. If it is no longer running, "
                f"finish it with `{schema.unfinished.target.choice.command}`."
            )
        return schema.embedder

    @contextmanager
    def steady_embedder(self) -> Iterator[EmbedderRecord]:
        """For whoever reads vectors: what was read across a switch of models is an error."""
        embedder = self.embedder()
        try:
            yield embedder
        except StoreError:
            self._check_embedder(embedder)  # The cause, if an index was missing.
            raise
        self._check_embedder(embedder)

    def steadily(self, work: Callable[[], T], *, is_quick: bool = False) -> T:
        """The result of reads during which no document came or went, nor the embedder changed."""
        _ = self._schema
        return self._steady.run(work, is_quick=is_quick)

    def ensure_layer_indexes(self) -> None:
        """Those of entities and summaries. It returns once they are online."""
        filters_vectors, dimensions = self._schema.filters_vectors, self.embedder().dimensions
        create_indexes(self.connection, filters_vectors, dimensions, layers=True)

    def set_chunk_tokens(self, tokens: int) -> None:
        change_store(self.connection, {"chunk_tokens": tokens})

    def close(self) -> None:
        self._unchecked.close()

    def is_empty(self) -> bool:
        return self._steady.kept("is_empty", lambda: not self.connection.read("any_document"))

    def documents(self) -> list[StoredDocument]:
        def read() -> list[StoredDocument]:
            found = self.connection.read_bulk("documents")
            return [records.stored_document(record["document"]) for record in found]

        return list(self._steady.kept("documents", read))

    def status(self) -> Status:
        documents = tuple(self.documents())
        totals = {"documents": len(documents), "pages": sum(d.pages for d in documents)}
        counts = totals | self.connection.read("counts")[0]
        footings = {document.name: Footing() for document in documents}
        for record in self.connection.read("footing"):
            footings[record["document"]] = Footing(record["footed"], record["unfooted"])
        store = self.connection.uri, self._schema.version, self.schema().embedder.choice.name
        layers = {layer: self.layers.state(layer) for layer in LAYERS}
        return Status(*store, counts, documents, footings, tuple(self.corrections()), layers)

    def corrections(self, sha256: str | None = None) -> list[Citation]:
        """The log, oldest first: of one file's content, or of all."""
        found = self.connection.read("corrections", sha256=sha256)
        return [records.citation(record["entry"]) for record in found]

    def cypher(self, text: str, parameters: Mapping[str, Any]) -> list[Record]:
        return self.connection.reading(lambda session: run_read_only(session, text, parameters))

    def cypher_on_documents(self, text: str, parameters: Mapping[str, Any]) -> list[Record]:
        """As if the store held no question, gold evidence, answer or run."""
        try:
            return self.connection.reading(lambda s: run_read_only(s, text, parameters, "avoided"))
        except MaySeeEvaluationError:
            with self.connection.session() as session:
                return run_read_only(session, text, parameters, "hidden")

    def nearest_chunks(self, vector: Sequence[float], k: int, scope: Scope) -> list[Hit]:
        if self._schema.filters_vectors:
            name = "nearest_chunks" if scope.documents is None else "nearest_chunks_within"
        else:
            name = "nearest_chunks_5" if scope.documents is None else "nearest_chunks_exact"
        # Unfiltered, a newer server widens the search by itself.
        depth = max(
            k, min(2 * max(k, 10), VECTOR_DEPTH) if name == "nearest_chunks" else VECTOR_DEPTH
        )
        return self._chunks(name, vector=vector, k=k, depth=depth, keys=keys_of(scope))

    def matching_chunks(self, text: str, k: int, scope: Scope) -> list[Hit]:
        queries = lucene.queries(text, keys_of(scope))
        found = (hit for own in queries for hit in self._chunks("matching_chunks", lucene=own, k=k))
        return sorted(found, key=lambda hit: (-hit.score, hit.id))[:k]

    def hits(self, scores: Mapping[str, float]) -> list[Hit]:
        found = self.connection.read_bulk("nodes", ids=list(scores))
        return [Hit(score=scores[record["id"]], **record) for record in found]

    def table_outlines(self, text: str, k: int, scope: Scope) -> list[TableOutline]:
        """The tables whose titles and labels best match a text."""
        found = [
            record
            for own in lucene.queries(text, keys_of(scope))
            for record in self.connection.read_bulk("matching_tables", lucene=own, k=k)
        ]
        best = sorted(found, key=lambda record: (-record["score"], record["id"]))[:k]
        return [TableOutline(r["id"], r["document_id"], r["title"], r["labels"]) for r in best]

    def _check_embedder(self, used: EmbedderRecord) -> None:
        if (current := self.embedder()) != used:
            raise StoreError(
                f"the corpus has meanwhile been re-embedded with {current.choice.name}. Run the "
                "command again."
            )

    def _chunks(self, name: str, **parameters: Any) -> list[Hit]:
        """They come as one record, since the driver's cost is by the record."""
        (found,) = self.connection.read_bulk(name, **parameters)
        return [Hit(identity, "chunk", *rest) for identity, *rest in found["hits"]]


class _CheckedWriter(DocumentWriter):
    def __init__(self, connection: Connection, check: Callable[[], None]) -> None:
        super().__init__(connection)
        self._check = check

    @contextmanager
    def exclusive(self) -> Iterator[StoreLock]:
        with super().exclusive() as lock:
            self._check()
            yield lock


def keys_of(scope: Scope) -> list[str] | None:
    return None if scope.documents is None else list(map(records.document_key, scope.documents))
