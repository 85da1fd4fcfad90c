"""The ink on a scanned page: its rules, and the blots that letters are made of."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from tieout.domain.document import Box
from tieout.models.ocr import Pixels

# In pixels at 300 dpi.
_THICKEST_STROKE = 25
_SHORTEST_RULE = 100
_THICKEST_RULE = 16
_SPECK_AREA = 6


class Blot(NamedTuple):
    """Ink that hangs together: a letter, a part of one, or several that touch."""

    box: Box
    area: int

    @property
    def width(self) -> float:
        return self.box.right - self.box.left

    @property
    def height(self) -> float:
        return self.box.bottom - self.box.top

    @property
    def middle(self) -> float:
        return (self.box.top + self.box.bottom) / 2

    def is_dash(self, letter_height: float) -> bool:
        flat = self.height < 0.28 * letter_height and self.width > 1.5 * self.height
        solid = self.area > 0.6 * self.width * self.height
        return flat and solid and 0.22 < self.width / letter_height < 2.2


@dataclass(frozen=True, slots=True)
class Ink:
    """`pixels` is the page as dark print on white, without the `walls`, which read as "1"."""

    pixels: Pixels
    blots: list[Blot]
    rules: list[Box]
    walls: list[Box]


def find_ink(pixels: Pixels, lines: Sequence[Box]) -> Ink:
    pixels = on_white(_with_dark_print(pixels, lines), _THICKEST_STROKE)
    ink = _inked(pixels)
    level, upright = _strokes(ink, (1, _SHORTEST_RULE)), _strokes(ink, (_SHORTEST_RULE, 1))
    for box in lines:
        if _SHORTEST_RULE < box.bottom - box.top < box.right - box.left:  # Its letters are as long.
            cut(level, box)[:] = cut(upright, box)[:] = 0
    pixels[upright > 0] = 255
    ink[(level | upright) > 0] = 0
    _part_lines(ink)
    rules = [blot.box for blot in _blots(level) if blot.area < _THICKEST_RULE * blot.width]
    walls = [blot.box for blot in _blots(upright) if blot.area < _THICKEST_RULE * blot.height]
    return Ink(pixels, _blots(ink), rules, walls)


def _inked(pixels: Pixels) -> Pixels:
    """Thin strokes scan as light grey, so all counts that is darker than the grain of the paper."""
    smooth = cv2.GaussianBlur(pixels, (3, 3), 0)
    midway, _ = cv2.threshold(smooth, 0, 1, cv2.THRESH_OTSU)
    paper, light = np.percentile(smooth[::4, ::4], (50, 84))
    threshold = min(midway + 35, paper - 5 * (light - paper) - 15)
    return (smooth <= max(threshold, midway)).astype(np.uint8)


def on_white(pixels: Pixels, reach: int) -> Pixels:
    """Without shading, tinted paper or a scanner's black edge: all that is wider than `reach`."""
    smooth = cv2.blur(pixels, (3, 3))
    paper = cv2.morphologyEx(smooth, cv2.MORPH_CLOSE, np.ones((reach, reach), np.uint8))
    whitened = np.asarray(cv2.divide(pixels, paper, scale=255), np.uint8)
    whitened[paper < 60] = 255
    return whitened


def shrunk(pixels: Pixels, factor: float) -> Pixels:
    size = [max(1, round(side * factor)) for side in reversed(pixels.shape)]
    return np.asarray(cv2.resize(pixels, size, interpolation=cv2.INTER_AREA), np.uint8)


def cut(pixels: Pixels, box: Box) -> Pixels:
    left, top, right, bottom = (max(0, round(edge)) for edge in box)
    return pixels[top:bottom, left:right]


def _with_dark_print(pixels: Pixels, lines: Sequence[Box]) -> Pixels:
    """Headers are often set in white on a dark band."""
    result = pixels.copy()
    for box in lines:
        line = cut(pixels, box)
        darkest, usual, lightest = np.percentile(line, (3, 50, 97))
        if lightest - usual > 2 * (usual - darkest) + 40:
            cut(result, box)[:] = 255 - line
    return result


def _part_lines(ink: Pixels) -> None:
    """Cut where a descender touches the line below: such a blot has letters beside each half."""
    blots = _blots(ink)
    lefts, tops, rights, bottoms = np.array([blot.box for blot in blots]).reshape(-1, 4).T
    heights = bottoms - tops
    usual = np.median(heights) if blots else 0
    for blot in (blot for blot in blots if 1.5 * usual < blot.height < 3.5 * usual):
        left, _, right, bottom = blot.box
        height = blot.height
        beside = (lefts < right + height / 2) & (left - height / 2 < rights)
        beside &= np.abs(heights / height - 0.45) < 0.13
        upper = beside & (np.abs(bottoms - blot.middle) < 0.12 * height)
        lower = beside & (np.abs(bottoms - bottom) < 0.08 * height)
        if upper.any() and lower.any():
            ink[tops[lower].min() - 1, int(left) : int(right)] = 0


def _strokes(ink: Pixels, shape: tuple[int, int]) -> Pixels:
    """The straight strokes of at least this extent, with their ragged edges."""
    strokes = cv2.morphologyEx(ink, cv2.MORPH_OPEN, np.ones(shape, np.uint8))
    return np.asarray(cv2.dilate(strokes, np.ones((3, 3), np.uint8)), np.uint8)


def _blots(ink: Pixels) -> list[Blot]:
    stats = cv2.connectedComponentsWithStats(ink)[2][1:]
    return [
        Blot(Box(left, top, left + width, top + height), area)
        for left, top, width, height, area in stats[stats[:, 4] > _SPECK_AREA].tolist()
    ]
