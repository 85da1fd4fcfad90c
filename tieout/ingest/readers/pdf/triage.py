"""Whether a page's text layer is what the page shows."""

import re
import unicodedata
from contextlib import closing
from enum import Enum, auto
from itertools import pairwise

import numpy as np
import pypdfium2 as pdfium
from numpy.typing import NDArray

from tieout.ingest.readers.pdf import native
from tieout.ingest.readers.pdf.layout import Page
from tieout.ingest.readers.pdf.objects import PageObjects
from tieout.ingest.readers.pdf.render import POINTS_AN_INCH, render, scale_for

_DPI, _GLANCE_DPI = 100, 15
_FEW_WORDS = 80
_STRAY_WORDS = 5  # An OCR layer of no more is a logo's, and says nothing of other pictures.
_SAMPLE = 1500
_UNMAPPED = re.compile(r"[\ufffd\ue000-\uf8ff!\"#&+<>?@\[\\\]^`{}~]")
_OUTLINES = 1500  # About as many segments as it takes to draw a sentence.
_FEW_TILES, _MANY_TILES = 6, 30


class TextLayer(Enum):
    SOUND = auto()
    RECOGNISED = auto()  # Hidden behind a scan, where another program's OCR left it.
    LACKING = auto()  # The page shows more than it holds.
    GARBAGE = auto()


def judge_text_layer(page: pdfium.PdfPage, layout: Page) -> TextLayer:
    if not all(page.get_size()):  # Its crop box lies outside it, so it shows nothing.
        return TextLayer.SOUND
    words = sum(len(line.words) for line in layout.lines)
    if words and _is_garbage(" ".join(line.text for line in layout.lines)[:_SAMPLE]):
        return TextLayer.GARBAGE
    if words and (layout.is_scan or len(layout.recognised) > _STRAY_WORDS):
        return TextLayer.RECOGNISED
    if (words < _FEW_WORDS or _may_hold_picture(page, layout)) and _shows_more(page, words):
        return TextLayer.LACKING
    return TextLayer.SOUND


def _may_hold_picture(page: pdfium.PdfPage, layout: Page) -> bool:
    """Whether the text leaves a band free in which a table could be pasted as a picture.

    Most such bands are blank, and a glance at one costs a fraction of a look at the whole page.
    """
    if layout.picture_area <= 0.1 * layout.width * layout.height:
        return False
    edges = [0.0, *(line.box.top for line in layout.lines), layout.height]
    top, bottom = max(pairwise(edges), key=lambda band: band[1] - band[0])
    if bottom - top <= layout.height / 4:
        return False
    if page.get_rotation() or abs(page.get_height() - layout.height) > 1:
        return True
    margin = (bottom - top) / 6  # It leaves out the line above and a rule over the footer.
    crop = (0, layout.height - bottom + margin, 0, top + margin)
    with closing(page.render(scale_for(page, _GLANCE_DPI), crop=crop, grayscale=True)) as band:
        return bool(np.ptp(band.to_numpy()))


def _is_garbage(text: str) -> bool:
    """A font without a map to Unicode gives symbols, or letters in place of other letters."""
    printed = text.replace(" ", "")
    if len(printed) >= 40 and len(_UNMAPPED.findall(printed)) > 0.3 * len(printed):
        return True
    letters = "".join(re.findall("[a-z]{5,}", unicodedata.normalize("NFD", text.lower())))
    return len(letters) >= 150 and sum(map(letters.count, "aeiouy")) < 0.2 * len(letters)


def _shows_more(page: pdfium.PdfPage, words: int) -> bool:
    """Beside real text only print counts, or every cover with a photograph would need OCR."""
    objects = PageObjects(page)
    if not words:
        ink = _ink(page)
        return bool(
            ink.mean() > 0.0005
            if len(objects.images) or len(objects.texts)
            else _printed_tiles(ink)
        )
    paths = objects.at(objects.paths)
    has_outlines = words < _FEW_WORDS and sum(map(native.path_size, paths)) > _OUTLINES
    if not objects.picture_area and not has_outlines:
        return False
    with objects.without(objects.texts):
        ink = _ink(page)
    return _printed_tiles(ink) >= min(max(_FEW_TILES, words / 2), _MANY_TILES)


def _ink(page: pdfium.PdfPage) -> NDArray[np.bool_]:
    pixels = render(page, _DPI).pixels
    paper = int(np.median(pixels[::4, ::4]))
    return np.asarray(np.abs(pixels.astype(np.int16) - paper) > 64)


def _printed_tiles(ink: NDArray[np.bool_]) -> int:
    """How many squares of half an inch hold both rows of many strokes and rows of none."""
    side = _DPI * 36 // POINTS_AN_INCH
    counts = []
    for view in (ink, ink.T):
        down, across = view.shape[0] // side, view.shape[1] // side
        tiles = view[: down * side, : across * side].reshape(down, side, across, side)
        strokes = (tiles[..., 1:] & ~tiles[..., :-1]).sum(axis=3)
        busy, blank = (strokes >= 6).sum(axis=1), (~tiles.any(axis=3)).sum(axis=1)
        counts.append(int(((busy >= 4) & (blank >= 4)).sum()))
    return max(counts)
