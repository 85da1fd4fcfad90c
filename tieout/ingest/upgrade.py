"""Giving facts and ties to the documents of a store that was written before there were any.

Each is read again from the store's copy of its file. Its nodes and ids stay, and with them its
citations, vectors and derived layers: only what is known of each figure changes.
"""

import logging
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from pathlib import PurePosixPath
from typing import TypeVar

from tieout.domain.document import Block, Cell, Document, Paragraph, Table
from tieout.domain.errors import DocumentError
from tieout.domain.inventory import StoredDocument
from tieout.graph import records
from tieout.graph.connection import Connection
from tieout.graph.facts import changes, read_document
from tieout.graph.files import original_file
from tieout.graph.writer import ROWS_A_BATCH, TIES_A_BATCH
from tieout.ingest.corrections import as_corrected
from tieout.ingest.facts import with_facts
from tieout.ingest.isolation import Parsers
from tieout.ingest.readers import UnreadableError, reader_for
from tieout.ingest.ties import tied
from tieout.ingest.triage import is_by_vision
from tieout.ingest.worker import Job

log = logging.getLogger(__name__)

T = TypeVar("T")

_PATIENCE_SECONDS = 600


def derive_facts(connection: Connection) -> None:
    """For the holder of the writers' lock. A document is stamped last, so it can be repeated."""
    due = [
        records.stored_document(r["document"]) for r in connection.read("documents_without_facts")
    ]
    with Parsers(_PATIENCE_SECONDS) as parsers:
        for number, stored in enumerate(due, start=1):
            log.info("[%d/%d] %s", number, len(due), stored.name, extra={"is_progress": True})
            old = read_document(connection, stored)
            fresh = _read_again(connection, stored, old, parsers)
            new = tied(_updated(old, fresh)) if fresh else with_facts(old)
            revisions = changes(connection, stored.id, old, new)
            connection.write_rows("revise", revisions.nodes, ROWS_A_BATCH)
            connection.write_rows("stage_ties", revisions.ties, TIES_A_BATCH)
            connection.write_rows("figures", revisions.figures, TIES_A_BATCH)
            about = records.document_properties(replace(stored, profile=new.profile))
            connection.write(
                "revise", rows=[{"id": stored.id, "changes": about, "outdates": False}]
            )
    connection.write("next_token")


def _read_again(
    connection: Connection, stored: StoredDocument, old: Document, parsers: Parsers
) -> Document | None:
    """None where that would take a model or OCR, or fails. The stored cells must then do."""
    marks = (mark for _, cell in old.addressed_cells() for mark in cell.marks)
    of_prose = (mark for b in old.blocks if isinstance(b, Paragraph) for mark in b.marks)
    if is_by_vision(stored) or stored.unread_pages or "ocr" in {*marks, *of_prose}:
        return None
    try:
        reader = reader_for(PurePosixPath(stored.name).suffix)
        job = Job(stored.name, original_file(connection, stored), reader, stored.overrides, False)
        return parsers.run(job, lambda *_: None).document
    except (DocumentError, UnreadableError) as error:
        log.warning("warning: %s keeps its earlier reading: %s", stored.name, error)
        return None


def _updated(old: Document, fresh: Document) -> Document:
    """The old structure with the new reading. What that no longer has is marked as outdated."""
    in_tables = ((cell, table) for table in fresh.tables for cell in table.cells)
    cells = dict(_numbered(((_key(cell), (cell, table)) for cell, table in in_tables)))
    paragraphs = {block.text: block for block in fresh.blocks if isinstance(block, Paragraph)}
    matches = {
        address: cells.get(key)
        for key, address in _numbered((_key(cell), at) for at, cell in old.addressed_cells())
    }
    tables = {address.block: match[1] for address, match in matches.items() if match}

    def block_as_read(position: int, block: Block) -> Block:
        if isinstance(block, Table) and (table := tables.get(position)):
            return replace(block, statement=table.statement, scale_in_doubt=table.scale_in_doubt)
        if isinstance(block, Paragraph):
            if now := paragraphs.get(block.text):
                return replace(block, marks=now.marks, figures=now.figures)
            return replace(block, marks=tuple(dict.fromkeys([*block.marks, "outdated"])))
        return block

    revised = old.with_cells(
        {at: _cell_as_read(cell, (m := matches[at]) and m[0]) for at, cell in old.addressed_cells()}
    )
    blocks = tuple(block_as_read(at, block) for at, block in enumerate(revised.blocks))
    # A company that is no longer found is not thereby known to be wrong.
    profile = replace(fresh.profile, company=fresh.profile.company or old.profile.company)
    return replace(old, blocks=blocks, profile=profile)


def _cell_as_read(old: Cell, now: Cell | None) -> Cell:
    if now is None:
        marks = old.marks if old.correction else dict.fromkeys([*old.marks, "outdated"])
        return replace(old, marks=tuple(marks))
    read = {name: getattr(now, name) for name in ("value", "unit", "scale", "period", "marks")}
    cell = replace(old, **read, fact=now.fact)
    return as_corrected(cell, old) if old.correction else cell


def _key(cell: Cell) -> Hashable:
    return cell.page, cell.text, cell.row_path[-1:]


def _numbered(items: Iterable[tuple[Hashable, T]]) -> Iterator[tuple[Hashable, T]]:
    """Each key with the count of those like it so far, which tells equal cells apart."""
    counts: Counter[Hashable] = Counter()
    for key, item in items:
        counts[key] += 1
        yield (key, counts[key]), item
