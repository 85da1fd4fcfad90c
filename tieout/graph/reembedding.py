"""The store's side of a change of embedder. Any step may be the last, and the next run goes on.

New vectors are kept beside the old ones, which serve meanwhile. Then the store is marked as
switching, which stops searches and writers of vectors, and the new ones take their place.
"""

import secrets
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Self

import numpy as np
from numpy.typing import NDArray

from tieout.domain.embedding import EmbedderRecord
from tieout.domain.errors import StoreError
from tieout.graph.connection import Record
from tieout.graph.schema import (
    Unfinished,
    change_store,
    create_indexes,
    embedder_properties,
)
from tieout.graph.store import Store
from tieout.graph.writer import VECTORS_A_BATCH

_TAKEN_OVER = "another `tieout reembed` has taken over this corpus; `tieout doctor` shows its state"


class Reembedding:
    def __init__(self, store: Store, unfinished: Unfinished) -> None:
        self._store = store
        self._connection = store.connection
        self._run, self._target = unfinished.run, unfinished.target

    @classmethod
    def towards(cls, store: Store, target: EmbedderRecord) -> Self | None:
        """The unfinished one if it has this target, else a new one. None if none is needed."""
        schema = store.schema()
        if not (schema.unfinished and schema.unfinished.target.matches(target)):
            run = {"reembedding": secrets.token_hex(8), **embedder_properties(target, "next_")}
            change_store(store.connection, run)
            schema = store.schema()
        if not (schema.unfinished and schema.unfinished.target.matches(target)):
            raise StoreError(_TAKEN_OVER)
        work = cls(store, schema.unfinished)
        if schema.embedder.matches(target) and not schema.unfinished.is_switching:
            work._abandon()
            return None
        return work

    def due(self) -> list[str]:
        """The ids of the nodes that have no new vector yet."""
        return [record["id"] for record in self._connection.read("vectors_to_make", run=self._run)]

    def texts(self, ids: Sequence[str]) -> dict[str, str]:
        return {r["id"]: r["text"] for r in self._connection.read("embedded_texts", ids=ids)}

    def keep(self, texts: Mapping[str, str], vectors: NDArray[np.float32]) -> None:
        rows = [
            {"id": id, "text": text, "vector": vector.tolist()}
            for (id, text), vector in zip(texts.items(), vectors, strict=True)
        ]
        with self._turn():
            self._connection.write("vectors_keep", rows=rows, run=self._run)

    def stop_others(self) -> None:
        """After this, no more nodes become due."""
        self._change({"switching": True, **embedder_properties(self._target)})

    def switch(self) -> None:
        with self._turn():
            filters_vectors = self._store.schema().filters_vectors
            create_indexes(self._connection, filters_vectors, self._target.dimensions, layers=True)
            self._with_waiting_vectors("vectors_switch")
        self._end()

    def _abandon(self) -> None:
        with self._turn():
            self._with_waiting_vectors("vectors_discard")
        self._end()

    def _end(self) -> None:
        names = ["reembedding", "switching", *embedder_properties(self._target, "next_")]
        self._change(dict.fromkeys(names))

    def _with_waiting_vectors(self, write: str) -> None:
        waiting = self._connection.read("vectors_waiting")
        self._connection.write_rows(write, waiting, VECTORS_A_BATCH)

    def _change(self, properties: Record) -> None:
        if not change_store(self._connection, properties, self._run):
            raise StoreError(_TAKEN_OVER)

    @contextmanager
    def _turn(self) -> Iterator[None]:
        with self._store.writer.exclusive():
            unfinished = self._store.schema().unfinished
            if unfinished is None or unfinished.run != self._run:
                raise StoreError(_TAKEN_OVER)
            yield
