"""A page's annotations, form fields among them, as PDFium gives them."""

import ctypes
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

Rectangle = tuple[float, float, float, float]

_NOT_ON_SCREEN = raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW


@dataclass(frozen=True, slots=True)
class Annotation:
    """Places are the page's own: a rectangle is its left, bottom, right and top."""

    handle: Any
    index: int
    kind: int

    @property
    def flags(self) -> int:
        return int(raw.FPDFAnnot_GetFlags(self.handle))

    @property
    def is_on_screen(self) -> bool:
        return not self.flags & _NOT_ON_SCREEN

    @property
    def rectangle(self) -> Rectangle:
        raw.FPDFAnnot_GetRect(self.handle, box := raw.FS_RECTF())
        return _around([box.left, box.right], [box.bottom, box.top])

    @property
    def marked_areas(self) -> list[Rectangle]:
        """One for each line of the text that it marks, or else its whole rectangle."""
        areas = []
        for index in range(raw.FPDFAnnot_CountAttachmentPoints(self.handle)):
            raw.FPDFAnnot_GetAttachmentPoints(self.handle, index, q := raw.FS_QUADPOINTSF())
            areas.append(_around([q.x1, q.x2, q.x3, q.x4], [q.y1, q.y2, q.y3, q.y4]))
        return areas or [self.rectangle]

    @property
    def pen_strokes(self) -> list[list[tuple[float, float]]]:
        """The points of each stroke of an Ink, Line or PolyLine annotation."""
        if self.kind == raw.FPDF_ANNOT_LINE:
            start, end = raw.FS_POINTF(), raw.FS_POINTF()
            raw.FPDFAnnot_GetLine(self.handle, start, end)
            return [[(start.x, start.y), (end.x, end.y)]]
        if self.kind == raw.FPDF_ANNOT_POLYLINE:
            return [_points(raw.FPDFAnnot_GetVertices, self.handle)]
        strokes = range(raw.FPDFAnnot_GetInkListCount(self.handle))
        return [_points(raw.FPDFAnnot_GetInkListPath, self.handle, index) for index in strokes]

    @property
    def pen_width(self) -> float:
        corner, width = ctypes.c_float(), ctypes.c_float(1)
        raw.FPDFAnnot_GetBorder(self.handle, corner, corner, width)
        return width.value

    def has(self, key: str) -> bool:
        return bool(raw.FPDFAnnot_HasKey(self.handle, key.encode()))

    def text(self, key: str) -> str:
        return wide_text(raw.FPDFAnnot_GetStringValue, self.handle, key.encode())

    def number(self, key: str, default: float) -> float:
        raw.FPDFAnnot_GetNumberValue(self.handle, key.encode(), value := ctypes.c_float(default))
        return value.value

    def set_flags(self, flags: int) -> None:
        raw.FPDFAnnot_SetFlags(self.handle, flags)


def annotations_of(page: pdfium.PdfPage) -> Iterator[Annotation]:
    """Each is valid until the next is asked for."""
    for index in range(raw.FPDFPage_GetAnnotCount(page.raw)):
        if handle := raw.FPDFPage_GetAnnot(page.raw, index):
            try:
                yield Annotation(handle, index, raw.FPDFAnnot_GetSubtype(handle))
            finally:
                raw.FPDFPage_CloseAnnot(handle)


def attached_names(page: pdfium.PdfPage) -> list[str]:
    return [
        wide_text(raw.FPDFAttachment_GetName, attachment)
        for each in annotations_of(page)
        if each.kind == raw.FPDF_ANNOT_FILEATTACHMENT
        and (attachment := raw.FPDFAnnot_GetFileAttachment(each.handle))
    ]


def wide_text(function: Callable[..., int], *arguments: Any) -> str:
    """The result of a PDFium function that fills a buffer with UTF-16."""
    size = function(*arguments, None, 0)
    buffer = (raw.FPDF_WCHAR * (size // 2))()
    function(*arguments, buffer, size)
    return bytes(buffer)[:-2].decode("utf-16-le", "replace")


def _points(function: Callable[..., int], *arguments: Any) -> list[tuple[float, float]]:
    points = (raw.FS_POINTF * function(*arguments, None, 0))()
    function(*arguments, points, len(points))
    return [(point.x, point.y) for point in points]


def _around(xs: list[float], ys: list[float]) -> Rectangle:
    return min(xs), min(ys), max(xs), max(ys)
