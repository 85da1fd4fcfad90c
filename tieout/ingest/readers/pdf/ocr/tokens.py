"""What the recogniser saw in a run, cut into words at the gaps in its ink."""

import unicodedata
from bisect import bisect
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from tieout.ingest.readers.pdf.ocr.ink import Blot
from tieout.ingest.readers.pdf.ocr.runs import Run
from tieout.models.ocr import Character

Gap = tuple[float, float]

_INSIDE_FIGURES = frozenset("0123456789.,()")


@dataclass(frozen=True, slots=True)
class Token:
    """A word as it was recognised. Places are in pixels from the page's left."""

    characters: Sequence[Character]
    blots: Sequence[Blot]
    left: float
    right: float

    @property
    def text(self) -> str:
        return "".join(map(_plain, self.characters))


def tokens_of(run: Run, characters: Sequence[Character]) -> list[Token]:
    gaps = _gaps_between(run, characters)
    widths = [end - start for start, end in gaps]
    spaces = [w for w, c in zip(widths, characters[1:], strict=True) if c.follows_space]
    tracking = median([end - start for start, end in run.gaps()] or [0])
    space = max(0.85 * median(spaces or [0]), 2.5 * tracking) / run.letter_height
    starts = [
        index
        for index, (before, after) in enumerate(pairwise(characters), start=1)
        if _are_apart(before, after, widths[index - 1] / run.letter_height, space)
    ]
    lefts = [run.box.left, *(gaps[index - 1][1] for index in starts)]
    rights = [*(gaps[index - 1][0] for index in starts), run.box.right]
    spans = pairwise([0, *starts, len(characters)])
    return [
        Token(characters[a:b], [x for x in run.blots if left <= x.box.left < right], left, right)
        for (a, b), left, right in zip(spans, lefts, rights, strict=True)
    ]


def _gaps_between(run: Run, characters: Sequence[Character]) -> list[Gap]:
    """The widest gap in the ink between each character and the next; an empty one if they touch."""
    places = [character.x for character in characters]
    between = [((a + b) / 2, (a + b) / 2) for a, b in pairwise(places)]
    for start, end in run.gaps():
        index = bisect(places, (start + end) / 2) - 1
        if 0 <= index < len(between) and end - start > between[index][1] - between[index][0]:
            between[index] = (start, end)
    return between


def _are_apart(before: Character, after: Character, gap: float, space: float) -> bool:
    """The recogniser both drops spaces and invents them. Widths are in heights of a letter."""
    if after.follows_space:
        return gap > 0.27 or not {before.text, after.text} <= _INSIDE_FIGURES
    if before.text.isalpha() and after.text.isalpha():
        return gap >= max(space, 0.38)
    # Only a wide gap may cut a figure, for a "1" leaves much of its own width empty.
    return gap >= max(space, 0.8)


def _plain(character: Character) -> str:
    """The model also knows the full-width brackets and commas of Chinese."""
    text = character.text
    return unicodedata.normalize("NFKC", text) if "\uff00" < text < "\uffef" else text
