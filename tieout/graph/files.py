"""The store's copies of the documents' files."""

import hashlib

from tieout.domain.errors import DocumentError
from tieout.domain.inventory import StoredDocument
from tieout.graph.connection import Connection


def original_file(connection: Connection, document: StoredDocument) -> bytes:
    content = _copy(connection, document, "file")
    if hashlib.sha256(content).hexdigest() != document.sha256:
        raise DocumentError(document.name, "it has just been changed, or its copy is damaged")
    return content


def unlocked_file(connection: Connection, document: StoredDocument) -> bytes | None:
    """A PDF without its encryption, if it was ingested with a password."""
    return _copy(connection, document, "unlocked") or None


def _copy(connection: Connection, document: StoredDocument, copy: str) -> bytes:
    pieces = connection.read("original_file", id=document.id, copy=copy)
    return b"".join(piece["content"] for piece in pieces)
