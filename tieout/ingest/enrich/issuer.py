"""The entity that a document speaks for."""

from pathlib import PurePosixPath

from tieout.domain.inventory import StoredDocument
from tieout.domain.knowledge import Entity, digest
from tieout.text.names import name_words

_LONGEST_SCRAP = 4


def entity_id(*key: str) -> str:
    return f"entity:{digest(key)}"


def issuer_of(document: StoredDocument) -> Entity | None:
    """Its company, which is one entity whatever the case and legal form of its name."""
    company = document.profile.company
    if not company:
        return None
    return Entity(entity_id(" ".join(name_words(company)) or company), company, "organization")


def title_of(document: StoredDocument) -> str:
    """Or its file's name, where the title is a logo, which all of a maker's products share."""
    own = document.profile.title.strip(" ®™").split()
    # Letters that are set wide apart come out as "Ac m e".
    is_one_word = all(part.islower() and len(part) <= _LONGEST_SCRAP for part in own[1:])
    return PurePosixPath(document.name).stem if is_one_word else document.profile.title
