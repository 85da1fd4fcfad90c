"""A stored document as `build` reads it back: with ids, and with corrections applied."""

from dataclasses import dataclass

from tieout.domain.answer import Citation
from tieout.domain.inventory import StoredDocument


@dataclass(frozen=True, slots=True)
class StoredParagraph:
    id: str
    page: int
    position: int
    section: str
    text: str


@dataclass(frozen=True, slots=True)
class StoredTable:
    """`cells` are in reading order, and `columns` counts those that are not the row labels."""

    id: str
    page: int
    position: int
    section: str
    title: str
    caption: str
    columns: int
    cells: tuple[Citation, ...]


@dataclass(frozen=True, slots=True)
class StoredChunk:
    """`covers` holds the ids of paragraphs and tables."""

    id: str
    page: int
    text: str
    covers: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Content:
    """Everything is in reading order. A block's `section` is the nearest heading above it."""

    document: StoredDocument
    decimal_mark: str | None
    paragraphs: tuple[StoredParagraph, ...]
    tables: tuple[StoredTable, ...]
    chunks: tuple[StoredChunk, ...]
