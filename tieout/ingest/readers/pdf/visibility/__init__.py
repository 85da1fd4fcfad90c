"""A page's text, sorted into what a person sees and what is hidden or struck out.

The properties of text objects single out suspects. Only those are rendered, and a character
that leaves no trace in the picture is hidden, whatever the cause.
"""

import re
from collections import defaultdict
from contextlib import ExitStack, closing
from dataclasses import dataclass, field, replace
from itertools import chain

import numpy as np

from tieout.domain.document import Box
from tieout.ingest.readers.pdf.frame import Edges
from tieout.ingest.readers.pdf.glyphs import Glyphs
from tieout.ingest.readers.pdf.layout import Word
from tieout.ingest.readers.pdf.objects import Indexes, PageObjects
from tieout.ingest.readers.pdf.visibility.characters import Characters
from tieout.ingest.readers.pdf.visibility.gaps import close_gaps, take_rest_of_figure
from tieout.ingest.readers.pdf.visibility.geometry import (
    Flags,
    centred_in,
    edges_of,
    sizes,
    thickness,
)
from tieout.ingest.readers.pdf.visibility.ocr_layer import is_plain_scan, recognised
from tieout.ingest.readers.pdf.visibility.overlay import Overlay
from tieout.ingest.readers.pdf.visibility.strikes import lines_through, struck_by
from tieout.ingest.readers.pdf.visibility.suspects import (
    NARROWEST_PRINT,
    SMALLEST_PRINT,
    Screen,
    Suspects,
)

__all__ = ["Overlay", "SortedText", "sort_text"]

_FIGURE = re.compile(r"[-−(]?\d[\d.,]*\)?")
_PART_OF_FIGURE = re.compile(r"\d|^[-−–()]$")


@dataclass(slots=True)
class SortedText:
    """`words` and `sideways` are seen, or are `recognised` by OCR. `hidden` has a list for each
    level of text that lies on other text.
    """

    words: list[Word]
    sideways: list[Word]
    hidden: list[list[Word]] = field(default_factory=list)
    struck: list[Box] = field(default_factory=list)
    recognised: list[Box] = field(default_factory=list)
    is_scan: bool = False


def sort_text(objects: PageObjects, glyphs: Glyphs, overlay: Overlay) -> SortedText:
    printed = SortedText(glyphs.words(), list(glyphs.sideways()))
    if not len(glyphs.spans):
        return printed
    if not overlay.covers and not overlay.struck and is_plain_scan(objects):
        return replace(printed, is_scan=True)
    frame = glyphs.frame
    lines = lines_through(objects, frame, glyphs.word_edges)
    screen, sample = Screen(objects, frame, overlay), _sample(objects, glyphs)
    suspects = screen.suspects(sample)
    if len(suspects.all) and len(sample) < len(objects.texts):
        suspects = screen.suspects(objects.texts)
    texts = np.union1d(suspects.all, _reached(objects, glyphs, lines, overlay))
    if not len(texts):
        return printed
    with ExitStack() as stack:
        characters = Characters(objects, frame, texts, stack)
        unseen = _unseen(characters, suspects, glyphs.word_edges)
        if not (unseen.any() or len(lines) or overlay.covers or overlay.struck):
            return printed
        invisible = unseen & np.isin(characters.owners, suspects.invisible)
        on_page = int(np.diff(glyphs.spans).sum())
        scanned, printed.is_scan = recognised(
            objects, frame, characters, unseen, invisible, on_page
        )
        printed.recognised = [
            characters.box_of(run)
            for run in characters.runs(scanned)
            if characters.are_alphanumeric[run].any()
        ]
        hidden = (unseen & ~scanned) | _defaced(characters, overlay)
        struck = struck_by(lines, characters, objects, frame, ~hidden & ~scanned)
        struck |= ~hidden & centred_in(characters.boxes, edges_of(overlay.struck)).any(axis=1)
        if not hidden.any() and not struck.any():
            return printed
        text = _without(objects, characters, hidden | struck)
        text.recognised, text.is_scan = printed.recognised, printed.is_scan
        deleted = [word for _, word in characters.words(struck)]
        text.struck = [word.box for word in deleted]
        text.hidden = _hidden_words(text, characters, hidden, suspects)
        blanks = (replace(word, ends_in_space=True) for word in chain(*text.hidden))
        close_gaps(text.words, [*deleted, *blanks])
        return text


def _sample(objects: PageObjects, glyphs: Glyphs) -> Indexes:
    """All text objects; or, where letters have one each, those of figures and of words' starts."""
    if len(objects.texts) <= len(glyphs.spans):
        return objects.texts
    places = glyphs.spans[:, 0].tolist()
    for figure in _FIGURE.finditer(glyphs.text):
        places += range(*figure.span())
    owners = np.unique(objects.owners(glyphs.handle, places))
    return owners[owners >= 0]


def _reached(objects: PageObjects, glyphs: Glyphs, lines: Edges, overlay: Overlay) -> Indexes:
    """The text objects on a level with something that may strike them out."""
    if not len(lines) and not overlay.struck:
        return objects.texts[:0]
    marks = np.vstack([lines, edges_of(overlay.struck)])
    _, top, _, bottom = glyphs.frame.upright(objects.bounds(objects.texts)).T
    reach = np.median(sizes(glyphs.word_edges)[:, 1]) / 2 if len(glyphs.word_edges) else 0
    is_level = (marks[:, 1:2] < bottom + reach) & (marks[:, 3:] > top - reach)
    return np.asarray(objects.texts[is_level.any(axis=0)])


def _unseen(characters: Characters, suspects: Suspects, words: Edges) -> Flags:
    seen = characters.traced(np.setdiff1d(suspects.all, suspects.invisible))
    # A blank glyph cannot be hidden, and a text layer may give one for a letter that it shows.
    seen |= (sizes(characters.ink).min(axis=1) <= 0.01) & ~np.isin(
        characters.owners, suspects.invisible
    )
    unseen = np.isin(characters.owners, suspects.all) & ~seen
    lost_from = np.isin(characters.owners, characters.owners[unseen])
    for run in characters.runs(
        lost_from & np.isin(characters.owners, characters.owners[~unseen]), by_object=True
    ):
        # A word that has lost a letter is still read, but a figure that has lost a digit is not.
        if not any(map(str.isdigit, characters.text_of(run))):
            unseen[run] &= unseen[run].mean() > 0.5
    return unseen | _microscopic(characters, words)


def _microscopic(characters: Characters, words: Edges) -> Flags:
    """A sheet that is shrunk to fit its page is all tiny, and is read by zooming in."""
    size = sizes(characters.boxes)
    tiny = (size.max(axis=1) < SMALLEST_PRINT) & (size.max(axis=1) > 0)
    areas, are_small = sizes(words).prod(axis=1), sizes(words)[:, 1] < SMALLEST_PRINT
    if areas[are_small].sum() > areas[~are_small].sum():
        tiny[:] = False
    squashed = characters.are_alphanumeric & (thickness(characters.ink) > 0)
    tiny |= squashed & (thickness(characters.boxes) < NARROWEST_PRINT * size.max(axis=1))
    return np.asarray(tiny)


def _defaced(characters: Characters, overlay: Overlay) -> Flags:
    """Those that an annotation types or scribbles over."""
    defaced = overlay.overprints(characters.boxes)
    if overlay.pen_strokes:
        for run in characters.runs(np.ones(len(defaced), bool)):
            defaced[run] |= overlay.scribbles_over(characters.box_of(run))
    return defaced


def _without(objects: PageObjects, characters: Characters, gone: Flags) -> SortedText:
    """The page's words, read again without the objects that have lost characters."""
    broken = np.unique(characters.owners[gone])
    broken = broken[broken >= 0]
    frame = characters.glyphs[0].frame
    with closing(objects.text_page(broken, broken)) as text_page:
        parts = [Glyphs(objects.page, text_page, frame)]
        remains = np.isin(characters.owners, broken) & ~gone
        for level in np.unique(characters.levels[remains]):
            places = characters.places[remains & (characters.levels == level)]
            parts.append(characters.glyphs[level].only(places.tolist()))
        words = [word for part in parts for word in part.words()]
        return SortedText(words, [word for part in parts for word in part.sideways()])


def _hidden_words(
    text: SortedText, characters: Characters, hidden: Flags, suspects: Suspects
) -> list[list[Word]]:
    """The rest of a figure that is partly covered is among them, and is taken out of `text`."""
    levels: dict[int, list[Word]] = defaultdict(list)
    cut = np.isin(characters.owners, np.union1d(suspects.cut, characters.owners[~hidden]))
    shown = [*text.words, *text.sideways]
    boxes = edges_of([word.box for word in shown])
    for run, word in characters.words(hidden):
        over = [shown[at] for at in np.flatnonzero(centred_in(edges_of([word.box]), boxes)[0])]
        if any(word.text in other.text for other in over):
            continue  # The page shows the same word in its place.
        level = levels[characters.levels[run[0]]]
        level.append(word)
        if cut[run].any() and not over and _PART_OF_FIGURE.search(word.text):
            level += take_rest_of_figure(word, text.words)
    return list(levels.values())
