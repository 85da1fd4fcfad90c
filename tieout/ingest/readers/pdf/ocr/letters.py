"""Each run of print put before the recogniser, and what it makes of them."""

import unicodedata
from collections.abc import Callable, Sequence

import numpy as np

from tieout.domain.document import Box
from tieout.ingest.readers.pdf.ocr.ink import cut
from tieout.ingest.readers.pdf.ocr.runs import Run
from tieout.models.ocr import Character, Pixels, read_lines

Letters = list[Character]

_FRINGE = 2
_CLEAR = 0.9
_LONGEST_FIGURE = 12  # In heights of a letter.


def read_runs(
    runs: Sequence[Run], pixels: Pixels, still_working: Callable[[], None]
) -> list[Letters]:
    """A short run that reads badly gets a second look, with wider margins."""

    def read(chosen: Sequence[Run], margin: float) -> list[Letters]:
        frames = [_frame(run, margin) for run in chosen]
        images = [_image(run, frame, pixels) for run, frame in zip(chosen, frames, strict=True)]
        readings = []
        for frame, letters in zip(frames, read_lines(images), strict=True):
            readings.append([letter._replace(x=letter.x + frame.left) for letter in letters])
            still_working()
        return readings

    readings = read(runs, 0.25)
    unclear = [
        index
        for index, run in enumerate(runs)
        if _clarity(readings[index]) < _CLEAR
        and run.box.right - run.box.left < _LONGEST_FIGURE * run.letter_height
    ]
    for index, second in zip(unclear, read([runs[index] for index in unclear], 0.5), strict=True):
        readings[index] = max(readings[index], second, key=_clarity)
    return _without_specks(readings)


def _clarity(letters: Letters) -> float:
    return min((letter.confidence for letter in letters), default=0)


def _frame(run: Run, margin: float) -> Box:
    height, (left, top, right, bottom) = run.letter_height, run.box
    return Box(
        max(0, left - (margin + 0.15) * height),
        max(0, top - margin * height),
        right + (margin + 0.15) * height,
        max(bottom + 0.12 * height, run.baseline + (margin + 0.1) * height),
    )


def _image(run: Run, frame: Box, pixels: Pixels) -> Pixels:
    """The run's own ink. Scraps of its neighbours would be read as accents and digits."""
    source = cut(pixels, frame)
    image = np.full_like(source, 255)
    middle = run.box._replace(top=run.baseline - 0.9 * run.letter_height, bottom=run.baseline)
    x, y = frame.left, frame.top
    for left, top, right, bottom in (middle, *(blot.box for blot in run.blots)):
        part = Box(left - x - _FRINGE, top - y - _FRINGE, right - x + _FRINGE, bottom - y + _FRINGE)
        cut(image, part)[:] = cut(source, part)
    return image


def _without_specks(readings: list[Letters]) -> list[Letters]:
    """On a page with next to no accents, a faint one is dust."""
    letters = [letter for reading in readings for letter in reading]
    clear = sum(c.text != _bare(c.text) and c.confidence > 0.99 for c in letters)
    if clear > len(letters) / 500:
        return readings
    return [
        [c if c.confidence > 0.99 else c._replace(text=_bare(c.text)) for c in reading]
        for reading in readings
    ]


def _bare(letter: str) -> str:
    base = unicodedata.normalize("NFD", letter)[0]
    return base if base.isascii() and base.isalpha() else letter
