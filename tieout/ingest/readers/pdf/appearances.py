"""Appearances for annotations that PDFium would not draw as they are meant.

They are set on the open document only, so that its pictures and its reading agree.
"""

import ctypes
import re
import textwrap

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from tieout.ingest.readers.pdf.annotations import Annotation, annotations_of

_FONT_SIZE = re.compile(r"(\d+(?:\.\d+)?)\s+Tf")
_USUAL_SIZE = 10.0
_LETTER_WIDTH = 0.5


def complete_appearances(page: pdfium.PdfPage) -> None:
    for annotation in annotations_of(page):
        if annotation.kind == raw.FPDF_ANNOT_REDACT:
            _set_appearance(annotation, _blacked_out(annotation))
        elif annotation.kind == raw.FPDF_ANNOT_FREETEXT and not annotation.has("AP"):
            _set_appearance(annotation, _typed(annotation))


def _blacked_out(redaction: Annotation) -> str:
    """A redaction that has not been applied is otherwise drawn as an outline, or not at all."""
    return "0 g " + " ".join(
        f"{left:f} {bottom:f} {right - left:f} {top - bottom:f} re f"
        for left, bottom, right, top in redaction.marked_areas
    )


def _typed(note: Annotation) -> str:
    """PDFium takes Helvetica for a font that is not among the resources."""
    left, bottom, right, top = note.rectangle
    stated = _FONT_SIZE.search(note.text("DA"))
    size = min(float(stated[1]) if stated else 0, top - bottom) or _USUAL_SIZE
    width = max(1, int((right - left) / (_LETTER_WIDTH * size)))
    lines = [
        line.encode("cp1252", "replace").hex()
        for paragraph in note.text("Contents").replace("−", "-").splitlines()
        for line in textwrap.wrap(paragraph, width, break_long_words=False)
    ]
    shown = " ".join(f"<{line}> Tj T*" for line in lines)
    start = f"{left + 1:f} {top - 0.9 * size:f} Td"
    return f"0 g BT /Helvetica {size:f} Tf {1.15 * size:f} TL {start} {shown} ET"


def _set_appearance(annotation: Annotation, content: str) -> None:
    wide = ctypes.create_string_buffer(f"{content}\0".encode("utf-16-le"))
    mode = raw.FPDF_ANNOT_APPEARANCEMODE_NORMAL
    raw.FPDFAnnot_SetAP(annotation.handle, mode, ctypes.cast(wide, raw.FPDF_WIDESTRING))
