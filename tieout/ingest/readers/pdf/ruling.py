"""The level lines that an eye sees on a page: rules, and the edges of shaded rows."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise

from tieout.domain.document import Box
from tieout.ingest.readers.pdf.drawings import joined
from tieout.ingest.readers.pdf.layout import Line, Page


class Ruling:
    def __init__(self, page: Page) -> None:
        tops = joined((left, top, right, top) for left, top, right, _ in page.shades)
        feet = joined((left, foot, right, foot) for left, _, right, foot in page.shades)
        # Where one shade meets the next there is no edge: Word shades each line of a cell.
        seams = {round(edge.top) for edge in tops} & {round(edge.top) for edge in feet}
        edges = [edge for edge in tops + feet if round(edge.top) not in seams]
        self._edges = sorted(page.rules + edges, key=lambda edge: edge.top)
        self._levels = [edge.top for edge in self._edges]

    def within(self, top: float, bottom: float) -> list[Box]:
        return self._edges[bisect_left(self._levels, top) : bisect_left(self._levels, bottom)]

    def between(self, above: Line, below: Line) -> list[Box]:
        return self.within(above.main.top + above.height / 2, below.main.top + below.height / 2)

    def dividers(self, lines: Sequence[Line]) -> list[bool]:
        """For each line, whether an edge across all the lines parts it from the one above."""
        box, inset = Box.around(line.box for line in lines), lines[0].height
        ends = box.left + inset, box.right - inset

        def is_across(edges: Sequence[Box]) -> bool:
            return all(any(edge.left <= x <= edge.right for edge in edges) for x in ends)

        return [False, *(is_across(self.between(a, b)) for a, b in pairwise(lines))]
