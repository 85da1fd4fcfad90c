"""The edges between a document's prose and its tables."""

from tieout.domain.document import Document
from tieout.domain.links import Links
from tieout.ingest.links.explanations import explanations
from tieout.ingest.links.statements import statements
from tieout.ingest.links.topics import Vocabulary


def link(document: Document) -> Links:
    if not document.tables:
        return Links((), ())
    vocabulary = Vocabulary(document)
    stated = tuple(statements(document, vocabulary))
    return Links(stated, tuple(explanations(document, vocabulary, stated)))
