"""Text that a person does not see: it is kept apart from what is shown, and marked."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import Literal

from tieout.domain.document import Paragraph
from tieout.ingest.readers import RawBlock
from tieout.ingest.readers.flow.items import Item, Passage, SourceTable, joined, passages_in
from tieout.ingest.readers.flow.symbols import UNKNOWN_SIGN, in_unicode
from tieout.ingest.tables.grid import Grid

# Blank text is left out. Invisible text takes its room on the line, and text that is away none.
Sight = Literal["shown", "struck", "blank", "invisible", "away"]

ALL_STRUCK = "all of its text is struck out or marked as deleted"
# In points. Type of this size or less is a row of specks.
SMALLEST_TYPE = 2.0
# Typesetters align figures with an unseen "$", ")", "00" or "xx", which say nothing.
_CONTENT = re.compile(r"([^\W\d_])(?!\1)[^\W\d_]|[1-9][.,]?\d")


@dataclass(slots=True)
class Losses:
    """What a reader met and could not give as text."""

    first_struck_page: int | None = None
    unknown_signs: int = 0

    def note_struck(self, text: str, page: int) -> None:
        if text.strip():
            self.first_struck_page = self.first_struck_page or page

    def in_unicode(self, text: str, font: str) -> str:
        """What a text shows in a font. Signs that have no known Unicode are counted."""
        shown = in_unicode(text, font)
        if shown is not text:
            self.unknown_signs += shown.count(UNKNOWN_SIGN) - text.count(UNKNOWN_SIGN)
        return shown

    def warnings(self) -> Iterator[str]:
        if self.first_struck_page:
            yield (
                "text that is struck out or marked as deleted was left out, "
                f"first on page {self.first_struck_page:,}"
            )
        if self.unknown_signs:
            yield (
                f"“{UNKNOWN_SIGN}” stands for signs of a symbol font that have no known character, "
                f"and it has {self.unknown_signs:,}"
            )


def shown_and_hidden(items: Sequence[Item]) -> tuple[list[Item], list[Item]]:
    """A table that is all hidden stays one. Of any other, each row's hidden text is a passage."""
    shown: list[Item] = []
    hidden: list[Item] = []
    for item in items:
        passages = list(passages_in([item]))
        unseen = [passage for passage in passages if passage.is_hidden]
        if not unseen:
            shown.append(item)
        elif isinstance(item, SourceTable) and len(unseen) < len(passages):
            shown.append(_shown_part(item))
            hidden += _hidden_rows(item)
        elif any(map(_has_content, unseen)):
            hidden.append(item)
    return shown, hidden


def hidden_items(items: Sequence[Item]) -> list[Item]:
    return [
        replace(item, is_hidden=True)
        if isinstance(item, Passage)
        else replace(item, cells=[replace(c, items=hidden_items(c.items)) for c in item.cells])
        for item in items
    ]


def as_hidden(block: RawBlock) -> Paragraph | Grid:
    """The block with the mark "hidden". A heading becomes a paragraph, as it heads nothing."""
    if not isinstance(block, Grid):
        return Paragraph(block.page, block.text, marks=("hidden",))
    rows = (
        replace(row, cells=tuple(replace(c, marks=(*c.marks, "hidden")) for c in row.cells))
        for row in block.rows
    )
    return replace(block, rows=tuple(rows))


def hidden_warning(blocks: Sequence[RawBlock]) -> Iterator[str]:
    for block in blocks:
        if isinstance(block, Grid):
            marks = next((cell.marks for row in block.rows for cell in row.cells), ())
        else:
            marks = block.marks if isinstance(block, Paragraph) else ()
        if "hidden" in marks:
            yield (
                f"it holds text that is not shown, first on page {block.page:,}; "
                "that text is kept apart and marked as hidden"
            )
            return


def _has_content(passage: Passage) -> bool:
    return bool(_CONTENT.search(passage.text))


def _shown_part(table: SourceTable) -> SourceTable:
    cells = (replace(cell, items=shown_and_hidden(cell.items)[0]) for cell in table.cells)
    return replace(table, cells=[cell for cell in cells if cell.items])


def _hidden_rows(table: SourceTable) -> Iterator[Passage]:
    for _, row in groupby(table.cells, lambda cell: cell.row):
        passages = passages_in([item for cell in row for item in cell.items])
        if unseen := [p for p in passages if p.is_hidden and _has_content(p)]:
            yield joined(unseen, " | ")
