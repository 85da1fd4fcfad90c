"""Whether the two sides of a gap are columns of the page, or columns of one table."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cached_property
from itertools import islice
from math import inf
from statistics import median

from tieout.domain.document import Box
from tieout.ingest.readers.pdf.layout import ANCHOR, Line, Word
from tieout.ingest.readers.pdf.phrases import is_figure
from tieout.ingest.readers.pdf.ruling import Ruling
from tieout.text.periods import is_period

_CELL_GAP = 1.0
_PROOF = 12
_WIDEST_SPACE = 2.2
_DEEPEST_INDENT = 3.0
_ARTICLES = set("der die das des dem den vom zum zur im am als ein eine einer eines".split())


class Half(list[Word]):
    """The words of a line on one side of the gutter. Its gap is in line heights."""

    def __init__(self, line: Line, start: int, end: int) -> None:
        super().__init__(line.words[start:end])
        self._gaps, self._height = line.gaps[start : max(start, end - 1)], line.height
        self.widest_gap = max(self._gaps, default=0) / line.height
        self.runs_on = start < end and self[0].text[0].islower()

    @cached_property
    def figures(self) -> int:
        """How many figures end it, set apart from its text."""
        count = 0
        for word, gap in zip(reversed(self), [*reversed(self._gaps), inf], strict=False):
            if word.text.isalpha() and not word.text.isupper():
                break
            if is_figure(word.text):
                count += gap > _CELL_GAP / 2 * self._height
            elif len(word.text) > 3:
                break
        return count

    @property
    def is_bare(self) -> bool:
        """Whether it holds no label, only figures and signs."""
        if self.runs_on and len(self[0].text) > 3:
            return False
        return all(is_figure(word.text) or len(word.text) == 1 for word in self)

    @property
    def opens_with_figure(self) -> bool:
        is_apart = bool(self._gaps) and self._gaps[0] > _CELL_GAP * self._height
        return is_apart and is_figure(self[0].text) and self.is_row

    @property
    def is_row(self) -> bool:
        return self.widest_gap > _CELL_GAP and bool(self.figures) and not self.is_bare

    @property
    def is_prose(self) -> bool:
        if len(self) < 4 or self[-1].box.right - self[0].box.left < 8 * self._height:
            return False
        space = min(self._gaps)
        cells = 1 + sum([gap > 2 * space + 1 for gap in self._gaps if gap > 0.55 * self._height])
        if len(self) < 3 * cells or space > 1.5 * self._height:
            return False
        return 4 * sum([word.text[0].islower() for word in self]) >= len(self) and not self.is_row

    @property
    def label(self) -> str:
        return " ".join(word.text for word in self[: len(self) - self.figures])


class Cut:
    """A line, parted at the gutter. It is flush if text starts at the right side's margin."""

    def __init__(self, index: int, line: Line, gutter: float) -> None:
        self.index, self.line = index, line
        at, end = bisect_left(line.lefts, gutter), len(line.words)
        self.left, self.right = Half(line, 0, at), Half(line, at, end)
        is_near = at < end and line.lefts[at] - gutter <= _DEEPEST_INDENT * line.height
        self.is_flush = is_near and (self.right[0].text == ANCHOR or not self.right.is_bare)

    @property
    def is_level(self) -> bool:
        if not (self.left and self.right):
            return False
        return abs(self.left[0].box.bottom - self.right[0].box.bottom) < 0.15 * self.line.height

    @property
    def lacks_right_label(self) -> bool:
        if self.is_flush or not self.is_level or self.left.is_bare:
            return False
        return self.right.is_bare or (self.right.opens_with_figure and not self.left.figures)


class _Side:
    def __init__(self, halves: Sequence[Half], gutter: float, ruling: Ruling) -> None:
        self._gutter = gutter
        self.halves = [half for half in halves if half]
        self._ruling = ruling
        prose = len(list(islice((half for half in self.halves if half.is_prose), _PROOF)))
        running = sum(half.runs_on for half in self.halves)
        # Many German lines start with a noun, in capitals, after one that ends in its article.
        running += sum(half[-1].text in _ARTICLES for half in self.halves) if running > 1 else 0
        self.is_prose = prose >= 2 and running >= max(1, prose / 4)

    @cached_property
    def rows(self) -> list[Half]:
        return [half for half in self.halves if half.is_row]

    @cached_property
    def box(self) -> Box:
        return Box.around(word.box for half in self.halves for word in (half[0], half[-1]))

    @cached_property
    def is_panel(self) -> bool:
        """Whether it has rules of its own, each under both a label and its value."""
        if any(half[0].text == ANCHOR for half in self.halves):
            return True
        ruled = 0
        for half in self.halves:
            if half.widest_gap > _WIDEST_SPACE and not half.is_bare:
                (left, top, _, foot), height = half[0].box, half[0].height
                edges = self._ruling.within(top + height / 2, foot + height)
                own = (
                    e for e in edges if not e.left + 2 * height < self._gutter < e.right - height
                )
                ruled += any(e.left < left + 2 and e.right > half[-1].box.right - 2 for e in own)
        return ruled >= 2


def is_wide_table(cuts: Sequence[Cut]) -> bool:
    spanning = sum(cut.lacks_right_label and not cut.left.runs_on for cut in cuts)
    return spanning >= 2 and spanning > sum(cut.is_flush or cut.left.is_prose for cut in cuts)


def are_columns(cuts: Sequence[Cut], gutter: float, ruling: Ruling) -> bool:
    flush = sum(cut.is_flush for cut in cuts)
    if not flush:
        return False
    left = _Side([cut.left for cut in cuts], gutter, ruling)
    right = _Side([cut.right for cut in cuts], gutter, ruling)
    if not left.halves:
        return False
    if left.is_prose and right.is_prose and 2 * len(right.rows) < len(right.halves):
        return True
    if 2 * sum(cut.lacks_right_label for cut in cuts) > flush:
        return False
    if left.is_panel and right.is_panel:
        return True
    if len(left.rows) >= 2 and len(right.rows) >= 2:
        level = sum(cut.is_level and bool(cut.left.figures and cut.right.figures) for cut in cuts)
        return level < 0.7 * min(len(left.rows), len(right.rows)) or _are_twins(left, right)
    if left.is_prose:
        headers = sum(half.widest_gap > _CELL_GAP and not half.figures for half in right.halves)
        has_labels = right.is_panel or (flush >= 2 and 2 * headers < len(right.halves))
        are_rows = _start_together(cuts, right) and _start_together(cuts, left, share=0.4)
        return has_labels and not are_rows
    if right.is_panel or (right.is_prose and not right.rows):
        is_wide = left.box.right - left.box.left > 4 * cuts[0].line.height
        are_labels = not (left.rows or right.is_panel) and 3 <= len(left.halves) < len(right.halves)
        return is_wide and (left.is_panel or not (are_labels or _start_together(cuts, left)))
    return left.is_panel and not _start_together(cuts, right)


def _start_together(cuts: Sequence[Cut], side: _Side, share: float = 0.6) -> bool:
    """Whether each entry of a side starts level with one on the other, as a table's cells do."""
    entries = sum(not half.runs_on for half in side.halves)
    paired = sum(cut.is_level and not cut.left.runs_on and not cut.right.runs_on for cut in cuts)
    return paired >= max(2, share * entries)


def _are_twins(left: _Side, right: _Side) -> bool:
    """Assets beside liabilities, or a list in two halves: one shape, and labels on both sides.

    Tables of two shapes show themselves by ending on different lines.
    """
    shapes = {median(row.figures for row in side.rows) for side in (left, right)}
    if len(shapes) > 1 and abs(left.box.bottom - right.box.bottom) < left.rows[0][0].height / 2:
        return False
    labels = [row.label for row in right.rows]
    are_names = len(set(labels)) > 0.8 * len(labels) and not any(map(is_period, labels[1:3]))
    widths = [side.box.right - side.box.left for side in (left, right)]
    return are_names and min(widths) > 0.65 * max(widths)
