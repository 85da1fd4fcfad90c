"""The entity that a document speaks for."""

from pathlib import PurePosixPath

from tieout.domain.inventory import StoredDocument
from tieout.domain.knowledge import Entity, digest
from tieout.text.names import name_words


def entity_id(*key: str) -> str:
    return f"entity:{digest(key)}"


def issuer_of(document: StoredDocument) -> Entity | None:
    """Its company, which is one entity whatever the case and legal form of its name."""
    company = document.profile.company
    if not company:
        return None
    return Entity(entity_id(" ".join(name_words(company)) or company), company, "organization")


def title_of(document: StoredDocument) -> str:
    return document.profile.title or PurePosixPath(document.name).stem
