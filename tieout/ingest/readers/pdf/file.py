"""Opening a PDF, or saying why it cannot be opened."""

import io
import re
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import chain
from typing import Self

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from tieout.ingest import limits
from tieout.ingest.readers import UnreadableError
from tieout.ingest.readers.pdf.annotations import attached_names, wide_text
from tieout.ingest.readers.pdf.appearances import complete_appearances
from tieout.ingest.readers.sniff import real_format

_PDFIUM = threading.Lock()  # It is not thread-safe, even across documents.
_MARKER_REACH = 2048
_FILE_ID = re.compile(rb"/ID ?\[ ?<\w*> ?<\w*> ?\]")
_NO_FONT_HEIGHT = re.compile(
    rb"/Ascent 0(?:\s*/Descent 0\s*/CapHeight \d+|\s*/CapHeight \d+\s*/Descent 0)(?![\d.])"
)


class LockedError(UnreadableError):
    """The PDF opens only with its password."""


class PdfFile:
    def __init__(self, content: bytes, password: str | None = None) -> None:
        _check_markers(content)
        with _PDFIUM:
            self._pdf = _open(_with_font_heights(content), password)
            self.pages = len(self._pdf)
            if self.pages > limits.PAGES:
                self._pdf.close()
                raise UnreadableError(
                    f"the PDF has {self.pages:,} pages, and the limit is {limits.PAGES:,}; split it"
                )
            self.form_type: int = self._pdf.get_formtype()
            # pypdfium2's own form environment would tint the fields, and log a warning for XFA.
            self._form_options = raw.FPDF_FORMFILLINFO(version=2)
            self._forms = self.form_type != raw.FORMTYPE_NONE and (
                raw.FPDFDOC_InitFormFillEnvironment(self._pdf.raw, self._form_options)
            )
            self._attached: dict[int, list[str]] = {}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        with _PDFIUM:
            if self._forms:
                raw.FPDFDOC_ExitFormFillEnvironment(self._forms)
            self._pdf.close()

    @contextmanager
    def page(self, number: int) -> Iterator[pdfium.PdfPage]:
        """No other thread can use PDFium until the block ends, so slow work belongs after it."""
        with _PDFIUM, closing(self._pdf[number - 1]) as page:
            if self._forms:  # PDFium now draws the value of each field that has no appearance.
                raw.FORM_OnAfterLoadPage(page.raw, self._forms)
                raw.FORM_OnBeforeClosePage(page.raw, self._forms)
            complete_appearances(page)
            self._attached[number] = attached_names(page)
            yield page

    def attachments(self) -> list[str]:
        """The names of the files attached to the document, or to a page that has been opened."""
        with _PDFIUM:
            indexes = range(self._pdf.count_attachments())
            handles = filter(None, (raw.FPDFDoc_GetAttachment(self._pdf.raw, n) for n in indexes))
            names = [wide_text(raw.FPDFAttachment_GetName, handle) for handle in handles]
        return list(dict.fromkeys(chain(names, *self._attached.values())))

    def without_encryption(self) -> bytes:
        """The same bytes each time: the random id that PDFium gives a copy is left out."""
        copy = io.BytesIO()
        with _PDFIUM:
            self._pdf.save(copy, flags=raw.FPDF_REMOVE_SECURITY)
        body, keyword, trailer = copy.getvalue().rpartition(b"trailer")
        return body + keyword + _FILE_ID.sub(b"", trailer)


def _check_markers(content: bytes) -> None:
    if b"%PDF-" not in content[:_MARKER_REACH]:
        actual = real_format(content)
        what = f"is {actual}, not a PDF" if actual else "is not a PDF"
        raise UnreadableError(f"the file {what}; is it misnamed?")
    # PDFium opens some cut-off files and silently leaves pages out.
    if b"%%EOF" not in content.rstrip(b"\x00 \r\n")[-_MARKER_REACH:]:
        raise UnreadableError("the PDF is truncated: its end is missing; copy or download it again")


def _with_font_heights(content: bytes) -> bytes:
    """LibreOffice 7 gives fonts no height, and PDFium then boxes each letter by its own ink.

    The usual height is written over it, at the same length, so that no offset in the file moves.
    """
    return _NO_FONT_HEIGHT.sub(lambda old: b"/Ascent 905/Descent -212".ljust(len(old[0])), content)


def _open(content: bytes, password: str | None) -> pdfium.PdfDocument:
    try:
        return pdfium.PdfDocument(content, password)
    except pdfium.PdfiumError as error:
        if error.err_code == raw.FPDF_ERR_PASSWORD:
            raise LockedError(
                "the password does not open this PDF; check it, with its capitals"
                if password
                else "the PDF is encrypted and needs its password; give it with --password"
            ) from error
        if error.err_code == raw.FPDF_ERR_SECURITY:
            raise UnreadableError(
                "the PDF is encrypted for a certificate or a rights server, and no password opens "
                "it; ask its sender for a copy without that protection"
            ) from error
        raise UnreadableError(f"the PDF is damaged: {error}") from error
