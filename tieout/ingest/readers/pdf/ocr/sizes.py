"""The size, baseline and weight of print, measured from the letters that show them.

Boxes around ink vary with the letters in them, which would fake headings and split paragraphs.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

import numpy as np

from tieout.domain.document import Box
from tieout.ingest.readers.pdf.ocr.ink import cut
from tieout.ingest.readers.pdf.ocr.runs import Run
from tieout.models.ocr import Character, Pixels

_TALL = frozenset("ABCDEFGHIKLMNOPRSTUVWXYZbdhkl0123456789")
_SHORT = frozenset("acemnorsuvwxz")
_SHORT_TO_TALL = 0.7
_BOLD = 1.18


@dataclass(frozen=True, slots=True)
class Face:
    """`size` is the height of a capital, and `stroke` the width of a stroke, in pixels.

    `letters` counts those that the size was taken from.
    """

    baseline: float
    size: float
    stroke: float
    letters: int


def measure(run: Run, characters: Sequence[Character], pixels: Pixels) -> Face:
    def boxes_of(letters: frozenset[str]) -> list[Box]:
        places = (character.x for character in characters if character.text in letters)
        return [box for x in places if (box := _letter_at(x, run, pixels))]

    tall, short = boxes_of(_TALL), boxes_of(_SHORT)
    stroke = _stroke(cut(pixels, run.box))
    if not tall + short:
        return Face(run.box.bottom - 0.1 * run.letter_height, 0.85 * run.letter_height, stroke, 0)
    baseline = median(box.bottom for box in tall + short)
    size = (baseline - median(box.top for box in tall or short)) / (1 if tall else _SHORT_TO_TALL)
    return Face(baseline, max(size, 1), stroke, len(tall))


def _letter_at(x: float, run: Run, pixels: Pixels) -> Box | None:
    height = run.letter_height
    parts = [b.box for b in run.blots if b.box.left <= x <= b.box.right and b.height > 0.3 * height]
    if not parts:
        return None
    box = Box.around(parts)
    if box.right - box.left < 1.1 * height:
        return box
    # In a soft scan a whole word is one blot, as deep as its lowest letter.
    strip = cut(pixels, box._replace(left=x - 0.3 * height, right=x + 0.3 * height + 1))
    inked = (strip <= (int(strip.min()) + 255) // 2).any(axis=1)
    return box._replace(bottom=box.top + int(np.flatnonzero(inked)[-1]) + 1)


def _stroke(pixels: Pixels) -> float:
    """The ink, over the length of its outline, both counted in shades of grey."""
    ink = np.pad(np.clip((230 - pixels.astype(np.float32)) / 200, 0, 1), 1)
    return float(2 * ink.sum() / max(1, np.hypot(*np.gradient(ink)).sum()))


def settled_sizes(faces: Sequence[Face]) -> list[float]:
    """Each size moved to the page's commonest one near it. A few letters tell little."""
    sizes = np.array([face.size for face in faces])
    weights = np.array([face.letters + 0.1 for face in faces])
    leeway = np.array([0.12 if f.letters > 5 else 0.2 if f.letters else 0.45 for f in faces])
    settled = np.zeros(len(faces))
    while (free := settled == 0).any():
        commonest = max(
            np.unique(sizes[free].round(1)),
            key=lambda size: weights[free & (np.abs(sizes / size - 1) < 0.06)].sum(),
        )
        near = free & (np.abs(sizes / commonest - 1) < leeway)
        settled[near] = np.average(sizes[near], weights=weights[near])
    return [float(size) for size in settled]


def boldness(faces: Sequence[Face], sizes: Sequence[float]) -> list[bool]:
    """Bold is what has heavier strokes, for its size, than the page's plain print."""
    weights = [face.stroke / size**0.7 for face, size in zip(faces, sizes, strict=True)]
    plain = np.quantile(np.repeat(weights, [face.letters + 1 for face in faces]), 0.3)
    return [bool(weight > _BOLD * plain) for weight in weights]
