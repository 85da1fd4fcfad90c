"""What passes between a reader, the store and the verifier."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from tieout.domain.answer import Citation
from tieout.domain.content import StoredTable
from tieout.domain.document import Mark
from tieout.domain.inventory import StoredDocument


class BlockText(NamedTuple):
    kind: Literal["heading", "paragraph", "table"]
    text: str


@dataclass(frozen=True, slots=True)
class TableOutline:
    """A table's title and its row and column labels, without its cells."""

    id: str
    document_id: str
    title: str
    labels: list[str]


@dataclass(frozen=True, slots=True)
class TableSize:
    """`words` are its title and row labels. It `is_explained` if a paragraph is about it."""

    id: str
    words: str
    figures: int
    is_explained: bool


@dataclass(frozen=True, slots=True)
class Evidence:
    """A cell with the surroundings that say what it is a figure of."""

    cell: Citation
    table_id: str
    table_title: str
    table_columns: int
    document: StoredDocument


@dataclass(frozen=True, slots=True)
class Prose:
    """A paragraph with its surroundings. `section` is the nearest heading above it."""

    id: str
    page: int
    section: str
    text: str
    document: StoredDocument
    decimal_mark: Literal[".", ","] = "."
    marks: tuple[Mark, ...] = ()
    position: int = 0


@dataclass(frozen=True, slots=True)
class Pack:
    """A table and the text about it, or text alone. All of it is from one document."""

    document: StoredDocument
    table: StoredTable | None
    paragraphs: tuple[Prose, ...]

    def evidence(self, cell: Citation) -> Evidence:
        assert self.table is not None
        return Evidence(cell, self.table.id, self.table.title, self.table.columns, self.document)


Found = Mapping[str, Evidence | Prose]
"""Cells and paragraphs by their ids."""
