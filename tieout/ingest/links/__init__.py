"""The edges between a document's prose and its tables."""

from dataclasses import replace

from tieout.domain.document import Block, Document, Paragraph, Table, unprinted_mark
from tieout.domain.links import Links
from tieout.ingest.links.explanations import explanations
from tieout.ingest.links.statements import statements
from tieout.ingest.links.topics import Vocabulary


def link(document: Document) -> Links:
    if not document.tables:
        return Links((), ())
    document = replace(document, blocks=tuple(map(_printed, document.blocks)))
    vocabulary = Vocabulary(document)
    stated = tuple(statements(document, vocabulary))
    return Links(stated, tuple(explanations(document, vocabulary, stated)))


def _printed(block: Block) -> Block:
    """Hidden text and annotations get no edge. They are emptied, so the rest keep their places."""
    if isinstance(block, Paragraph) and unprinted_mark(block.marks):
        return Paragraph(block.page, "")
    return block.shown if isinstance(block, Table) else block
