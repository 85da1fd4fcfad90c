"""The edges between a document's prose and its tables."""

from dataclasses import replace

from tieout.domain.document import Block, Document, Paragraph, Table, unprinted_mark
from tieout.domain.links import Links, Statement
from tieout.ingest.links.explanations import explanations
from tieout.ingest.links.statements import statements
from tieout.ingest.links.topics import Vocabulary


def restatements(document: Document) -> list[Statement]:
    """The figures in prose that restate a cell."""
    if not document.tables:
        return []
    document = replace(document, blocks=tuple(map(_printed, document.blocks)))
    return list(statements(document, Vocabulary(document)))


def link(document: Document) -> Links:
    """Of a document whose figures know which cells they restate."""
    if not document.tables:
        return Links((), ())
    stated = tuple(
        Statement(position, figure.start, figure.end, *cell)
        for position, block in enumerate(document.blocks)
        if isinstance(block, Paragraph)
        for figure in block.figures
        for cell in figure.restates
    )
    document = replace(document, blocks=tuple(map(_printed, document.blocks)))
    return Links(stated, tuple(explanations(document, Vocabulary(document), stated)))


def _printed(block: Block) -> Block:
    """Hidden text and annotations get no edge. They are emptied, so the rest keep their places."""
    if isinstance(block, Paragraph) and unprinted_mark(block.marks):
        return Paragraph(block.page, "")
    return block.shown if isinstance(block, Table) else block
