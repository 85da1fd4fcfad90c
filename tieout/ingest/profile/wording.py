"""A document's printed words, kept so that a long report is quick to search."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import accumulate

from tieout.domain.document import Heading
from tieout.ingest.readers import RawBlock
from tieout.ingest.tables.grid import Grid, GridRow

_OPENING_LINES = 40
_LONGEST_LINE = 2000
# A long table says no more about its document in its thousandth row than in its first.
_ROWS_READ = 200
_CELLS_READ = 12
_LETTER = re.compile(r"[^\W\d]")


class Wording:
    """`lines` are the headings, paragraphs, column heads and row labels, in reading order.

    `text` has the words in cells too, and `ends` says where in it each block ends.
    """

    def __init__(self, blocks: Sequence[RawBlock]) -> None:
        self.blocks = blocks
        self.grids = [block for block in blocks if isinstance(block, Grid)]
        self.lines = [line for block in blocks for line in lines_of(block)]
        self.opening = [line[:_LONGEST_LINE] for line in self.lines[:_OPENING_LINES]]
        self.headings = [b.text for b in blocks[:_OPENING_LINES] if isinstance(b, Heading)]
        texts = [_text_of(block) for block in blocks]
        self.text = "\n".join(texts)
        self.ends = list(accumulate(len(text) + 1 for text in texts))

    @cached_property
    def lowered(self) -> str:
        """As long as `text`, so that a place in one is a place in the other."""
        return self.text.replace("İ", "I").lower()

    def near(self, cues: Sequence[str], before: int = 200, after: int = 200) -> Iterator[str]:
        """The parts of lines around some words in lower case, in order. Near ones are joined."""
        places = sorted(m.start() for cue in cues for m in re.finditer(cue, self.lowered))
        start = end = 0
        for place in places:
            first = max(place - before, self.text.rfind("\n", max(0, place - before), place) + 1)
            line_end = self.text.find("\n", place, place + after)
            if first > end or end - start > _LONGEST_LINE:
                if end:
                    yield self.text[start:end]
                start = first
            end = place + after if line_end < 0 else line_end
        if end:
            yield self.text[start:end]


def lines_of(block: RawBlock) -> list[str]:
    if not isinstance(block, Grid):
        return [block.text]
    heads = (" ".join(path) for path in block.headers if path)
    return [*heads, *(row.label for row in block.rows[:_ROWS_READ])]


def _text_of(block: RawBlock) -> str:
    if not isinstance(block, Grid):
        return block.text
    heads = (" ".join(path) for path in block.headers if path)
    return "\n".join([*heads, *map(_row_text, block.rows[:_ROWS_READ])])


def _row_text(row: GridRow) -> str:
    """A lone figure is kept, since it may be a particular such as a stock code."""
    cells = [cell.text for cell in row.cells[:_CELLS_READ]]
    return " | ".join([row.label, *(cells if len(cells) == 1 else filter(_LETTER.search, cells))])
