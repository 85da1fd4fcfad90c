"""A document's content, before it is set as PDF or Markdown."""

from dataclasses import dataclass
from typing import Literal

RowKind = Literal["group", "item", "subtotal", "total"]


@dataclass(frozen=True)
class Heading:
    level: int
    text: str


@dataclass(frozen=True)
class Paragraph:
    text: str


@dataclass(frozen=True)
class PageBreak:
    pass


@dataclass(frozen=True)
class Row:
    label: str
    cells: tuple[str, ...]
    kind: RowKind = "item"
    indent: int = 0
    symbol: str = ""


@dataclass(frozen=True)
class Statement:
    """Figures by year. A PDF sets `span` over the columns."""

    span: str
    columns: tuple[str, ...]
    rows: tuple[Row, ...]


@dataclass(frozen=True)
class TextTable:
    """A table of words, such as a fee schedule. The first row is its header."""

    rows: tuple[tuple[str, ...], ...]


Block = Heading | Paragraph | PageBreak | Statement | TextTable


@dataclass(frozen=True)
class Cover:
    period: str
    tagline: str
    notice: str


@dataclass(frozen=True)
class Document:
    name: str
    issuer: str
    title: str
    blocks: tuple[Block, ...]
    cover: Cover | None = None
