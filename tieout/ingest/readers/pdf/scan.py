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
    """

    doubts: tuple[Box, ...] = ()
    quarter_turns: int = 0
    skew: float = 0.0
    centre: tuple[float, float] = (0.0, 0.0)

    def marked(self, block: RawBlock) -> RawBlock:
        """The block with its marks, and with its boxes back where the scan has the print."""
        block = replace(block, bbox=self.on_page(block.bbox))
        if isinstance(block, Paragraph):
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
        return any(
            box.left < (doubt.left + doubt.right) / 2 < box.right
            and box.top < (doubt.top + doubt.bottom) / 2 < box.bottom
            for doubt in self.doubts
        )

    def _cell(self, cell: GridCell) -> GridCell:
        marks: tuple[Mark, ...] = (*cell.marks, "ocr")
        if cell.bbox and self.doubts_within(cell.bbox):
            marks += ("unconfirmed",)
        return replace(cell, bbox=self.on_page(cell.bbox), marks=marks)
