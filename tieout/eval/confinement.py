"""A store in which a reader finds only what a retriever has given it.

`ask` also looks tables up by their labels, which would hide how good the retriever is.
"""

from collections.abc import Iterable, Sequence
from functools import cached_property

from tieout.domain.evidence import Found, Prose, TableOutline
from tieout.domain.search import Hit, Scope
from tieout.graph.chunks import Chunks
from tieout.graph.connection import Connection
from tieout.graph.sources import Documents, Sources
from tieout.graph.store import Store


class ConfinedStore(Store):
    """It has the paragraphs and the whole tables that the context's chunks cover."""

    def __init__(self, store: Store, context: Sequence[Hit]) -> None:
        vars(self).update(vars(store))
        self._context = context

    @cached_property
    def _blocks(self) -> set[str]:
        covered = Chunks(self.connection).covered(chunk.id for chunk in self._context)
        return {block for blocks in covered.values() for block in blocks}

    @property
    def sources(self) -> Sources:
        return _ConfinedSources(self.connection, self._blocks)

    def matching_chunks(self, text: str, k: int, scope: Scope) -> list[Hit]:
        return [
            c for c in self._context if scope.documents is None or c.document in scope.documents
        ]

    def table_outlines(self, text: str, k: int, scope: Scope) -> list[TableOutline]:
        names = {chunk.document or "" for chunk in self.matching_chunks(text, k, scope)}
        found = super().table_outlines(text, k, Scope(tuple(sorted(names)))) if names else []
        return [table for table in found if table.id in self._blocks]


class _ConfinedSources(Sources):
    def __init__(self, connection: Connection, blocks: set[str]) -> None:
        super().__init__(connection)
        self._blocks = blocks

    def about(self, cell_ids: Sequence[str], documents: Documents) -> list[Prose]:
        return [prose for prose in super().about(cell_ids, documents) if prose.id in self._blocks]

    def walk(self, ids: Iterable[str]) -> Found:
        return super().walk(i for i in ids if self._blocks & {i, i.rpartition(":")[0]})
