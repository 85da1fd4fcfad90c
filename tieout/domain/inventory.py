"""What a corpus holds, and what an ingest did to it."""

from dataclasses import asdict, dataclass, field
from typing import Any

from tieout.domain.answer import Citation
from tieout.domain.document import Footing, Profile
from tieout.domain.layers import LayerState
from tieout.domain.overrides import Overrides


@dataclass(frozen=True, slots=True)
class StoredDocument:
    """A document in the store. Its id changes with its content and with how it was read.

    `path` is where its file last was, on the machine that ingested it.
    """

    id: str
    name: str
    sha256: str
    pages: int
    profile: Profile
    reader: str = ""
    path: str | None = None
    overrides: Overrides = Overrides()
    unread_pages: tuple[int, ...] = ()
    warnings: tuple[str, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "name": self.name,
            "sha256": self.sha256,
            "pages": self.pages,
            **self.profile.to_dict(),
            "path": self.path,
            "overrides": self.overrides.to_dict(),
            "unread_pages": list(self.unread_pages),
            "warnings": list(self.warnings),
        }


@dataclass(frozen=True, slots=True)
class Failure:
    document: str
    error: str


@dataclass(frozen=True, slots=True)
class Removal:
    """The documents that were removed, and what lost its evidence with them.

    `answers` holds the questions of stored answers by id, and `checks` the names of memos by the
    id of their run.
    """

    removed: tuple[str, ...] = ()
    answers: dict[str, str] = field(default_factory=dict)
    checks: dict[str, str] = field(default_factory=dict)

    def to_dict(self) -> dict[str, Any]:
        return {
            "removed": list(self.removed),
            "answers": [{"id": id, "question": text} for id, text in self.answers.items()],
            "checks": [{"id": id, "memo": memo} for id, memo in self.checks.items()],
        }


@dataclass(frozen=True, slots=True)
class IngestReport:
    """`skipped` names what a folder holds that no reader takes: other formats, linked folders.

    `removal` is that of the documents whose files syncing found gone.
    """

    added: list[str]
    updated: list[str]
    unchanged: list[str]
    failed: list[Failure]
    skipped: list[str]
    warnings: dict[str, list[str]]
    removal: Removal = field(default_factory=Removal)

    @property
    def removed(self) -> list[str]:
        return list(self.removal.removed)

    def to_dict(self) -> dict[str, Any]:
        fields = asdict(self)
        del fields["removal"]
        return fields | self.removal.to_dict()


@dataclass(frozen=True, slots=True)
class Status:
    """`counts` has documents, pages and each kind of node.

    `footings` are by document name. `corrections` is the log: each cell as it was corrected.
    """

    store: str
    schema_version: int
    embedder: str
    counts: dict[str, int]
    documents: tuple[StoredDocument, ...]
    footings: dict[str, Footing]
    corrections: tuple[Citation, ...]
    layers: dict[str, LayerState] = field(default_factory=dict)

    @property
    def footing(self) -> Footing:
        return sum(self.footings.values(), Footing())

    def to_dict(self) -> dict[str, Any]:
        return {
            "store": self.store,
            "schema_version": self.schema_version,
            "embedder": self.embedder,
            "counts": self.counts,
            "layers": {name: layer.to_dict() for name, layer in self.layers.items()},
            "footing": self.footing.to_dict(),
            "documents": [
                document.to_dict() | {"footing": self.footings[document.name].to_dict()}
                for document in self.documents
            ],
            "corrections": [cell.to_dict() for cell in self.corrections],
        }
