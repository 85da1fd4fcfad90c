"""PDFs whose content is not on their pages: portfolios, dynamic XFA forms and attachments."""

import re
from collections.abc import Sequence
from contextlib import closing

import pypdfium2.raw as raw

from tieout.ingest.readers import UnreadableError
from tieout.ingest.readers.pdf.annotations import annotations_of
from tieout.ingest.readers.pdf.file import PdfFile

_LISTED = 20
_ASKS_FOR_VIEWER = re.compile(r"please wait|(?:adobe|acrobat)\W+reader|pdf viewer", re.I)
_PLACEHOLDER_CHARACTERS = 2000


def refuse_placeholder(file: PdfFile) -> None:
    """Raises `UnreadableError` if the pages only stand in for what Adobe Reader would show."""
    names = file.attachments()
    if names and _is_portfolio(file):
        raise UnreadableError(
            f"the file is a PDF portfolio, which holds {_listed(names)} behind a cover page; "
            "open it in Adobe Reader, extract the files, and give those instead"
        )
    if _is_dynamic_form(file):
        attached = f" It also holds {_listed(names)}." if names else ""
        raise UnreadableError(
            "the file is a dynamic XFA form, and its one page is only a placeholder; "
            f"open it in Adobe Reader, print it to PDF, and give that instead.{attached}".rstrip(
                "."
            )
        )


def attachment_warnings(file: PdfFile) -> tuple[str, ...]:
    """Call it after reading the pages, which may have attachments of their own."""
    if not (names := file.attachments()):
        return ()
    return (
        f"attached files are not read: {_listed(names)}; save them from a PDF viewer to add them",
    )


def _is_portfolio(file: PdfFile) -> bool:
    """PDFium has no call for the catalog, but writes it out as plain text in a copy."""
    copy = file.without_encryption()
    root = re.search(rb"/Root (\d+) 0 R", copy[copy.rfind(b"trailer") :])
    if not root:
        return False
    # The last table of offsets is the copy's own: an attached PDF may hold objects of any number.
    table = copy[copy.rfind(b"\nxref") : copy.rfind(b"trailer")]
    offsets = (int(offset) for offset in re.findall(rb"(\d{10}) \d{5} n", table))
    start = next((at for at in offsets if copy.startswith(root[1] + b" 0 obj", at)), len(copy))
    return bool(re.search(rb"/Collection\b", copy[start : copy.find(b"endobj", start)]))


def _is_dynamic_form(file: PdfFile) -> bool:
    """A static XFA form has its fields on real pages as well."""
    is_xfa = file.form_type in (raw.FORMTYPE_XFA_FULL, raw.FORMTYPE_XFA_FOREGROUND)
    if not is_xfa or file.pages != 1:
        return False
    with file.page(1) as page, closing(page.get_textpage()) as text_page:
        if any(each.kind == raw.FPDF_ANNOT_WIDGET for each in annotations_of(page)):
            return False
        text = text_page.get_text_range()
    if len(text) > _PLACEHOLDER_CHARACTERS:
        return False
    return file.form_type == raw.FORMTYPE_XFA_FULL or bool(_ASKS_FOR_VIEWER.search(text))


def _listed(names: Sequence[str]) -> str:
    more = f" and {len(names) - _LISTED:,} more" if len(names) > _LISTED else ""
    return ", ".join(f"“{' '.join(name.split())}”" for name in names[:_LISTED]) + more
