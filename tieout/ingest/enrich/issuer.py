"""The entity that a document speaks for."""

from pathlib import PurePosixPath

from tieout.domain.inventory import StoredDocument
from tieout.domain.knowledge import Entity, digest
from tieout.text.names import name_words
from tieout.text.terms import words

PRODUCT_TYPES = ("fact sheet", "key information document", "prospectus", "terms")

_LONGEST_SCRAP = 4
_KINDS_OF_DOCUMENT = frozenset(
    words(
        "basisinformationsblatt conditions details disclosure document fact factsheet features "
        "fees fund general information investor key memo memorandum monthly notes overview "
        "product produktinformationsblatt profile prospectus quarterly report sheet statement "
        "summary terms"
    )
)


def entity_id(*key: str) -> str:
    return f"entity:{digest(key)}"


def issuer_of(document: StoredDocument) -> Entity | None:
    """Its company, which is one entity whatever the case and legal form of its name."""
    company = document.profile.company
    if not company:
        return None
    return Entity(entity_id(" ".join(name_words(company)) or company), company, "organization")


def title_of(document: StoredDocument) -> str:
    """Or its file's name, where the title is one that many products share, such as a logo."""
    own = document.profile.title.strip(" ®™").split()
    # Letters that are set wide apart come out as "Ac m e".
    is_one_word = all(part.islower() and len(part) <= _LONGEST_SCRAP for part in own[1:])
    is_shared = is_one_word or set(words(document.profile.title)) <= _KINDS_OF_DOCUMENT
    return PurePosixPath(document.name).stem if is_shared else document.profile.title
