"""Chunks by where they stand, or by what rests on them."""

from collections.abc import Iterable, Mapping, Sequence

from tieout.domain.search import Hit
from tieout.graph.connection import Connection


class Chunks:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def on_pages(self, pages: Mapping[str, Sequence[int] | None]) -> list[Hit]:
        """`pages` are by the document's id, and None is all of them."""
        wanted = [{"id": document, "pages": own} for document, own in pages.items()]
        found = self._connection.read_bulk("chunks_on_pages", wanted=wanted)
        return [Hit(kind="chunk", score=0.0, **record) for record in found]

    def behind(self, hits: Sequence[Hit]) -> list[list[Hit]]:
        """For each summary, entity or triple, the chunks that it was made from."""
        found: list[list[Hit]] = [[] for _ in hits]
        asked = [{"id": hit.id, "sources": list(hit.sources)} for hit in hits]
        for record in self._connection.read_bulk("chunks_behind", hits=asked):
            found[record.pop("at")].append(Hit(kind="chunk", score=0.0, **record))
        return found

    def covered(self, ids: Iterable[str]) -> dict[str, list[str]]:
        """The ids of each chunk's paragraphs and tables."""
        return {r["id"]: r["blocks"] for r in self._connection.read_bulk("covered", ids=list(ids))}

    def texts(self, ids: Iterable[str]) -> dict[str, str]:
        """Of hits of any kind."""
        return {r["id"]: r["text"] for r in self._connection.read_bulk("hit_texts", ids=list(ids))}
