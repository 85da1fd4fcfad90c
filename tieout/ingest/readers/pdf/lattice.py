"""The boxes that a page's rules and walls enclose."""

from bisect import bisect
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np

from tieout.domain.document import Box

_SLACK = 3.0
_SHORTEST_WALL = 5.0
_MOST_CROSSINGS = 4_000_000
_MOST_BOXES = 20_000

Place = tuple[int, int]


class Lattice:
    """`xs` and `ys` bound its columns and rows. Its outer sides need not be drawn."""

    def __init__(self, rules: Sequence[Box], walls: Sequence[Box]) -> None:
        self.box = Box.around([*rules, *walls])
        self.xs = _levels([self.box.left, self.box.right, *(wall.left for wall in walls)])
        self.ys = _levels([self.box.top, self.box.bottom, *(rule.top for rule in rules)])
        self._rules, self._walls = rules, walls

    def place_of(self, box: Box) -> Place | None:
        row = bisect(self.ys, (box.top + box.bottom) / 2) - 1
        column = bisect(self.xs, (box.left + box.right) / 2) - 1
        return (
            (row, column)
            if 0 <= row < len(self.ys) - 1 and 0 <= column < len(self.xs) - 1
            else None
        )

    def cells(self) -> Iterator[tuple[range, range]]:
        """The rows and columns of each cell. Boxes with no line between them are one cell."""
        topped = _drawn(((r.top, r.left, r.right) for r in self._rules), self.ys, self.xs)
        walled = _drawn(((w.left, w.top, w.bottom) for w in self._walls), self.xs, self.ys)
        height, width = len(self.ys) - 1, len(self.xs) - 1
        open_above: dict[range, int] = {}
        for row in range(height + 1):
            starts = (
                [c for c in range(width) if c == 0 or (c, row) in walled] if row < height else []
            )
            spans = list(map(range, starts, [*starts[1:], width]))
            going_on = {
                span: open_above.pop(span)
                for span in spans
                if span in open_above and not any((row, column) in topped for column in span)
            }
            yield from ((range(top, row), span) for span, top in open_above.items())
            open_above = {span: going_on.get(span, row) for span in spans}


def lattices(rules: Sequence[Box], walls: Sequence[Box]) -> Iterator[Lattice]:
    """Each set of lines that touch one another and make at least two rows and two columns."""
    walls = [wall for wall in walls if wall.bottom - wall.top > _SHORTEST_WALL]
    rules = [rule for rule in rules if rule.right - rule.left > _SHORTEST_WALL]
    if not 0 < len(rules) * len(walls) <= _MOST_CROSSINGS:
        return
    across, down = np.array(rules)[:, None], np.array(walls)[None]
    touch = (across[..., :2] <= down[..., 2:] + _SLACK) & (
        down[..., :2] <= across[..., 2:] + _SLACK
    )
    touching = touch.all(axis=2)
    waiting = touching.any(axis=1)
    while waiting.any():
        members = np.arange(len(rules)) == waiting.argmax()
        while (
            grown := touching[:, touching[members].any(axis=0)].any(axis=1)
        ).sum() > members.sum():
            members = grown
        waiting &= ~members
        lattice = Lattice(
            [rules[index] for index in np.flatnonzero(members)],
            [walls[index] for index in np.flatnonzero(touching[members].any(axis=0))],
        )
        rows, columns = len(lattice.ys) - 1, len(lattice.xs) - 1
        if rows > 1 and columns > 1 and rows * columns <= _MOST_BOXES:
            yield lattice


def _levels(positions: Iterable[float]) -> list[float]:
    """Double lines, and the two borders of neighbouring cells, count once."""
    levels: list[float] = []
    for position in sorted(positions):
        if not levels or position - levels[-1] > _SLACK + 1:
            levels.append(position)
    return levels


def _drawn(
    lines: Iterable[tuple[float, float, float]], levels: Sequence[float], stops: Sequence[float]
) -> set[Place]:
    """Each level, with each stretch between two stops, that a line is drawn on."""
    middles = [(a + b) / 2 for a, b in pairwise(stops)]
    return {
        (bisect(levels, level) - 1, stretch)
        for level, start, end in lines
        for stretch in range(bisect(middles, start), bisect(middles, end))
    }
