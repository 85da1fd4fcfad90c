"""What a PDFium page paints, in the order in which it paints it."""

import ctypes
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import repeat

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw
from numpy.typing import NDArray

from tieout.ingest import limits
from tieout.ingest.readers.pdf import native
from tieout.ingest.readers.pdf.frame import Edges
from tieout.ingest.readers.pdf.native import Pointer

Indexes = NDArray[np.intp]

ON_PAGE = -1
_FAR_AWAY = 100_000


class PageObjects:
    """An object is known by its index. A form XObject comes just before the objects in it.

    `parents` holds the form that each object is in, or `ON_PAGE`.
    """

    def __init__(self, page: pdfium.PdfPage) -> None:
        self.page = page
        self.handles: list[Pointer] = []
        self._kinds = bytearray()
        self._addresses = [np.zeros(0, np.uintp)]
        self._parents: list[int] = []
        self.matrices = {ON_PAGE: pdfium.PdfMatrix()}
        count = raw.FPDFPage_CountObjects(page.raw)
        self._add(map(native.page_object, repeat(native.pointer(page.raw)), range(count)))
        self.kinds = np.frombuffer(self._kinds, np.uint8)
        self.texts = self.of_kind(raw.FPDF_PAGEOBJ_TEXT)
        self.paths = self.of_kind(raw.FPDF_PAGEOBJ_PATH)
        self.images = self.of_kind(raw.FPDF_PAGEOBJ_IMAGE)
        self.has_forms = len(self.matrices) > 1

    def of_kind(self, kind: int) -> Indexes:
        return np.flatnonzero(self.kinds == kind)

    def at(self, indexes: Indexes) -> list[Pointer]:
        return list(map(self.handles.__getitem__, indexes.tolist()))

    @cached_property
    def parents(self) -> Indexes:
        return np.array(self._parents) if self.has_forms else np.full(len(self.kinds), ON_PAGE)

    @cached_property
    def path_bounds(self) -> Edges:
        return self.bounds(self.paths)

    @property
    def picture_area(self) -> float:
        if not len(self.images):
            return 0.0
        left, bottom, right, top = self.bounds(self.images).T
        return float((right - left) @ (top - bottom))

    def bounds(self, indexes: Indexes) -> Edges:
        """Rows of left, bottom, right and top, on the page."""
        found = native.fours(native.object_bounds, ctypes.c_float, self.at(indexes))
        return self.on_page(found, indexes)

    def on_page(self, rectangles: Edges, indexes: Indexes) -> Edges:
        """From a rectangle in the space of each object's form, to the upright one around it."""
        if not self.has_forms:
            return rectangles
        matrices = np.array([matrix.get() for matrix in self.matrices.values()])
        places = np.searchsorted(list(self.matrices), self.parents[indexes])
        a, b, c, d, e, f = matrices[places].T
        xs, ys = rectangles.T[[0, 0, 2, 2]], rectangles.T[[1, 3, 1, 3]]
        xs, ys = a * xs + c * ys + e, b * xs + d * ys + f
        return np.column_stack([xs.min(axis=0), ys.min(axis=0), xs.max(axis=0), ys.max(axis=0)])

    def matrix(self, index: int) -> pdfium.PdfMatrix:
        """From an object's own space to the page."""
        return _matrix(self.handles[index]).multiply(self.matrices[self._parents[index]])

    def owners(self, text_page: Pointer, characters: Sequence[int]) -> Indexes:
        """The text object of each character, or -1 for one that PDFium made up."""
        found = map(native.char_object, repeat(text_page), characters)
        wanted = np.array([address or 0 for address in found], np.uintp)
        addresses = np.concatenate(self._addresses)
        order = np.argsort(addresses)
        owners = order[np.searchsorted(addresses[order], wanted).clip(max=len(order) - 1)]
        return np.where(wanted > 0, owners, -1)

    @contextmanager
    def without(self, indexes: Indexes) -> Iterator[None]:
        """Within the block these objects are neither rendered nor part of a new text page."""
        handles = self.at(indexes)
        _set_active(handles, False)
        try:
            yield
        finally:
            _set_active(handles, True)

    def text_page(self, left_out: Indexes, overlapping: Indexes) -> pdfium.PdfTextPage:
        """A text page without some objects. The caller closes it.

        PDFium skips an object that repeats one in the same place, even one that is left out. So
        those that may be `overlapping` are moved away meanwhile.
        """
        moved = [(handle, _matrix(handle)) for handle in self.at(overlapping)]
        for handle, matrix in moved:
            _set_matrix(handle, matrix.translate(_FAR_AWAY, _FAR_AWAY))
        try:
            with self.without(left_out):
                return self.page.get_textpage()
        finally:
            for handle, matrix in moved:
                _set_matrix(handle, matrix)

    def drop_texts_before(self, index: int) -> None:
        _set_active(self.at(self.texts[self.texts < index]), False)
        self.texts = self.texts[self.texts >= index]

    def _add(self, found: Iterable[int], parent: int = ON_PAGE, depth: int = 0) -> None:
        addresses = np.fromiter(found, np.uintp)
        handles = native.pointers(addresses)
        kinds = bytes(map(native.object_type, handles))
        start = 0
        while start < len(kinds):
            end = kinds.find(raw.FPDF_PAGEOBJ_FORM, start) + 1 or len(kinds)
            self.handles += handles[start:end]
            self._addresses.append(addresses[start:end])
            self._kinds += kinds[start:end]
            self._parents += repeat(parent, end - start)
            if kinds[end - 1] == raw.FPDF_PAGEOBJ_FORM and depth < limits.NESTING:
                form, index = handles[end - 1], len(self.handles) - 1
                self.matrices[index] = self.matrix(index)
                inner = map(native.form_object, repeat(form), range(native.form_size(form)))
                self._add(inner, index, depth + 1)
            start = end


def _matrix(handle: Pointer) -> pdfium.PdfMatrix:
    native.object_matrix(handle, numbers := (ctypes.c_float * 6)())
    return pdfium.PdfMatrix(*numbers[:])


def _set_matrix(handle: Pointer, matrix: pdfium.PdfMatrix) -> None:
    raw.FPDFPageObj_SetMatrix(ctypes.cast(handle, raw.FPDF_PAGEOBJECT), matrix.to_raw())


def _set_active(handles: Iterable[Pointer], is_active: bool) -> None:
    for handle in handles:
        native.set_active(handle, is_active)
