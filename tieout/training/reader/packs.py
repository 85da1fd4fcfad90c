"""A context read as any Markdown file is, without a store."""

from dataclasses import fields

from tieout.answer.learned.sheet import Sheet
from tieout.domain.answer import Citation
from tieout.domain.content import StoredTable
from tieout.domain.document import Cell, Paragraph, Table
from tieout.domain.evidence import Pack, Prose
from tieout.domain.inventory import StoredDocument
from tieout.eval.context import Context
from tieout.ingest.assemble import assemble
from tieout.ingest.readers.markdown import MarkdownReader


def sheet_of(context: Context, table_first: bool = False) -> Sheet:
    read = assemble(context.name, MarkdownReader().read(context.markdown(table_first).encode()))
    document = StoredDocument("context", read.name, "", read.pages, read.profile)
    paragraphs = tuple(
        Prose(f"context:{position}", block.page, "", block.text, document, read.decimal_mark or ".")
        for position, block in enumerate(read.blocks)
        if isinstance(block, Paragraph)
    )
    largest = max(read.tables, key=lambda table: len(table.rows), default=None)
    return Sheet(Pack(document, _stored(largest, read.name) if largest else None, paragraphs))


def _stored(table: Table, document: str) -> StoredTable:
    cells = tuple(
        Citation(
            id=f"context:r{cell.row}c{cell.column}",
            document=document,
            **{field.name: getattr(cell, field.name) for field in fields(Cell)},
        )
        for cell in table.cells
    )
    return StoredTable("context", 1, 0, "", table.title, table.caption, len(table.columns), cells)
