"""What annotations lay over a page's print."""

from dataclasses import dataclass, field

import numpy as np

from tieout.domain.document import Box
from tieout.ingest.readers.pdf.frame import Edges
from tieout.ingest.readers.pdf.visibility.geometry import Flags, centred_in, edges_of, sizes

_WATERMARK = 2.5  # Text so much taller than the print lets it be read.


@dataclass(slots=True)
class Overlay:
    """`covers` may be opaque, `words` are those that they show, and `struck` areas are deleted.

    A pen stroke is the x and y of its start and of its end.
    """

    covers: list[Box] = field(default_factory=list)
    words: list[Box] = field(default_factory=list)
    struck: list[Box] = field(default_factory=list)
    pen_strokes: list[tuple[float, float, float, float]] = field(default_factory=list)

    def overprints(self, characters: Edges) -> Flags:
        words = edges_of(self.words)
        alike = sizes(words)[:, 1] < _WATERMARK * sizes(characters)[:, 1:]
        return np.asarray((centred_in(characters, words) & alike).any(axis=1))

    def scribbles_over(self, word: Box) -> bool:
        """Whether a pen runs through a word for about its length: a tick or a ring does not."""
        strokes = edges_of(self.pen_strokes)
        start, step = strokes[:, :2], strokes[:, 2:] - strokes[:, :2]
        height = word.bottom - word.top
        core = np.array(
            [[word.left, word.top + height / 4], [word.right, word.bottom - height / 4]]
        )
        crossings = (core[:, None] - start) / np.where(step == 0, 1e-9, step)
        enters = crossings.min(axis=0).max(axis=1).clip(0, 1)
        leaves = crossings.max(axis=0).min(axis=1).clip(0, 1)
        inside = ((leaves - enters).clip(0) * np.hypot(*step.T)).sum()
        return bool(inside > 0.8 * max(word.right - word.left, height))
