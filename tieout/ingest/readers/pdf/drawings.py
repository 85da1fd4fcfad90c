"""What a PDFium page draws besides text: rules, walls, shaded areas and curves."""

import ctypes
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise, repeat
from typing import NamedTuple

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from numpy.typing import NDArray

from tieout.domain.document import Box
from tieout.ingest.readers.pdf import native
from tieout.ingest.readers.pdf.frame import Edges, Frame, boxes
from tieout.ingest.readers.pdf.native import Pointer
from tieout.ingest.readers.pdf.objects import Indexes, PageObjects

THICKEST_RULE = 3.0
_WHITE = 253
_MOST_SEGMENTS = 2_000
_MOST_PATHS = 20_000  # More make a map or an illustration, and no table.

Point = tuple[float, float]
Rectangle = tuple[float, float, float, float]


class Drawing(NamedTuple):
    rules: list[Box]
    walls: list[Box]
    shades: list[Box]
    curves: list[Box]


def read_drawing(objects: PageObjects, frame: Frame) -> Drawing:
    """White lines on white paper, such as the grid of a pasted spreadsheet, are left out."""
    paths = _Paths(objects)
    bounds = objects.path_bounds[:_MOST_PATHS]
    thin = are_thin(bounds)
    for index, box in zip(
        objects.paths[: len(thin)][~thin].tolist(), bounds[~thin].tolist(), strict=True
    ):
        paths.add(index, tuple(box))
    grounds = np.vstack([np.reshape(paths.shades, (-1, 4)), objects.bounds(objects.images)])
    lines = bounds[thin]
    is_seen = ~paths.are_white(objects.paths[: len(thin)][thin])
    is_seen[~is_seen] = [_touches(line, grounds) for line in lines[~is_seen]]
    strokes = frame.upright(np.vstack([lines[is_seen], np.reshape(paths.strokes, (-1, 4))]))
    widths, heights = (strokes[:, 2:] - strokes[:, :2]).T
    # A stubby wall is the background of a space between two words.
    are_walls = heights > np.where(widths < 1.2, widths, 7 * widths)
    mirrored = joined(strokes[are_walls][:, [1, 0, 3, 2]].tolist())
    return Drawing(
        joined(strokes[heights <= widths].tolist()),
        [Box(left, top, right, bottom) for top, left, bottom, right in mirrored],
        boxes(frame.upright(paths.shades)),
        boxes(frame.upright(paths.curves)),
    )


def _touches(line: Edges, areas: Edges) -> bool:
    meets = (areas[:, :2] <= line[2:] + 1) & (line[:2] <= areas[:, 2:] + 1)
    return bool(meets.all(axis=1).any())


def bundled_strokes(objects: PageObjects) -> tuple[Indexes, Edges]:
    """The paths that each draw several separate lines, and those lines."""
    broad = np.flatnonzero(~are_thin(objects.path_bounds[:_MOST_PATHS]))
    thirds = map(native.path_segment, objects.at(objects.paths[broad]), repeat(2))
    bundles = broad[native.integers(native.segment_type, list(thirds)) == raw.FPDF_SEGMENT_MOVETO]
    paths = _Paths(objects)
    for at in bundles.tolist():
        paths.add(objects.paths[at], tuple(objects.path_bounds[at]))
    return objects.paths[bundles], np.array(paths.strokes).reshape(-1, 4)


def are_thin(bounds: Edges) -> NDArray[np.bool_]:
    left, bottom, right, top = bounds.T
    return np.asarray(np.minimum(right - left, top - bottom) <= THICKEST_RULE)


def joined(pieces: Iterable[Sequence[float]]) -> list[Box]:
    """Horizontal lines from top to bottom, with touching pieces made one."""
    rules: list[list[float]] = []
    level = None
    for row, left, top, right, bottom in sorted([(round(box[1]), *box) for box in pieces]):
        if row != level or left - rules[-1][2] >= 1:
            level = row
            rules.append([left, top, right, bottom])
        elif right > rules[-1][2]:
            rules[-1][2] = right
    return [Box(*rule) for rule in rules]


class _Paths:
    """Sorts paths by kind, in the page's own coordinates."""

    def __init__(self, objects: PageObjects) -> None:
        self._objects = objects
        self.strokes: list[Rectangle] = []
        self.shades: list[Rectangle] = []
        self.curves: list[Rectangle] = []
        self._floats, self._integers = (ctypes.c_float * 2)(), (ctypes.c_int * 4)()
        self._to_floats = native.slots(self._floats)
        self._to_integers = native.slots(self._integers)

    def add(self, index: int, bounds: Rectangle) -> None:
        path = self._objects.handles[index]
        native.draw_mode(path, *self._to_integers[:2])
        is_stroked, size = self._integers[1], native.path_size(path)
        if size > _MOST_SEGMENTS or (size > 5 and _is_small(bounds)):
            self.curves.append(bounds)
        elif size in (4, 5) and not is_stroked:
            self._add_fill(path, bounds)
        else:
            for outline in self._outlines(path, size, self._objects.matrix(index)):
                self._add_outline(path, outline, is_stroked=bool(is_stroked))

    def are_white(self, indexes: Indexes) -> NDArray[np.bool_]:
        paths = self._objects.at(indexes)
        fills, strokes = (
            native.fours(colour, ctypes.c_uint, paths)[:, :3].min(axis=1) >= _WHITE
            for colour in (native.fill_colour, native.stroke_colour)
        )
        for at in np.flatnonzero(fills != strokes).tolist():
            native.draw_mode(paths[at], *self._to_integers[:2])
            fills[at] = strokes[at] if self._integers[1] else fills[at]
        return np.asarray(fills)

    def _add_outline(self, path: Pointer, points: Sequence[Point], *, is_stroked: bool) -> None:
        bounds = _around(points)
        sides = [_around(side) for side in pairwise(points)]
        straight = [s for s in sides if min(s[2] - s[0], s[3] - s[1]) < 0.3]
        # Rounded corners leave a box a box.
        if sum(map(_length, straight)) < 0.8 * sum(map(_length, sides)):
            self.curves.append(bounds)
        elif is_stroked:
            self.strokes += straight
        elif _is_thin(bounds):
            self.strokes.append(bounds)
        else:
            self._add_fill(path, bounds)

    def _add_fill(self, path: Pointer, bounds: Rectangle) -> None:
        native.fill_colour(path, *self._to_integers)
        *colour, opacity = self._integers[:]
        if opacity and min(colour) < _WHITE:
            self.shades.append(bounds)

    def _outlines(
        self, path: Pointer, size: int, matrix: pdfium.PdfMatrix
    ) -> Iterator[list[Point]]:
        points: list[Point] = []
        for segment in map(native.path_segment, repeat(path), range(size)):
            if points and native.segment_type(segment) == raw.FPDF_SEGMENT_MOVETO:
                yield points
                points = []
            native.segment_point(segment, *self._to_floats)
            points.append(matrix.on_point(self._floats[0], self._floats[1]))
        if points:
            yield points


def _around(points: Sequence[Point]) -> Rectangle:
    xs, ys = zip(*points, strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _length(side: Rectangle) -> float:
    return max(side[2] - side[0], side[3] - side[1])


def _is_thin(bounds: Rectangle) -> bool:
    return bounds[3] - bounds[1] <= THICKEST_RULE or bounds[2] - bounds[0] <= THICKEST_RULE


def _is_small(bounds: Rectangle) -> bool:
    return _length(bounds) < 4 * THICKEST_RULE
