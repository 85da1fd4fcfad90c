"""Which text objects may not be seen, judged from their properties and without a picture.

It runs on every page, so it is cheap, and errs towards suspicion: a render has the last word.
"""

import ctypes
import math
from collections import defaultdict
from functools import cache, cached_property
from itertools import repeat
from typing import NamedTuple

import numpy as np
import pypdfium2.raw as raw

from tieout.ingest.readers.pdf import native
from tieout.ingest.readers.pdf.drawings import THICKEST_RULE, Rectangle, are_thin
from tieout.ingest.readers.pdf.frame import Edges, Frame
from tieout.ingest.readers.pdf.native import Pointer
from tieout.ingest.readers.pdf.objects import ON_PAGE, Indexes, PageObjects
from tieout.ingest.readers.pdf.visibility.geometry import (
    Flags,
    edges_of,
    overlaps,
    sizes,
    thickness,
    within,
)
from tieout.ingest.readers.pdf.visibility.overlay import Overlay
from tieout.ingest.readers.pdf.visibility.region import Region

SMALLEST_PRINT = 2.5  # The height of a line, in points.
NARROWEST_PRINT = 0.05  # The width of a character, in heights.

_FAINT = 40  # Of 255, in the channel that differs most.
_PAPER = 255
_SMALL_PICTURE = 0.05
_MOST_PAIRS = 4_000_000
_MOST_WITNESSES = 8
_EVERYWHERE = (-1e9, -1e9, 1e9, 1e9)
_NOWHERE = (0.0, 0.0, 0.0, 0.0)
_LAYER_MARK = "OC\0".encode("utf-16-le")
# Stand-ins for a picture's colour. A large one is trusted not to have that of dark text on it.
_UNKNOWN, _UNKNOWN_PATCH = -1000, -2000

_NUMBERS, _POINT = (ctypes.c_uint * 4)(), (ctypes.c_float * 2)()
_TO_NUMBERS, _TO_POINT = native.slots(_NUMBERS), native.slots(_POINT)
_NAME = ctypes.create_string_buffer(len(_LAYER_MARK))
_NAME_SIZE, _NAME_LENGTH = ctypes.c_ulong(len(_NAME)), (ctypes.c_ulong * 1)()


class Suspects(NamedTuple):
    """Text objects. Those `cut` may be covered or clipped, and those `invisible` paint nothing."""

    all: Indexes
    cut: Indexes
    invisible: Indexes


class Screen:
    def __init__(self, objects: PageObjects, frame: Frame, overlay: Overlay) -> None:
        self._objects, self._frame, self._overlay = objects, frame, overlay
        self._clip_parts: dict[int | None, Rectangle] = {}
        self._is_layer = cache(_is_layer)

    def suspects(self, texts: Indexes) -> Suspects:
        handles = self._objects.at(texts)
        boxes = self._boxes(texts)
        colours = native.fours(native.fill_colour, ctypes.c_uint, handles)
        modes = native.integers(native.render_mode, handles)
        if len(outlined := np.flatnonzero(modes == raw.FPDF_TEXTRENDERMODE_STROKE)):
            strokes = self._objects.at(texts[outlined])
            colours[outlined] = native.fours(native.stroke_colour, ctypes.c_uint, strokes)
        opacity = colours[:, 3]
        invisible = (modes == raw.FPDF_TEXTRENDERMODE_INVISIBLE) | (
            modes == raw.FPDF_TEXTRENDERMODE_CLIP
        )
        invisible |= (modes == raw.FPDF_TEXTRENDERMODE_FILL) & (opacity == 0)
        size = sizes(boxes)
        has_ink = (size[:, 0] > 0) & (size[:, 1] > 0)  # A space has none.
        covered, faint = self._among_shapes(texts, boxes, colours)
        cut = has_ink & (covered | self._are_clipped(texts, handles, boxes))
        is_blended = (native.integers(native.has_transparency, handles) > 0) & (opacity == _PAPER)
        odd = is_blended | (modes > raw.FPDF_TEXTRENDERMODE_FILL_STROKE)
        suspect = invisible | cut | (has_ink & (faint | odd | self._are_tiny(texts, size)))
        suspect |= self._in_hidden_groups(texts, handles, boxes, has_ink & ~suspect)
        return Suspects(texts[suspect], texts[cut], texts[invisible])

    def _boxes(self, indexes: Indexes) -> Edges:
        return self._frame.upright(self._objects.bounds(indexes))

    def _are_tiny(self, texts: Indexes, size: Edges) -> Flags:
        """A full stop is small too, so the size of the font decides."""
        tiny = ((size[:, 1] < SMALLEST_PRINT) | (size[:, 0] < 0.5)) & (size[:, 0] > 0)
        points, matrix = (ctypes.c_float * 1)(), (ctypes.c_float * 6)()
        for at, handle in zip(np.flatnonzero(tiny), self._objects.at(texts[tiny]), strict=True):
            native.font_size(handle, points)
            native.object_matrix(handle, matrix)
            a, b, c, d, _, _ = (
                self._objects.matrix(texts[at]).get() if self._objects.has_forms else matrix
            )
            tiny[at] = abs(points[0]) * min(math.hypot(a, b), math.hypot(c, d)) < SMALLEST_PRINT
        return tiny

    @cached_property
    def _shapes(self) -> tuple[Indexes, Edges]:
        """The objects that are large enough to cover a character, or to be its background."""
        objects = self._objects
        broad = ~are_thin(objects.path_bounds)
        others = np.concatenate([objects.images, objects.of_kind(raw.FPDF_PAGEOBJ_SHADING)])
        bounds = np.vstack([objects.path_bounds[broad], objects.bounds(others)])
        return np.concatenate([objects.paths[broad], others]), self._frame.upright(bounds)

    def _among_shapes(self, texts: Indexes, boxes: Edges, colours: Edges) -> tuple[Flags, Flags]:
        """Which texts something may cover, and which may have the colour of their background."""
        covered = np.zeros(len(texts), bool)
        if self._overlay.covers:
            covered |= overlaps(boxes, edges_of(self._overlay.covers)).any(axis=1)
        red, green, blue, opacity = colours.T
        faint = (_PAPER - np.minimum(np.minimum(red, green), blue)) * opacity < _FAINT * _PAPER
        shapes, areas = self._shapes
        if not len(shapes):
            return covered, faint
        step = max(1, _MOST_PAIRS // len(shapes))
        for start in range(0, len(texts), step):
            pairs = np.flatnonzero(overlaps(boxes[start : start + step], areas))
            text, shape = np.divmod(pairs, len(shapes))
            if not len(text):
                continue
            text += start
            met, places = np.unique(shape, return_inverse=True)
            paints = np.array([self._paint(shapes[at], areas[at]) for at in met.tolist()])[places]
            is_later = shapes[shape] > texts[text]
            covered[text[is_later & (paints[:, 3] > _PAPER / 2)]] = True
            is_under = ~is_later & (paints[:, 3] > 0)
            is_alike = abs(paints[:, :3] - colours[text, :3]).max(axis=1) < _FAINT
            faint[text[is_under & (is_alike | (paints[:, 0] == _UNKNOWN_PATCH))]] = True
            # The topmost shape clears a text, if that is a plain band of another colour.
            if len(under := np.flatnonzero(is_under & faint[text])):
                under = under[np.argsort(-shapes[shape[under]])]
                tops = under[np.unique(text[under], return_index=True)[1]]
                tops = tops[~is_alike[tops]]
                faint[text[tops][self._are_on_bands(boxes[text[tops]], shape[tops])]] = False
        return covered, faint

    def _paint(self, index: int, area: Edges) -> tuple[float, ...]:
        """A shape's red, green, blue and opacity. A thin outline has none."""
        if self._objects.kinds[index] != raw.FPDF_PAGEOBJ_PATH:
            share = (area[2] - area[0]) * (area[3] - area[1]) / max(1, math.prod(self._frame.size))
            return (*repeat(_UNKNOWN_PATCH if share < _SMALL_PICTURE else _UNKNOWN, 3), _PAPER)
        path = self._objects.handles[index]
        native.draw_mode(path, *_TO_NUMBERS[:2])
        if _NUMBERS[0]:
            native.fill_colour(path, *_TO_NUMBERS)
            return tuple(_NUMBERS)
        native.stroke_width(path, width := (ctypes.c_float * 1)())
        a, b, *_ = self._objects.matrix(index).get()
        if width[0] * math.hypot(a, b) <= THICKEST_RULE:
            return 0, 0, 0, 0
        native.stroke_colour(path, *_TO_NUMBERS)
        return tuple(_NUMBERS)

    def _are_on_bands(self, texts: Edges, beneath: Indexes) -> Flags:
        """Whether the shape beneath each text is an opaque rectangle, painted behind all of it."""
        shapes, areas = self._shapes[0][beneath], self._shapes[1][beneath]
        bands = [index for index in set(shapes.tolist()) if self._is_plain_rectangle(index)]
        if not bands:
            return np.zeros(len(texts), bool)
        return (
            np.isin(shapes, bands) & within(texts, areas, 1) & within(texts, self._clips(shapes), 1)
        )

    def _is_plain_rectangle(self, index: int) -> bool:
        path = self._objects.handles[index]
        if self._objects.kinds[index] != raw.FPDF_PAGEOBJ_PATH or native.path_size(path) > 5:
            return False
        is_on_page = self._objects.parents[index] == ON_PAGE
        return bool(
            is_on_page and not native.has_transparency(path) and not self._is_in_layer(path)
        )

    def _are_clipped(self, texts: Indexes, handles: list[Pointer], boxes: Edges) -> Flags:
        slack = 0.3 * thickness(boxes)
        clipped = ~within(boxes, np.array([0, 0, *self._frame.size]), slack)
        # PDFium drops a clip that is one rectangle around its object, so most objects have none.
        counts = native.integers(native.clip_size, list(map(native.clip_path, handles)))
        if len(own := np.flatnonzero(counts > 0)):
            clipped[own] |= ~within(boxes[own], self._clips(texts[own]), slack[own])
        if self._objects.has_forms:
            parents = self._objects.parents
            for form in set(parents[texts].tolist()):
                members = parents[texts] == form
                while form != ON_PAGE:
                    clipped[members] |= ~within(
                        boxes[members], self._clips(np.array([form])), slack[members]
                    )
                    form = parents[form]
        return clipped

    def _clips(self, indexes: Indexes) -> Edges:
        """For each object, the box in which it is surely not clipped."""
        clips = list(map(native.clip_path, self._objects.at(indexes)))
        counts = native.integers(native.clip_size, clips)
        found = np.tile(_EVERYWHERE, (len(clips), 1))
        for part in range(counts.max()):
            having = np.flatnonzero(counts > part)
            areas = edges_of([self._clip_part(clips[at], part) for at in having.tolist()])
            found[having, :2] = np.maximum(found[having, :2], areas[:, :2])
            found[having, 2:] = np.minimum(found[having, 2:], areas[:, 2:])
        found[:, 2:] = np.maximum(found[:, 2:], found[:, :2])
        return self._frame.upright(self._objects.on_page(found, indexes))

    def _clip_part(self, clip: Pointer, part: int) -> Rectangle:
        key = native.clip_segment(clip, part, 0).value  # Objects share their clips' points.
        if key not in self._clip_parts:
            self._clip_parts[key] = _clip_rectangle(clip, part)
        return self._clip_parts[key]

    def _in_hidden_groups(
        self, texts: Indexes, handles: list[Pointer], boxes: Edges, plain: Flags
    ) -> Flags:
        """Which `plain` texts are in a layer or form that is not drawn.

        PDFium tells that only by drawing, so one text of each is drawn as a witness.
        """
        parents = self._objects.parents[texts]
        counts = native.integers(native.mark_count, handles)
        layers = defaultdict(list)
        for depth in range(counts.max(initial=0)):
            marked = np.flatnonzero(counts > depth).tolist()
            marks = map(native.object_mark, map(handles.__getitem__, marked), repeat(depth))
            for at, mark in zip(marked, marks, strict=True):
                if self._is_layer(mark):
                    layers[at].append(mark)
        is_grouped = parents != ON_PAGE
        is_grouped[list(layers)] = True
        groups = defaultdict(list)
        for at in np.flatnonzero(plain & is_grouped).tolist():
            groups[parents[at], *layers[at]].append(at)
        hidden = np.zeros(len(texts), bool)
        for members in groups.values():
            witness = members[:1]
            if len(groups) > _MOST_WITNESSES or not self._is_drawn(texts[witness], boxes[witness]):
                hidden[members] = True
        return hidden

    def _is_in_layer(self, handle: Pointer) -> bool:
        marks = map(native.object_mark, repeat(handle), range(native.mark_count(handle)))
        return any(map(self._is_layer, marks))

    def _is_drawn(self, text: Indexes, box: Edges) -> bool:
        start = np.hstack([box[:, :2], np.minimum(box[:, 2:], box[:, :2] + 2 * sizes(box).min())])
        region = Region(self._objects.page, self._frame, start)
        with self._objects.without(self._objects.images):  # Decoding them is slow.
            with_it = region.render(annotations=False)
            with self._objects.without(text):
                return not np.array_equal(with_it, region.render(annotations=False))


def _is_layer(mark: int) -> bool:
    """Whether a mark of marked content is that of optional content."""
    native.mark_name(Pointer(mark), _NAME, _NAME_SIZE, _NAME_LENGTH)
    return _NAME_LENGTH[0] == len(_LAYER_MARK) and _NAME.raw == _LAYER_MARK


def _clip_rectangle(clip: Pointer, part: int) -> Rectangle:
    """One path of a clip. Any other shape than a rectangle may clip anywhere."""
    if native.clip_part_size(clip, part) not in (4, 5):
        return _NOWHERE
    corners = []
    for index in range(4):
        native.segment_point(native.clip_segment(clip, part, index), *_TO_POINT)
        corners += _POINT[:]
    x0, y0, x1, y1, x2, y2, x3, y3 = corners
    askew = min(
        abs(x0 - x1) + abs(y1 - y2) + abs(x2 - x3), abs(y0 - y1) + abs(x1 - x2) + abs(y2 - y3)
    )
    return (min(x0, x2), min(y0, y2), max(x0, x2), max(y0, y2)) if askew < 0.3 else _NOWHERE
