"""Unseen text that another program's OCR left with a picture of the same words."""

import math

import numpy as np
import pypdfium2.raw as raw
from numpy.typing import NDArray

from tieout.ingest.readers.pdf import native
from tieout.ingest.readers.pdf.frame import Frame
from tieout.ingest.readers.pdf.objects import Indexes, PageObjects
from tieout.ingest.readers.pdf.visibility.characters import Characters
from tieout.ingest.readers.pdf.visibility.geometry import Flags, centred_in, edges_of
from tieout.ingest.readers.pdf.visibility.region import Region, grey

_INK = 40  # Of 255, from the paper around it.
_PAINTED_OVER = 64
_FEW_WORDS = 6


def is_plain_scan(objects: PageObjects) -> bool:
    """Whether a page is nothing but pictures and invisible text, which needs no closer look."""
    if len(objects.paths) or not len(objects.images) or not len(objects.texts):
        return False
    modes = map(native.render_mode, objects.at(objects.texts))
    is_invisible = all(mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE for mode in modes)
    return is_invisible and bool(objects.picture_area > 0.5 * math.prod(objects.page.get_size()))


def recognised(
    objects: PageObjects,
    frame: Frame,
    characters: Characters,
    unseen: Flags,
    invisible: Flags,
    on_page: int,
) -> tuple[Flags, bool]:
    """Which characters are an OCR layer, and whether they are most of the `on_page` that it has.

    Such a layer is invisible, or lies under its picture, and the picture has print in its place.
    """
    found = np.zeros(len(unseen), bool)
    pictured = centred_in(characters.boxes, frame.upright(objects.bounds(objects.images)))
    beneath = unseen & (pictured & (objects.images > characters.owners[:, None])).any(axis=1)
    runs = characters.runs(invisible | beneath)
    if not runs:
        return found, False
    boxes = edges_of([characters.box_of(run) for run in runs])
    region = Region(objects.page, frame, boxes)
    with objects.without(objects.texts):
        picture = grey(region.render())
        with objects.without(_later_paths(objects)):
            scanned = grey(region.render(annotations=False))
    windows = region.windows(boxes)
    firsts, lengths = np.array([run[0] for run in runs]), np.array(list(map(len, runs)))
    in_picture = np.array([pictured[run].any() for run in runs])
    strokes = [
        _strokes((scanned if is_in else picture)[window])
        for window, is_in in zip(windows, in_picture, strict=True)
    ]
    has_print = np.array(strokes) >= 0.6 * lengths
    is_scan = 2 * lengths[in_picture | has_print].sum() > on_page and 3 * has_print.sum() >= len(
        runs
    )
    # A patch with a new figure on it has print in the old one's place too, but only a little.
    is_layer = has_print[beneath[firsts]].sum() >= max(_FEW_WORDS, 0.6 * beneath[firsts].sum())
    kept = has_print & (invisible[firsts] | is_layer)
    is_scan = is_scan and kept.any()
    for run, window, is_in, is_kept in zip(runs, windows, in_picture, kept, strict=True):
        if is_kept or (is_scan and is_in):
            found[run] = not (is_in and _is_painted_over(scanned[window], picture[window]))
    return found, bool(is_scan)


def _later_paths(objects: PageObjects) -> Indexes:
    first_picture = int(objects.images.min(initial=len(objects.handles)))
    return objects.paths[objects.paths > first_picture]


def _ink(window: NDArray[np.int16]) -> Flags:
    return np.asarray(abs(window - np.median(window)) > _INK)


def _strokes(window: NDArray[np.int16]) -> int:
    """The most strokes that one row or column crosses."""
    if not window.size:
        return 0
    ink = _ink(window)
    return max(int((view[:, 1:] & ~view[:, :-1]).sum(axis=1).max()) for view in (ink, ink.T))


def _is_painted_over(scanned: NDArray[np.int16], seen: NDArray[np.int16]) -> bool:
    """Whether shapes or annotations wipe out much of a word's ink, or blot the paper around it."""
    if not scanned.size:
        return False
    changed, ink = abs(seen - scanned) > _PAINTED_OVER, _ink(scanned)
    return bool(changed.mean() > 0.5 or (changed & ink).sum() > 0.1 * ink.sum())
