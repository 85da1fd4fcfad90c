"""What a corpus holds, and what an ingest did to it."""

from dataclasses import asdict, dataclass
from typing import Any

from tieout.domain.document import Profile


@dataclass(frozen=True, slots=True)
class StoredDocument:
    """A document in the store. Its id changes with its content and with its reader's version."""

    id: str
    name: str
    sha256: str
    pages: int
    profile: Profile

    def to_dict(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "name": self.name,
            "sha256": self.sha256,
            "pages": self.pages,
            **self.profile.to_dict(),
        }


@dataclass(frozen=True, slots=True)
class Failure:
    document: str
    error: str


@dataclass(frozen=True, slots=True)
class IngestReport:
    """`skipped` names the files of a folder for whose format there is no reader."""

    added: list[str]
    updated: list[str]
    unchanged: list[str]
    failed: list[Failure]
    skipped: list[str]
    warnings: dict[str, list[str]]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True, slots=True)
class Status:
    """`counts` has documents, pages, sections, paragraphs, tables, cells, chunks and answers."""

    store: str
    schema_version: int
    embedder: str
    counts: dict[str, int]
    documents: tuple[StoredDocument, ...]

    def to_dict(self) -> dict[str, Any]:
        return {
            "store": self.store,
            "schema_version": self.schema_version,
            "embedder": self.embedder,
            "counts": self.counts,
            "documents": [document.to_dict() for document in self.documents],
        }
