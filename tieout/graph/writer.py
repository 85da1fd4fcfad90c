"""Writing and removing documents so that a read sees each one whole or not at all.

Nodes are written in bounded batches with the label `Staged` in place of their own, which hides
them from every query and index. One transaction then swaps the labels of the new and old revision.
If they are too many for it, it leaves a journal, by which the lock's holder finishes the swap.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from tieout.domain.document import Cell
from tieout.domain.inventory import Removal, StoredDocument
from tieout.graph.connection import Connection
from tieout.graph.erasure import erase_removed
from tieout.graph.facts import Changes, figure_rows, tie_rows
from tieout.graph.metrics import MetricStore
from tieout.graph.records import cell_properties, stored_document
from tieout.graph.revision import Revision
from tieout.graph.store_lock import StoreLock, store_lock

ROWS_A_BATCH = 2000
VECTORS_A_BATCH = 500
PIECES_A_BATCH = 8
TIES_A_BATCH = 500
# Of the old revisions, and as many of the new. Each takes under 1 KB of Neo4j's heap.
LABELS_A_SWITCH = 40_000

_SWAP = ("retire", "publish", "journal_close")


class DocumentWriter:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection

    def put(
        self, revision: Revision, check: Callable[[StoredDocument | None], None]
    ) -> StoredDocument | None:
        """Make this the current revision of its document, and return the one that was.

        `check` gets that one while no other writer can change it, and raises if it is to stay.
        """
        with self.exclusive() as lock:
            found = self._connection.read("document_named", document=revision.document.name)
            current = next((stored_document(row["document"]) for row in found), None)
            if current is None or current.id != revision.id:
                check(current)
                self._stage(revision)
                self._switch(lock, [current.id] if current else [], revision.id)
            return current

    def remove(self, documents: Sequence[StoredDocument], traces: Sequence[str]) -> Removal:
        """Remove them all or none, and erase what answers, runs and corrections hold of them.

        `traces` are the names of documents that are gone, and are yet to be erased.
        """
        with self.exclusive() as lock:
            self._switch(lock, [document.id for document in documents], None)
            removal = erase_removed(self._connection, traces)
        return replace(removal, removed=(*(document.name for document in documents), *traces))

    def relocate(self, paths: Mapping[str, str]) -> None:
        """Record where the files of some documents, given by id, now are."""
        self._connection.write("relocate", paths=dict(paths))
        self._connection.write("next_token")

    def correct(self, revision: str, cells: Mapping[str, Cell], due: Changes) -> None:
        """Log some cells by their ids, and make the changes that follow, in one transaction."""
        logged = [{"id": id, "cell": cell_properties(cell)} for id, cell in cells.items()]
        self._connection.write_together(
            {
                "correct": {"document": revision, "rows": logged},
                "revise": {"rows": due.nodes},
                "stage_ties": {"rows": due.ties},
                "next_token": {},
            }
        )

    def sweep(self) -> None:
        """Delete what an interrupted run left behind."""
        if self._connection.read("any_staged"):
            with self.exclusive():
                pass

    def _switch(self, lock: StoreLock, retiring: list[str], publishing: str | None) -> None:
        """Swap revisions, given by id. The commit is marked for `Steady`."""

        def before_commit() -> None:
            lock.confirm()
            self._connection.write("switch_begin", "next_token")

        (swap,) = self._connection.write(
            *("journal_open", "forget", *_SWAP),
            before_commit=before_commit,
            retiring=retiring,
            publishing=publishing,
            limit=LABELS_A_SWITCH,
        )
        if swap["unfinished"]:
            self._finish_swap(lock)
        self._connection.write("next_token", "switch_end")

    def _finish_swap(self, lock: StoreLock) -> None:
        write = partial(self._connection.write, before_commit=lock.confirm, limit=LABELS_A_SWITCH)
        while write(*_SWAP)[0]["unfinished"]:
            pass

    def _stage(self, revision: Revision) -> None:
        sections, blocks = revision.outline_rows()
        write_rows = self._connection.write_rows
        self._connection.write("stage_document", node=revision.document_node())
        write_rows("stage_pieces", revision.piece_rows(), PIECES_A_BATCH)
        write_rows("stage_sections", sections, ROWS_A_BATCH)
        write_rows("stage_blocks", blocks, ROWS_A_BATCH)
        write_rows("stage_cells", revision.cell_rows(), ROWS_A_BATCH)
        write_rows("stage_ties", tie_rows(revision.id, revision.document), TIES_A_BATCH)
        write_rows("stage_figures", figure_rows(revision.id, revision.document), TIES_A_BATCH)
        write_rows("stage_explains", revision.explains_rows(), ROWS_A_BATCH)
        write_rows("stage_states", revision.states_rows(), ROWS_A_BATCH)
        write_rows("stage_chunks", revision.chunk_rows(), VECTORS_A_BATCH)

    @contextmanager
    def exclusive(self) -> Iterator[StoreLock]:
        """Be the only writer, so that any staged node is known to be nobody's."""
        with store_lock(self._connection) as lock:
            self._purge(lock)
            yield lock
            self._purge(lock)

    def _purge(self, lock: StoreLock) -> None:
        """Staged nodes go last: while one is left, the next writer knows to finish this."""
        if self._connection.read("any_staged"):
            lock.confirm()
            if self._connection.read("journal"):
                self._finish_swap(lock)
                self._connection.write("next_token")
            erase_removed(self._connection)
            MetricStore(self._connection).prune()
            self._connection.drain("settle_entities", ROWS_A_BATCH)
            self._connection.drain("purge", ROWS_A_BATCH)
            # A table may have a million cells, and its edges would all go in one transaction.
            self._connection.drain("purge_edges", ROWS_A_BATCH)
            self._connection.drain("purge", ROWS_A_BATCH)
