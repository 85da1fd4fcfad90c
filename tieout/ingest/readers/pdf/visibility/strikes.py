"""Lines that strike out text, told from rules, underlines and a chart's gridlines."""

import numpy as np

from tieout.ingest.readers.pdf.drawings import THICKEST_RULE, are_thin, bundled_strokes, joined
from tieout.ingest.readers.pdf.frame import Edges, Frame
from tieout.ingest.readers.pdf.objects import PageObjects
from tieout.ingest.readers.pdf.visibility.characters import Characters
from tieout.ingest.readers.pdf.visibility.geometry import Flags, edges_of, sizes
from tieout.ingest.readers.pdf.visibility.region import Region, difference

_OVERHANG = 0.5  # In line heights: a struck space, or a line drawn by hand.
_SHORTEST = 2.0
_VISIBLE = 32
_MOST_LINES = 5_000  # More make a map or a hatching.


def lines_through(objects: PageObjects, frame: Frame, words: Edges) -> Edges:
    """The level lines that pass through the middle of some word."""
    if not len(objects.paths):
        return words[:0]
    paths = frame.upright(np.vstack([objects.path_bounds, bundled_strokes(objects)[1]]))
    size = sizes(paths)
    lines = paths[(size[:, 1] <= THICKEST_RULE) & (size[:, 0] > _SHORTEST)][:_MOST_LINES]
    if not len(lines):
        return lines
    level, heights = (lines[:, 1] + lines[:, 3]) / 2, sizes(words)[:, 1]
    rows = np.unique(np.round(level, 1))
    firsts = np.searchsorted(rows, words[:, 1] + 0.3 * heights)
    crossed = words[np.searchsorted(rows, words[:, 1] + 0.72 * heights) > firsts]
    if not len(crossed):
        return lines[:0]
    is_near = (level[:, None] > crossed[:, 1]) & (level[:, None] < crossed[:, 3])
    lines = edges_of(joined(lines[is_near.any(axis=1)].tolist()))
    # The bounds of a stroke reach past its ends, as far as past its sides.
    lines[:, ::2] += sizes(lines)[:, 1:] * [0.5, -0.5]
    return lines[_crossings(lines, crossed).any(axis=1)]


def struck_by(
    lines: Edges, characters: Characters, objects: PageObjects, frame: Frame, shown: Flags
) -> Flags:
    struck = np.zeros(len(shown), bool)
    found = [
        (line, crossed)
        for line in lines
        if len(crossed := np.flatnonzero(_crossings(line[None], characters.boxes)[0] & shown))
        and _strikes(line, characters, crossed)
    ]
    if found:
        region = Region(objects.page, frame, edges_of([line for line, _ in found]))
        thin = objects.paths[are_thin(objects.path_bounds)]
        with objects.without(objects.texts):
            lined = region.render(annotations=False)
            with objects.without(np.union1d(thin, bundled_strokes(objects)[0])):
                drawn = difference(lined, region.render(annotations=False)) >= _VISIBLE
        for line, crossed in found:
            (window,) = region.windows(line[None] + [0, -0.5, 0, 0.5])
            if drawn[window].size and drawn[window].any(axis=0).mean() > 0.8:
                struck[crossed] = True
    return struck


def _crossings(lines: Edges, boxes: Edges) -> Flags:
    """A row for each line: the boxes that it passes through, clear of their tops and feet."""
    level = (lines[:, 1:2] + lines[:, 3:]) / 2
    left, top, right, bottom = boxes.T
    inset = np.minimum(right - left, bottom - top) / 2
    through = (level > top + 0.3 * (bottom - top)) & (level < top + 0.72 * (bottom - top))
    return np.asarray(through & (lines[:, :1] <= right - inset) & (lines[:, 2:3] >= left + inset))


def _strikes(line: Edges, characters: Characters, crossed: np.ndarray) -> bool:
    """A strike starts and ends with its text, and runs between the letters' feet and heads."""
    letters = characters.ink[crossed[characters.are_alphanumeric[crossed]]]
    box = characters.box_of(crossed)
    height = float(np.median(sizes(characters.boxes[crossed])[:, 1]))
    if max(box.left - line[0], line[2] - box.right) > _OVERHANG * height:
        return False
    if not len(letters):  # A sign is struck with a line of its own, if its font is another.
        return characters.text[crossed[0]] in "$€£¥%()-−–,." and line[2] - line[0] > 0.8 * (
            box.right - box.left
        )
    head, foot = letters[:, 1].min(), np.median(letters[:, 3])
    rise = (foot - (line[1] + line[3]) / 2) / max(foot - head, 0.01)
    return bool(0.2 < rise < 0.85)
