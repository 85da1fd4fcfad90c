"""The characters of some text objects, and which of them leave a trace in the page's picture."""

import ctypes
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, closing

import numpy as np

from tieout.domain.document import Box
from tieout.ingest.readers.pdf import native
from tieout.ingest.readers.pdf.frame import Edges, Frame
from tieout.ingest.readers.pdf.glyphs import Glyphs, spelled
from tieout.ingest.readers.pdf.layout import Word
from tieout.ingest.readers.pdf.objects import Indexes, PageObjects
from tieout.ingest.readers.pdf.visibility.geometry import Flags, overlaps, sizes
from tieout.ingest.readers.pdf.visibility.region import Region, difference

_MOST_LEVELS = 8
_PERCEPTIBLE = 10  # Of 255.
_SHARE_OF_LETTER, _SHARE_OF_SIGN = 0.5, 0.25


class Characters:
    """All but the spaces. Each array has an entry for each character.

    PDFium drops a character that repeats one in the same place, as the "4," of a figure typed over
    another does. So objects that overlap are on different `levels`, with a text page for each.
    """

    def __init__(
        self, objects: PageObjects, frame: Frame, texts: Indexes, stack: ExitStack
    ) -> None:
        self._objects, self._frame = objects, frame
        self._members = _levels(texts, frame.upright(objects.bounds(texts)))
        self.glyphs: list[Glyphs] = []
        columns = []
        for level, members in enumerate(self._members):
            others = np.setdiff1d(objects.texts, members), np.setdiff1d(texts, members)
            text_page = stack.enter_context(closing(objects.text_page(*others)))
            self.glyphs.append(glyphs := Glyphs(objects.page, text_page, frame))
            places = [index for index, char in enumerate(glyphs.text) if not char.isspace()]
            ink = native.fours(native.char_ink_box, ctypes.c_double, places, glyphs.handle)
            columns.append(
                (
                    np.full(len(places), level),
                    np.array(places, np.intp),
                    objects.owners(glyphs.handle, places),
                    glyphs.edges(places),
                    frame.upright(ink[:, [0, 2, 1, 3]]),
                )
            )
        self.levels, self.places, self.owners, self.boxes, self.ink = map(
            np.concatenate, zip(*columns, strict=True)
        )
        pairs = zip(self.levels.tolist(), self.places.tolist(), strict=True)
        self.text = "".join(self.glyphs[level].text[place] for level, place in pairs)
        self.are_alphanumeric = np.array([char.isalnum() for char in self.text], bool)

    def traced(self, texts: Indexes) -> Flags:
        """Which characters of these objects change the picture over most of their extent."""
        asked = np.isin(self.owners, texts)
        if not asked.any():
            return asked
        region = Region(self._objects.page, self._frame, self.ink[asked])
        with self._objects.without(texts):
            bare = region.render()
        counts = np.zeros((len(self.text), 2))
        for level, members in enumerate(self._members):
            if not len(chosen := np.flatnonzero(asked & (self.levels == level))):
                continue
            with self._objects.without(np.setdiff1d(texts, members)):
                changed = difference(region.render(), bare) >= _PERCEPTIBLE
            for at, window in zip(chosen.tolist(), region.windows(self.ink[chosen]), strict=True):
                trace = changed[window]
                counts[at] = [np.count_nonzero(trace.any(axis=axis)) for axis in (0, 1)]
        extents = (counts / (sizes(self.ink) * region.scale).clip(1)).clip(max=1).min(axis=1)
        return self._pieced_together(extents) >= np.where(
            self.are_alphanumeric, _SHARE_OF_LETTER, _SHARE_OF_SIGN
        )

    def _pieced_together(self, extents: Edges) -> Edges:
        """Flattening transparency draws a character twice, each time clipped to a part of it.

        The last part stands for the whole.
        """
        twins = defaultdict(list)
        for at in np.flatnonzero((extents > 0) & (extents < 1)).tolist():
            twins[self.text[at], *np.round(self.ink[at]).tolist()].append(at)
        for parts in twins.values():
            if len(parts) > 1 and (whole := extents[parts].sum()) < 1.5:
                extents[parts], extents[parts[-1]] = 0, whole
        return extents

    def runs(self, chosen: Flags, *, by_object: bool = False) -> list[Indexes]:
        """The chosen characters, cut into those that follow each other without a gap."""
        at = np.flatnonzero(chosen)
        boxes = self.boxes[at]
        gaps = np.maximum(boxes[1:, :2] - boxes[:-1, 2:], boxes[:-1, :2] - boxes[1:, 2:]).max(
            axis=1
        )
        ends = (np.diff(self.places[at]) != 1) | (np.diff(self.levels[at]) != 0)
        ends |= gaps > 0.3 * sizes(boxes)[1:].max(axis=1)
        if by_object:
            ends |= np.diff(self.owners[at]) != 0
        return np.split(at, np.flatnonzero(ends) + 1) if len(at) else []

    def box_of(self, run: Indexes) -> Box:
        boxes = self.boxes[run]
        left, top = boxes[:, :2].min(axis=0).tolist()
        right, bottom = boxes[:, 2:].max(axis=0).tolist()
        return Box(left, top, right, max(bottom, top + 0.01))

    def text_of(self, run: Indexes) -> str:
        return self.text[run[0] : run[-1] + 1]

    def words(self, chosen: Flags) -> Iterator[tuple[Indexes, Word]]:
        for run in self.runs(chosen):
            if text := spelled(self.text_of(run)):
                following = self.glyphs[self.levels[run[0]]].text[self.places[run[-1]] + 1 :][:1]
                yield run, Word(text, self.box_of(run), ends_in_space=following == " ")


def _levels(texts: Indexes, boxes: Edges) -> list[Indexes]:
    """Each object is on the first level where it overlaps none."""
    levels = np.zeros(len(texts), int)
    for at in range(1, len(texts)):
        box, earlier = boxes[at : at + 1], boxes[:at]
        met = overlaps(box, earlier)[0]
        if met.any():
            taken = set(levels[:at][met].tolist())
            levels[at] = min(set(range(_MOST_LEVELS)) - taken, default=_MOST_LEVELS)
    return [texts[levels == level] for level in np.unique(levels)]
