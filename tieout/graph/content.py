"""Reading a whole document back from the store."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from tieout.domain.content import Content, StoredChunk, StoredParagraph, StoredTable
from tieout.domain.document import Box
from tieout.domain.evidence import BlockText
from tieout.domain.inventory import StoredDocument
from tieout.graph.connection import Connection, Record
from tieout.graph.records import citation


@dataclass(frozen=True, slots=True)
class Inventory:
    """All that a document prints, and its parts. `entities` has the chunks that mention each."""

    texts: list[str]
    tables: int
    sections: int
    depth: int
    entities: dict[str, int]


def read_inventory(connection: Connection, document: StoredDocument) -> Inventory:
    (record,) = connection.read_bulk("inventory", id=document.id)
    texts = list(filter(None, record["texts"]))
    parts = record["tables"], record["sections"], record["depth"]
    return Inventory(texts, *parts, dict(record["entities"]))


def read_content(connection: Connection, document: StoredDocument) -> Content:
    """What the document shows: no hidden cell or paragraph, and no paragraph of an annotation."""
    marks = connection.read("decimal_mark", document=document.name)
    paragraphs = connection.read_bulk("content_paragraphs", id=document.id)
    tables = connection.read_bulk("content_tables", id=document.id)
    chunks = connection.read_bulk("content_chunks", id=document.id)
    return Content(
        document,
        next((record["mark"] for record in marks), None),
        tuple(StoredParagraph(**record) for record in paragraphs),
        tuple(shown_tables(map(stored_table, tables))),
        tuple(StoredChunk(c["id"], c["page"], c["text"], tuple(c["covers"])) for c in chunks),
    )


def read_block_texts(connection: Connection, document: StoredDocument) -> list[BlockText]:
    """Its headings, tables and shown paragraphs, in reading order."""
    (record,) = connection.read_bulk("block_texts", id=document.id)
    return [BlockText(*block) for block in record["blocks"]]


def read_boxes(connection: Connection, ids: Iterable[str]) -> dict[str, Box]:
    """Where some blocks lie on their pages, if their format says."""
    return {r["id"]: Box(*r["bbox"]) for r in connection.read_bulk("boxes", ids=list(ids))}


def shown_tables(tables: Iterable[StoredTable]) -> Iterator[StoredTable]:
    """The tables without their hidden cells, and without those that have no other."""
    for table in tables:
        cells = tuple(cell for cell in table.cells if "hidden" not in cell.marks)
        if cells or not table.cells:
            yield replace(table, cells=cells)


def stored_table(record: Record) -> StoredTable:
    fields = dict(record)
    scale_in_doubt = fields.pop("scale_in_doubt")
    cells = (citation(node, scale_in_doubt) for node in fields.pop("cells"))
    return StoredTable(**fields, cells=tuple(sorted(cells, key=lambda c: (c.row, c.column))))
