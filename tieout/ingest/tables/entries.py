"""A table as a format with marked cells gives it: HTML, DOCX, Markdown or a sheet."""

from dataclasses import dataclass

from tieout.domain.document import Mark
from tieout.domain.tag import Tag, TaggedSpan
from tieout.text.numbers import Figure


@dataclass(frozen=True, slots=True)
class Entry:
    """One cell of the source, at its top left place. A merged cell is given once, with its spans.

    `indent` is in line heights. `stored`, `xbrl`, `marks` and `address` pass into its `GridCell`.
    `tagged` places every fact in `text`, and `is_header` says that the source marks it as one.
    `page` is needed only where a table runs over pages.
    """

    row: int
    column: int
    text: str
    rows: int = 1
    columns: int = 1
    indent: float = 0.0
    stored: Figure | None = None
    xbrl: Tag | None = None
    marks: tuple[Mark, ...] = ()
    address: str | None = None
    tagged: tuple[TaggedSpan, ...] = ()
    is_header: bool = False
    page: int | None = None
