"""Each page read in the way that it needs, and an account of those that could not be."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum
from itertools import groupby

import pypdfium2 as pdfium

from tieout.ingest.readers import Reading, UnreadableError
from tieout.ingest.readers.pdf.blocks import blocks_of
from tieout.ingest.readers.pdf.file import PdfFile
from tieout.ingest.readers.pdf.glyphs import read_page
from tieout.ingest.readers.pdf.layout import Page
from tieout.ingest.readers.progress import report_progress


class Fault(Enum):
    """Each value is a warning, with a place for the pages that it is about."""

    NEEDS_OCR = (
        "{} could not be read without OCR (a scan, or no usable text layer); "
        'run `pip install ".[ocr]"` in your clone of tieout, and read the file again'
    )
    DAMAGED = "{} could not be read: the PDF is damaged there"


@dataclass(frozen=True, slots=True)
class PageReading:
    number: int
    layout: Page | None = None
    fault: Fault | None = None


def read_pages(file: PdfFile) -> list[PageReading]:
    pages = []
    for number in range(1, file.pages + 1):
        try:
            pages.append(_read(file, number))
        except pdfium.PdfiumError:
            pages.append(PageReading(number, fault=Fault.DAMAGED))
        report_progress(number, file.pages)
    return pages


def _read(file: PdfFile, number: int) -> PageReading:
    with file.page(number) as page:
        layout = read_page(page, number)
        is_image = not layout.lines and any(page.get_objects([pdfium.raw.FPDF_PAGEOBJ_IMAGE]))
    return PageReading(number, layout, Fault.NEEDS_OCR if is_image else None)


def reading_of(pages: Sequence[PageReading]) -> Reading:
    faulty = {fault: [page.number for page in pages if page.fault is fault] for fault in Fault}
    warnings = [
        fault.value.format(_ranges(numbers)) for fault, numbers in faulty.items() if numbers
    ]
    if not any(page.layout and page.layout.lines for page in pages):
        raise UnreadableError("; ".join(warnings) or "the PDF is empty: all its pages are blank")
    blocks = blocks_of([page.layout for page in pages if page.layout])
    return Reading(len(pages), blocks, tuple(warnings), unread_pages=tuple(faulty[Fault.NEEDS_OCR]))


def _ranges(numbers: Sequence[int]) -> str:
    """ "page 3", or "pages 1-4, 9"."""
    runs = groupby(enumerate(numbers), lambda item: item[1] - item[0])
    spans = ([number for _, number in run] for _, run in runs)
    listed = ", ".join(f"{span[0]}-{span[-1]}" if span[1:] else str(span[0]) for span in spans)
    return f"pages {listed}" if numbers[1:] else f"page {listed}"
