"""From PDF's coordinates to the top left of a page, held so that it can be read."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from tieout.domain.document import Box

Edges = NDArray[np.float64]

# For each quarter turn, which of left, bottom, right and top gives each edge, and with what sign.
_SOURCES = ([0, 3, 2, 1], [3, 2, 1, 0], [2, 1, 0, 3], [1, 0, 3, 2])
_SIGNS = ([1, -1, 1, -1], [-1, -1, -1, -1], [-1, 1, -1, 1], [1, 1, 1, 1])


@dataclass(frozen=True)
class Frame:
    crop: tuple[float, float, float, float]
    turns: int

    @cached_property
    def size(self) -> tuple[float, float]:
        _, _, width, height = self.upright(self.crop)[0].tolist()
        return width, height

    def upright(self, rectangles: ArrayLike) -> Edges:
        """Rows of left, bottom, right and top become rows of left, top, right and bottom."""
        sources, origin, signs = self._turn
        turned: Edges = (np.asarray(rectangles).reshape(-1, 4)[:, sources] - origin) * signs
        return turned

    @cached_property
    def _turn(self) -> tuple[NDArray[np.intp], Edges, Edges]:
        sources, signs = _SOURCES[self.turns], _SIGNS[self.turns]
        return np.array(sources), np.array(self.crop)[sources[:2] * 2], np.array(signs, float)


def boxes(edges: Edges) -> list[Box]:
    return [tuple.__new__(Box, row) for row in edges.tolist()]
