"""Blots gathered into runs of print, each of which is read on its own.

The detector says where text is, but it joins columns and overlooks lone dashes and digits. The ink
settles where a run starts and ends.
"""

from bisect import bisect
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, pairwise
from statistics import median

import numpy as np

from tieout.domain.document import Box
from tieout.ingest.readers.pdf.ocr.ink import Blot

_WIDEST_SPACE = 1.3
_LEADER_DOTS = 4
_LONGEST_MARK = 7


@dataclass(frozen=True)
class Run:
    """Blots on one line, from left to right. A stray run is one that the detector did not see."""

    blots: Sequence[Blot]
    is_stray: bool = False
    is_raised: bool = False

    @cached_property
    def box(self) -> Box:
        return Box.around(blot.box for blot in self.blots)

    @cached_property
    def letter_height(self) -> float:
        return _letter_height(self.blots)

    @cached_property
    def baseline(self) -> float:
        return median(b.box.bottom for b in self.blots if b.height > 0.5 * self.letter_height)

    def gaps(self) -> list[tuple[float, float]]:
        """Where no blot is, between the first and the last."""
        gaps, end = [], self.blots[0].box.right
        for blot in self.blots[1:]:
            if blot.box.left > end:
                gaps.append((end, blot.box.left))
            end = max(end, blot.box.right)
        return gaps


def find_runs(blots: Sequence[Blot], lines: Sequence[Box]) -> tuple[list[Run], list[Blot]]:
    """The runs to read, and the dashes that stand alone."""
    groups, strays = _by_line(blots, lines)
    if not groups:
        return [], []
    usual = median(_letter_height(group) for group in groups)
    strays += [blot for group in groups if _letter_height(group) < 0.35 * usual for blot in group]
    groups = [_on_the_line(group) for group in groups if _letter_height(group) >= 0.35 * usual]
    runs, dashes = [], []
    for group, is_stray in _with_strays(groups, strays, usual):
        height = usual if is_stray else _letter_height(group)
        for piece in _pieces(_without_leaders(group, height), height):
            if any(blot.height > 0.4 * height for blot in piece):
                runs += _with_mark_apart(Run(_without_dust(piece, height), is_stray))
            else:
                dashes += [blot for blot in piece if blot.is_dash(height)][:1]
    return runs, dashes


def _letter_height(blots: Sequence[Blot]) -> float:
    tallest = max(blot.height for blot in blots)
    heights = sorted(blot.height for blot in blots if blot.height > 0.35 * tallest)
    return heights[len(heights) * 4 // 5]


def _by_line(blots: Sequence[Blot], lines: Sequence[Box]) -> tuple[list[list[Blot]], list[Blot]]:
    """Each blot goes to the box that holds it most centrally. Some are in none."""
    left, top, right, bottom = np.array([blot.box for blot in blots]).reshape(-1, 4).T
    x, y = (left + right) / 2, (top + bottom) / 2
    owner, offset = np.full(len(blots), -1), np.full(len(blots), 0.5)
    usual = median([box.bottom - box.top for box in lines] or [0])
    for index, box in enumerate(lines):
        height = box.bottom - box.top
        if height > 1.8 * usual and height > 1.5 * (box.right - box.left):
            continue  # A column of single digits, taken for a line that runs down the page.
        off = np.abs(y - (box.top + box.bottom) / 2) / height
        held = (off < offset) & (box.left < x) & (x < box.right) & (bottom - top < 1.3 * height)
        owner[held], offset[held] = index, off[held]
    groups: dict[int, list[Blot]] = {}
    for blot, index in zip(blots, owner.tolist(), strict=True):
        groups.setdefault(index, []).append(blot)
    strays = groups.pop(-1, [])
    return [row for group in groups.values() for row in _rows(group)], strays


def _rows(blots: list[Blot]) -> list[list[Blot]]:
    """The detector can take the tightly set lines of a header for one."""
    height = _letter_height(blots)
    middles = sorted(blot.middle for blot in blots if blot.height > 0.55 * height)
    cuts = [(a + b) / 2 for a, b in pairwise(middles) if b - a > 0.7 * height]
    rows: list[list[Blot]] = [[] for _ in range(len(cuts) + 1)]
    for blot in blots:
        rows[bisect(cuts, blot.middle)].append(blot)
    return rows


def _on_the_line(blots: list[Blot]) -> list[Blot]:
    """Without underlines, and scraps of the lines above and below."""
    run = Run(blots)
    height = run.letter_height
    highest, lowest = run.baseline - 1.15 * height, run.baseline + 0.05 * height
    return [b for b in blots if b.box.bottom > highest and b.box.top < lowest]


def _with_strays(
    groups: list[list[Blot]], strays: list[Blot], usual: float
) -> Iterator[tuple[list[Blot], bool]]:
    """A stray sign joins the print beside it. Others count if they stand level with some."""
    boxes = [Run(group).box for group in groups]
    left, top, right, bottom = np.array(boxes).T
    rows: dict[int, list[Blot]] = {}
    for blot in strays:
        if blot.height > 1.7 * usual or blot.width > 10 * usual:
            continue
        level = np.flatnonzero((top < blot.middle) & (blot.middle < bottom + 0.1 * usual))
        if not len(level):
            continue
        distance = np.maximum(left[level] - blot.box.right, blot.box.left - right[level])
        nearest = int(level[distance.argmin()])
        is_sign = blot.height > 0.6 * usual or blot.is_dash(usual)
        if distance.min() > _WIDEST_SPACE * usual:
            rows.setdefault(int(level[0]), []).append(blot)
        elif is_sign:
            groups[nearest].append(blot)
    yield from ((sorted(group), False) for group in groups)
    yield from ((sorted(row), True) for row in rows.values())


def _without_leaders(blots: list[Blot], height: float) -> list[Blot]:
    kept = []
    for are_dots, stretch in groupby(
        blots, lambda blot: max(blot.width, blot.height) < 0.3 * height
    ):
        found = list(stretch)
        if (
            not are_dots
            or len(found) < _LEADER_DOTS
            or found[-1].box.left - found[0].box.left < height
        ):
            kept += found
    return kept


def _pieces(blots: list[Blot], height: float) -> list[list[Blot]]:
    pieces: list[list[Blot]] = []
    end = -np.inf
    for blot in blots:
        if blot.box.left - end > _WIDEST_SPACE * height:
            pieces.append([])
        pieces[-1].append(blot)
        end = max(end, blot.box.right)
    return pieces


def _without_dust(blots: list[Blot], height: float) -> list[Blot]:
    """A dot at either end is dust, unless it is as close as a point or a full stop would be."""

    def is_dot(blot: Blot) -> bool:
        return max(blot.width, blot.height) < 0.22 * height

    solid = Run([blot for blot in blots if not is_dot(blot)]).box
    reach = 0.35 * height
    return [
        b for b in blots if solid.left - reach < b.box.right and b.box.left < solid.right + reach
    ]


def _with_mark_apart(run: Run) -> list[Run]:
    """Read with the figure before it, a raised footnote number would become its last digit."""
    for start in range(max(1, len(run.blots) - _LONGEST_MARK), len(run.blots)):
        text, mark = Run(run.blots[:start]), Run(run.blots[start:])
        height = text.letter_height
        bottoms = [blot.box.bottom for blot in text.blots if blot.height > 0.5 * height]
        baseline = sorted(bottoms)[len(bottoms) // 4]
        if (
            mark.box.bottom < baseline - 0.18 * height
            and min(blot.box.bottom for blot in mark.blots) < baseline - 0.3 * height
            and 0.38 * height < mark.letter_height < 0.95 * height
            and mark.box.left >= text.box.right - 1
            and (len(bottoms) > 2 or mark.baseline < baseline - 0.36 * height)
        ):
            return [replace(run, blots=text.blots), replace(run, blots=mark.blots, is_raised=True)]
    return [run]
