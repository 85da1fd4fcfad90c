"""A parsed document: its blocks in reading order, and its tables down to the cell."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from typing import Any, Literal, NamedTuple

from tieout.domain.correction import Correction
from tieout.domain.fact import Fact
from tieout.domain.period import FiscalCalendar, Period
from tieout.domain.tag import Tag, TaggedSpan
from tieout.domain.tie import Address, Tie

PATH_SEPARATOR = " / "

# Why a cell or paragraph deserves a second look. Citations spell each one out.
Mark = Literal[
    "ocr", "vision", "unconfirmed", "hidden", "annotation", "ambiguous", "unfooted", "outdated"
]
VALUE_IN_DOUBT: tuple[Mark, ...] = ("unconfirmed", "ambiguous", "outdated")
# The marks of what is not the page's own print, each with the label that a chunk gives such text.
UNPRINTED: dict[Mark, str] = {"hidden": "[Hidden text]", "annotation": "[Annotation]"}


def unprinted_mark(marks: Iterable[Mark]) -> Mark | None:
    """ "hidden" or "annotation", if the marks have one. A hidden annotation is hidden."""
    own = set(marks)
    return next((mark for mark in UNPRINTED if mark in own), None)


Statement = Literal["income", "comprehensive", "balance", "cash flow", "equity"]


class Box(NamedTuple):
    """Points from the page's top left."""

    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, boxes: Iterable["Box"]) -> "Box":
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return cls(min(lefts), min(tops), max(rights), max(bottoms))


def box_list(box: Box | None) -> list[float] | None:
    return None if box is None else [round(edge, 1) for edge in box]


def decimal_text(value: Decimal | None) -> str | None:
    """An exact decimal string, never in exponent form."""
    return None if value is None else format(value, "f")


@dataclass(frozen=True, slots=True)
class Cell:
    """One entry of a table. `value` is signed and as printed: multiply by `scale` for units."""

    page: int
    row: int
    column: int
    row_path: tuple[str, ...]
    column_path: tuple[str, ...]
    text: str
    value: Decimal | None = None
    unit: str | None = None
    scale: int = 1
    period: Period | None = None
    bbox: Box | None = None
    marks: tuple[Mark, ...] = ()
    address: str | None = None
    xbrl: Tag | None = None
    correction: Correction | None = None
    fact: Fact = Fact()

    @property
    def row_label(self) -> str:
        return PATH_SEPARATOR.join(self.row_path)

    @property
    def column_label(self) -> str:
        return PATH_SEPARATOR.join(self.column_path)

    def to_dict(self) -> dict[str, Any]:
        return {
            "page": self.page,
            "row": self.row,
            "column": self.column,
            "row_label": self.row_label,
            "column_label": self.column_label,
            "text": self.text,
            "value": decimal_text(self.value),
            "unit": self.unit,
            "scale": self.scale,
            "period": self.period and self.period.to_dict(),
            "bbox": box_list(self.bbox),
            "marks": list(self.marks),
            "address": self.address,
            "xbrl": self.xbrl and self.xbrl.to_dict(),
            "fact": self.fact.to_dict(),
            "correction": self.correction and self.correction.to_dict(),
        }


@dataclass(frozen=True, slots=True)
class Heading:
    page: int
    text: str
    level: int = 1
    bbox: Box | None = None


@dataclass(frozen=True, slots=True)
class ProseFigure:
    """A figure at `start:end` of its paragraph's text. The other fields are as a cell's.

    `restates` has the cells that print the same figure, rounded or not.
    """

    start: int
    end: int
    text: str
    value: Decimal
    unit: str | None = None
    scale: int = 1
    period: Period | None = None
    fact: Fact = Fact()
    restates: tuple[Address, ...] = ()

    def to_dict(self) -> dict[str, Any]:
        plain = {name: getattr(self, name) for name in ("start", "end", "text", "unit", "scale")}
        period = self.period and self.period.to_dict()
        return plain | {
            "value": decimal_text(self.value),
            "period": period,
            "fact": self.fact.to_dict(),
        }


@dataclass(frozen=True, slots=True)
class Paragraph:
    page: int
    text: str
    bbox: Box | None = None
    marks: tuple[Mark, ...] = ()
    tagged: tuple[TaggedSpan, ...] = ()
    figures: tuple[ProseFigure, ...] = ()


@dataclass(frozen=True, slots=True)
class Row:
    """A line of a table. One without cells heads a group."""

    label: str
    cells: tuple[Cell, ...] = ()

    @property
    def is_hidden(self) -> bool:
        return bool(self.cells) and all("hidden" in cell.marks for cell in self.cells)

    def render(self, columns: range) -> str:
        if not self.cells:
            return self.label
        texts = {cell.column: cell.text for cell in self.cells}
        return " | ".join([self.label, *(texts.get(column, "") for column in columns)])


@dataclass(frozen=True, slots=True)
class Footing:
    """How many of a table's own sums and roll-forwards add up, and how many do not."""

    footed: int = 0
    unfooted: int = 0

    def __add__(self, other: "Footing") -> "Footing":
        return Footing(self.footed + other.footed, self.unfooted + other.unfooted)

    @property
    def checked(self) -> int:
        return self.footed + self.unfooted

    def to_dict(self) -> dict[str, Any]:
        share = self.footed / self.checked if self.checked else None
        return {"footed": self.footed, "unfooted": self.unfooted, "share": share}


@dataclass(frozen=True, slots=True)
class Table:
    """Column 0 holds the row labels, so `headers[0]` is the corner and cells start at 1.

    `scale_in_doubt` marks one with a figure of unsettled scale, where most tables are scaled.
    One that runs over pages has the `page` and `bbox` of its first part. `statement` says which
    primary statement it is, or is a part of.
    """

    page: int
    title: str
    caption: str
    headers: tuple[tuple[str, ...], ...]
    rows: tuple[Row, ...]
    bbox: Box | None = None
    scale_in_doubt: bool = False
    footing: Footing = Footing()
    statement: Statement | None = None

    @property
    def cells(self) -> Iterator[Cell]:
        return (cell for row in self.rows for cell in row.cells)

    @property
    def columns(self) -> range:
        return range(1, len(self.headers))

    @property
    def is_hidden(self) -> bool:
        cells = list(self.cells)
        return bool(cells) and all("hidden" in cell.marks for cell in cells)

    @property
    def shown(self) -> "Table":
        """The table without its hidden cells, nor the labels of rows and columns that they fill."""
        if not any("hidden" in cell.marks for cell in self.cells):
            return self
        rows = tuple(
            replace(row, cells=tuple(cell for cell in row.cells if "hidden" not in cell.marks))
            for row in self.rows
            if not row.is_hidden
        )
        filled = {cell.column for row in rows for cell in row.cells}
        gone = {cell.column for cell in self.cells} - filled
        headers = tuple(() if at in gone else path for at, path in enumerate(self.headers))
        return replace(self, headers=headers, rows=rows if filled else ())

    def render_header(self, columns: range) -> str:
        labels = [PATH_SEPARATOR.join(self.headers[column]) for column in (0, *columns)]
        return " | ".join(labels) if any(labels) else ""

    @property
    def text(self) -> str:
        lines = [self.render_header(self.columns), *(row.render(self.columns) for row in self.rows)]
        return "\n".join(filter(None, lines))


Block = Heading | Paragraph | Table


@dataclass(frozen=True, slots=True)
class Profile:
    """What a document says about itself.

    `names` are its company's other names, short and former. `currency` is that of its accounts.
    """

    title: str = ""
    company: str | None = None
    period: Period | None = None
    calendar: FiscalCalendar = field(default_factory=FiscalCalendar)
    type: str | None = None
    language: str | None = None
    names: tuple[str, ...] = ()
    tickers: tuple[str, ...] = ()
    currency: str | None = None

    def to_dict(self) -> dict[str, Any]:
        return {
            "company": self.company,
            "type": self.type,
            "period": self.period and self.period.to_dict(),
            "language": self.language,
            "names": list(self.names),
            "tickers": list(self.tickers),
            "currency": self.currency,
            "year_end_month": None if self.calendar.is_assumed else self.calendar.end_month,
        }


@dataclass(frozen=True, slots=True)
class Document:
    name: str
    pages: int
    profile: Profile
    blocks: tuple[Block, ...]
    warnings: tuple[str, ...] = ()
    decimal_mark: Literal[".", ","] | None = "."
    unread_pages: tuple[int, ...] = ()
    ties: tuple[Tie, ...] = ()

    @property
    def tables(self) -> list[Table]:
        return [block for block in self.blocks if isinstance(block, Table)]

    def with_cells(self, cells: Mapping[Address, Cell]) -> "Document":
        """With these in place of the cells at their addresses."""

        def revised(position: int, row: Row) -> Row:
            own = (cells.get(Address(position, c.row, c.column), c) for c in row.cells)
            return replace(row, cells=tuple(own))

        positions = {address.block for address in cells}
        blocks = (
            replace(block, rows=tuple(revised(at, row) for row in block.rows))
            if at in positions and isinstance(block, Table)
            else block
            for at, block in enumerate(self.blocks)
        )
        return replace(self, blocks=tuple(blocks))

    def addressed_cells(self) -> Iterator[tuple[Address, Cell]]:
        for at, block in enumerate(self.blocks):
            if isinstance(block, Table):
                yield from ((Address(at, cell.row, cell.column), cell) for cell in block.cells)

    def to_dict(self) -> dict[str, Any]:
        return {
            "document": self.name,
            "pages": self.pages,
            **self.profile.to_dict(),
            "decimal_mark": self.decimal_mark,
            "unread_pages": list(self.unread_pages),
            "warnings": list(self.warnings),
            "blocks": [_block_dict(block) for block in self.blocks],
        }


def _block_dict(block: Block) -> dict[str, Any]:
    fields: dict[str, Any] = {
        "kind": type(block).__name__.lower(),
        "page": block.page,
        "text": block.text,
        "bbox": box_list(block.bbox),
        "cells": [],
    }
    if isinstance(block, Paragraph):
        fields |= {"marks": list(block.marks), "tagged": [span.to_dict() for span in block.tagged]}
        fields["figures"] = [figure.to_dict() for figure in block.figures]
    if isinstance(block, Table):
        cells = [cell.to_dict() for cell in block.cells]
        fields |= {"title": block.title, "statement": block.statement}
        fields |= {"footing": block.footing.to_dict(), "cells": cells}
    return fields


@dataclass(frozen=True, slots=True)
class Chunk:
    """The unit that is embedded and ranked. `covers` holds positions in `Document.blocks`."""

    page: int
    text: str
    covers: tuple[int, ...]
