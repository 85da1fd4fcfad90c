"""A table as a reader sees it: text in rows and columns, not yet given any meaning."""

from dataclasses import dataclass

from tieout.domain.document import Box, Mark
from tieout.domain.tag import Tag
from tieout.text.numbers import Figure


@dataclass(frozen=True, slots=True)
class GridCell:
    """`stored` is the number that the file itself holds, as a workbook does: it beats the text.

    `address` is the cell's place in a sheet, such as "Income!B7".
    """

    column: int
    text: str
    bbox: Box | None = None
    stored: Figure | None = None
    xbrl: Tag | None = None
    marks: tuple[Mark, ...] = ()
    address: str | None = None


@dataclass(frozen=True, slots=True)
class GridRow:
    """`indent` is in line heights. A row without cells heads a group.

    `page` is set where the row is not on its grid's first page.
    """

    label: str
    cells: tuple[GridCell, ...] = ()
    indent: float = 0.0
    page: int | None = None


@dataclass(frozen=True, slots=True)
class Grid:
    """`headers` has one path a column, outermost header first; column 0 holds the labels."""

    page: int
    headers: tuple[tuple[str, ...], ...]
    rows: tuple[GridRow, ...]
    bbox: Box | None = None
