"""A scanned page turned so that its lines are level and read from left to right."""

import math
from dataclasses import dataclass
from statistics import fmean

import cv2
import numpy as np

from tieout.domain.document import Box
from tieout.ingest.readers.pdf.ocr.ink import cut, on_white, shrunk
from tieout.models.ocr import Pixels, find_lines, read_lines

_DETECTOR_SHRINK = 0.38  # From 300 dpi. It finds 6-point print, at a quarter of the cost.
_SMALLEST_SIDE = 50
_MOST_SKEW = 6.0
_SAMPLE_LINES = 5
_PLAINLY_UPRIGHT = 0.97


@dataclass(frozen=True, slots=True)
class Straightened:
    """`lines` are the detector's boxes. Turns, and `skew` in degrees, are to the left."""

    pixels: Pixels
    lines: list[Box]
    quarter_turns: int
    skew: float


def straighten(pixels: Pixels) -> Straightened:
    skew = _skew(pixels)
    if skew:
        height, width = pixels.shape
        turn = cv2.getRotationMatrix2D((width / 2, height / 2), skew, 1)
        turned = cv2.warpAffine(pixels, turn, (width, height), borderMode=cv2.BORDER_REPLICATE)
        pixels = np.asarray(turned, np.uint8)
    lines, turns = _lines(pixels), 0
    if sum(box.bottom - box.top for box in lines) > sum(box.right - box.left for box in lines):
        pixels = np.rot90(pixels).copy()
        lines, turns = _lines(pixels), 1
    if _is_upside_down(pixels, lines):
        height, width = pixels.shape
        pixels, turns = np.rot90(pixels, 2).copy(), turns + 2
        lines = [
            Box(width - b.right, height - b.bottom, width - b.left, height - b.top) for b in lines
        ]
    return Straightened(pixels, lines, turns, skew)


def _skew(pixels: Pixels) -> float:
    """The angle at which the ink falls into the sharpest rows, or columns if it lies sideways."""
    ys, xs = np.nonzero(on_white(shrunk(pixels, 1 / 3), reach=9) < 170)
    if not len(xs):
        return 0.0
    every = max(1, len(xs) // 30_000)
    # Without the jitter, the grid of pixels itself would make zero degrees look sharpest.
    jitter = np.random.default_rng(0).random((2, len(xs[::every])))
    x, y = xs[::every] + jitter[0], ys[::every] + jitter[1]

    def sharpness(degrees: float) -> float:
        slope = math.tan(math.radians(degrees))
        views = (y - x * slope, x + y * slope)
        profiles = (np.bincount((view - view.min()).astype(int)) for view in views)
        return sum(float(np.square(np.diff(profile)).sum()) for profile in profiles)

    rough = max(np.arange(-_MOST_SKEW, _MOST_SKEW + 0.1, 0.2), key=sharpness)
    best = float(max(rough + np.arange(-0.2, 0.21, 0.04), key=sharpness))
    return best if abs(best) > 0.06 else 0.0


def _lines(pixels: Pixels) -> list[Box]:
    if min(pixels.shape) < _SMALLEST_SIDE:
        return []
    found = find_lines(shrunk(pixels, _DETECTOR_SHRINK))
    return [Box(*(edge / _DETECTOR_SHRINK for edge in box)) for box in found]


def _is_upside_down(pixels: Pixels, lines: list[Box]) -> bool:
    """Whether the starts of the longest lines read better the other way up."""
    longest = sorted(lines, key=lambda box: box.left - box.right)[:_SAMPLE_LINES]
    samples = [
        cut(pixels, box._replace(right=min(box.right, box.left + 7 * (box.bottom - box.top))))
        for box in longest
    ]
    if not samples or (upright := _legibility(samples)) > _PLAINLY_UPRIGHT:
        return False
    return _legibility([np.rot90(sample, 2) for sample in samples]) > upright


def _legibility(images: list[Pixels]) -> float:
    return fmean(fmean([c.confidence for c in line] or [0]) for line in read_lines(images))
