"""Roughly where a paragraph's lines fall, in a format that does not record it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from tieout.domain.document import Box

# Shares of the type's size.
LINE_PITCH = 1.2
_LETTER_WIDTH, _LEAST_OVERLAP = 0.5, 0.4
_MOST_LINES = 200


@dataclass(frozen=True, slots=True)
class Lines:
    """In points. `pitch` is a line's height, and `shift` the share of spare room on its left."""

    text: str
    size: float
    pitch: float
    left: float
    width: float
    shift: float = 0.0
    wraps: bool = True

    @property
    def height(self) -> float:
        return self.pitch * sum(1 for _ in self._lengths())

    def boxes(self, top: float) -> Iterator[Box]:
        """The room of the letters on each line that has any."""
        for at, length in enumerate(self._lengths()):
            left = self.left + self.shift * (self.width - length)
            start = top + at * self.pitch + (self.pitch - self.size) / 2
            if length:
                yield Box(left, start, left + length, start + self.size)

    def _lengths(self) -> Iterator[float]:
        width = max(self.width, self.size, 1.0)
        for line in self.text.split("\n"):
            length = len(line.rstrip()) * self.size * _LETTER_WIDTH
            if length and "\t" in line:
                length = max(length, width)
            full = min(max(math.ceil(length / width) - 1, 0), _MOST_LINES) if self.wraps else 0
            yield from (width for _ in range(full))
            yield length - full * width


def obscures(cover: Box, line: Box) -> bool:
    """Whether it takes enough of a line to hide a letter, as a rule or a touching edge does not."""
    across = min(cover.right, line.right) - max(cover.left, line.left)
    down = min(cover.bottom, line.bottom) - max(cover.top, line.top)
    return min(across, down) > _LEAST_OVERLAP * (line.bottom - line.top)
