"""Searches of the derived layers. Each is one query, and filters before it ranks."""

from collections.abc import Sequence
from typing import NamedTuple

from tieout.domain.knowledge import Statement, chunks_beneath
from tieout.domain.search import Hit, Scope
from tieout.graph import lucene, summary_records
from tieout.graph.connection import Connection, Record
from tieout.graph.store import VECTOR_DEPTH

_TRIPLES_AN_ENTITY = 2000
_MOST_CHUNKS_AN_ENTITY = 30


class NearEntity(NamedTuple):
    name: str
    hit: Hit


class Mention(NamedTuple):
    """`spread` counts all the chunks that mention the entity."""

    entity: str
    chunk: str
    is_topic: bool
    spread: int


class StoredReport(NamedTuple):
    id: str
    title: str
    statements: list[Statement]
    documents: list[str]

    def hit(self, statements: Sequence[Statement], score: float = 0.0) -> Hit:
        """The report, cut down to some of its statements."""
        text = "\n".join(filter(None, [self.title, *(s.text for s in statements)]))
        documents = tuple(sorted(self.documents))
        return Hit(
            self.id, "summary", None, None, text, score, chunks_beneath(statements), documents
        )


class LayerSearch:
    """Scores of vectors are (1 + cosine) / 2, as those of chunks are.

    A report must rest on the scope's documents alone, and on at least one of those in `focus`.
    """

    def __init__(self, connection: Connection, scope: Scope, focus: Scope | None = None) -> None:
        self._connection, self._scope, self._focus = connection, scope, focus or Scope()

    def nearest_summaries(self, vector: Sequence[float], k: int) -> list[Hit]:
        return [
            Hit(r["id"], "summary", None, None, r["text"], r["score"], *_origin(r))
            for r in self._nearest("nearest_summaries", vector, k)
        ]

    def nearest_entities(self, vector: Sequence[float], k: int) -> list[NearEntity]:
        found = []
        for record in self._nearest("nearest_entities", vector, k):
            name, description = record.pop("name"), record.pop("description")
            found.append(
                NearEntity(name, Hit(kind="entity", text=f"{name}\n{description}", **record))
            )
        return found

    def chunks_of(self, entities: Sequence[str], k: int) -> list[Hit]:
        found = self._read("chunks_of_entities", ids=entities, k=k)
        return [Hit(kind="chunk", score=0.0, **record) for record in found]

    def relations_of(self, entities: Sequence[str], k: int) -> list[Hit]:
        found = self._read("relations_of_entities", ids=entities, k=k, fan_out=_TRIPLES_AN_ENTITY)
        return [Hit(kind="triple", score=0.0, **record) for record in found]

    def mentioned_in(self, chunks: Sequence[str]) -> list[tuple[str, str]]:
        """Pairs of a chunk and an entity."""
        return [(r["chunk"], r["entity"]) for r in self._read("mentioned_in", ids=chunks)]

    def mentions_of(self, entities: Sequence[str]) -> list[Mention]:
        found = self._read("mentions_of", ids=entities, fan_out=_MOST_CHUNKS_AN_ENTITY)
        return [Mention(**record) for record in found]

    def scored_chunks(self, chunks: Sequence[str], vector: Sequence[float]) -> list[Hit]:
        found = self._read("scored_chunks", ids=chunks, vector=vector)
        return [Hit(kind="chunk", **record) for record in found]

    def reports_of(self, entities: Sequence[str], level: int, k: int) -> list[StoredReport]:
        return _reports(self._read("reports_of_entities", ids=entities, level=level, k=k))

    def top_reports(self, level: int, k: int) -> list[StoredReport]:
        return _reports(self._read("reports", level=level, k=k))

    def matching_reports(self, text: str, level: int, k: int) -> list[StoredReport]:
        return [
            report
            for query in lucene.queries(text, None)
            for report in _reports(self._read("matching_reports", lucene=query, level=level, k=k))
        ]

    def _nearest(self, name: str, vector: Sequence[float], k: int) -> list[Record]:
        own = name if self._scope.documents is None else f"{name}_within"
        return self._read(own, vector=vector, k=k, depth=max(k, VECTOR_DEPTH))

    def _read(self, name: str, **parameters: object) -> list[Record]:
        documents, focus = self._scope.documents, self._focus.documents
        return self._connection.read(name, documents=documents, focus=focus, **parameters)


def _origin(record: Record) -> tuple[tuple[str, ...], tuple[str, ...]]:
    return tuple(record["sources"]), tuple(record["documents"])


def _reports(found: Sequence[Record]) -> list[StoredReport]:
    return [
        StoredReport(
            r["id"], r["name"], summary_records.statements(r["statements"]), r["documents"]
        )
        for r in (record["report"] for record in found)
    ]
