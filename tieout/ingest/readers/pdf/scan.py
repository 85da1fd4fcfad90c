"""What must be said of blocks that were read by OCR."""

import math
from dataclasses import dataclass, replace

from tieout.domain.document import Box, Mark, Paragraph
from tieout.ingest.readers import RawBlock
from tieout.ingest.tables.grid import Grid, GridCell


@dataclass(frozen=True, slots=True)
class Scan:
    """`doubts` are the boxes of figures that may be misread.

    The page was turned to the left by `quarter_turns`, and by `skew` degrees about its `centre`.
    Where only a part of the page is a scan, `words` are the boxes of that part's words.
    """

    doubts: tuple[Box, ...] = ()
    quarter_turns: int = 0
    skew: float = 0.0
    centre: tuple[float, float] = (0.0, 0.0)
    words: tuple[Box, ...] | None = None

    def marked(self, block: RawBlock) -> RawBlock:
        """The block with its marks, and with its boxes back where the scan has the print."""
        block = replace(block, bbox=self.on_page(block.bbox))
        if isinstance(block, Paragraph) and self._reaches(block.bbox):
            return replace(block, marks=(*block.marks, "ocr"))
        if isinstance(block, Grid):
            rows = (replace(row, cells=tuple(map(self._cell, row.cells))) for row in block.rows)
            return replace(block, rows=tuple(rows))
        return block

    def on_page(self, box: Box | None) -> Box | None:
        if box is None or not self.skew:
            return box
        sin, cos = math.sin(math.radians(self.skew)), math.cos(math.radians(self.skew))
        middle_x, middle_y = self.centre
        corners = [(x - middle_x, y - middle_y) for x in box[::2] for y in box[1::2]]
        xs = [middle_x + x * cos - y * sin for x, y in corners]
        ys = [middle_y + x * sin + y * cos for x, y in corners]
        return Box(min(xs), min(ys), max(xs), max(ys))

    def doubts_within(self, box: Box) -> bool:
        return _any_within(self.doubts, box)

    def _reaches(self, box: Box | None) -> bool:
        return self.words is None or box is None or _any_within(self.words, box)

    def _cell(self, cell: GridCell) -> GridCell:
        if not self._reaches(cell.bbox):
            return cell
        marks: tuple[Mark, ...] = (*cell.marks, "ocr")
        if cell.bbox and self.doubts_within(cell.bbox):
            marks += ("unconfirmed",)
        return replace(cell, bbox=self.on_page(cell.bbox), marks=marks)


def _any_within(boxes: tuple[Box, ...], outer: Box) -> bool:
    return any(
        outer.left < (box.left + box.right) / 2 < outer.right
        and outer.top < (box.top + box.bottom) / 2 < outer.bottom
        for box in boxes
    )
