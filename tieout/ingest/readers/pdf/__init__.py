"""Born-digital PDF: words from PDFium, and our own lines, tables and headings."""

import threading

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from tieout.ingest.readers import Reading, UnreadableError
from tieout.ingest.readers.pdf.blocks import blocks_of
from tieout.ingest.readers.pdf.glyphs import read_page
from tieout.ingest.readers.pdf.layout import Page
from tieout.ingest.readers.sniff import real_format

_PDFIUM = threading.Lock()  # It is not thread-safe, even across documents.
_MARKER_REACH = 2048


class PdfReader:
    version = "pdf/1"

    def read(self, content: bytes) -> Reading:
        _check_markers(content)
        with _PDFIUM:
            pages = _read_pages(content)
        if not any(page.lines for page in pages):
            raise UnreadableError("the PDF has no text layer; if it is a scan, run OCR on it first")
        warnings = [
            f"page {page.number} is an image with no text layer, and was not read"
            for page in pages
            if page.is_image
        ]
        return Reading(len(pages), blocks_of(pages), tuple(warnings))


def _check_markers(content: bytes) -> None:
    if b"%PDF-" not in content[:_MARKER_REACH]:
        actual = real_format(content)
        what = f"is {actual}, not a PDF" if actual else "is not a PDF"
        raise UnreadableError(f"the file {what}; is it misnamed?")
    # PDFium opens some cut-off files and silently leaves pages out.
    if b"%%EOF" not in content.rstrip(b"\x00 \r\n")[-_MARKER_REACH:]:
        raise UnreadableError("the PDF is truncated: its end is missing; copy or download it again")


def _read_pages(content: bytes) -> list[Page]:
    try:
        with pdfium.PdfDocument(content) as pdf:
            return [read_page(pdf, index) for index in range(len(pdf))]
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            cause = "the PDF is encrypted and needs a password; save a copy without one"
            raise UnreadableError(cause) from error
        raise UnreadableError(f"the PDF is damaged: {error}") from error
