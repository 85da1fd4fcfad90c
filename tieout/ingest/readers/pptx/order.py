"""The order in which a slide is read: down each column, and the columns from the left."""

import math
from collections.abc import Sequence

from tieout.domain.document import Box
from tieout.ingest.readers.pptx.shapes import Shape

# Boxes are drawn loosely around their text, so this share of each is taken to be margin.
_SLACK = 0.1
_ACROSS, _DOWN = 0, 1
_MOST_CUTS = 20

_Placed = tuple[Box, Shape]


def in_reading_order(shapes: Sequence[Shape]) -> list[Shape]:
    """Shapes that have no place come last."""
    ordered = _ordered([(shape.box, shape) for shape in shapes if shape.box], _MOST_CUTS)
    return [shape for _, shape in ordered] + [shape for shape in shapes if not shape.box]


def _ordered(placed: list[_Placed], cuts: int) -> list[_Placed]:
    """A recursive XY-cut."""
    parts = _strips(placed, _ACROSS)
    if len(parts) < 2:
        parts = _sections(_strips(placed, _DOWN))
    if len(parts) < 2 or not cuts:
        return sorted(placed, key=lambda item: (item[0].top, item[0].left))
    return [item for part in parts for item in _ordered(part, cuts - 1)]


def _sections(bands: list[list[_Placed]]) -> list[list[_Placed]]:
    """Bands that lie in the same columns are read together, so a caption stays with its table."""
    sections: list[list[_Placed]] = []
    for band in bands:
        if sections and len(_strips(sections[-1] + band, _ACROSS)) > 1:
            sections[-1] += band
        else:
            sections.append(band)
    return sections


def _strips(placed: list[_Placed], axis: int) -> list[list[_Placed]]:
    """The groups that gaps along an axis part."""
    strips: list[list[_Placed]] = []
    reach = -math.inf
    for item in sorted(placed, key=lambda item: _span(item[0], axis)):
        start, end = _span(item[0], axis)
        if start >= reach:
            strips.append([])
        strips[-1].append(item)
        reach = max(reach, end)
    return strips


def _span(box: Box, axis: int) -> tuple[float, float]:
    start, end = box[axis], box[axis + 2]
    margin = _SLACK * min(box.right - box.left, box.bottom - box.top)
    return start + margin, end - margin
