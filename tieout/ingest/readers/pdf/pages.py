"""Each page read in the way that it needs, and an account of those that could not be."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from itertools import groupby

import numpy as np
import pypdfium2 as pdfium

from tieout.domain.document import Paragraph
from tieout.ingest.readers import RawBlock, Reading, UnreadableError
from tieout.ingest.readers.pdf.blocks import blocks_of
from tieout.ingest.readers.pdf.file import PdfFile
from tieout.ingest.readers.pdf.layout import Page
from tieout.ingest.readers.pdf.page_layout import read_page
from tieout.ingest.readers.pdf.render import Picture, render
from tieout.ingest.readers.pdf.scan import Scan
from tieout.ingest.readers.pdf.triage import TextLayer, judge_text_layer
from tieout.ingest.readers.progress import report_progress
from tieout.ingest.tables.grid import Grid
from tieout.models import ocr

OCR_DPI = 300


class Fault(Enum):
    """Each value is a warning, with a place for the pages that it is about."""

    NEEDS_OCR = (
        "{} could not be read without OCR (a scan, or no usable text layer); "
        'run `pip install ".[ocr]"` in your clone of tieout, and read the file again'
    )
    DAMAGED = "{} could not be read: the PDF is damaged there"
    NO_PRINT = "OCR found no text in the picture on {}"


@dataclass(frozen=True, slots=True)
class PageReading:
    """`scan` is set where the words come from OCR, ours or another program's."""

    number: int
    layout: Page | None = None
    scan: Scan | None = None
    fault: Fault | None = None


def read_pages(file: PdfFile) -> Iterator[PageReading]:
    for number in range(1, file.pages + 1):
        try:
            page = read_one_page(file, number)
        except pdfium.PdfiumError:
            page = PageReading(number, fault=Fault.DAMAGED)
        yield page
        report_progress(number, file.pages)


def read_one_page(file: PdfFile, number: int) -> PageReading:
    with file.page(number) as page:
        layout = read_page(page, number)
        layer = judge_text_layer(page, layout)
        if layer in (TextLayer.SOUND, TextLayer.RECOGNISED):
            return PageReading(number, layout, _earlier_ocr(layout))
        usable = None if layer is TextLayer.GARBAGE else layout
        earlier = _earlier_ocr(usable) if usable else None
        if not ocr.is_installed():
            return PageReading(number, usable, earlier, fault=Fault.NEEDS_OCR)
        picture = _own_print(page, layout)

    from tieout.ingest.readers.pdf.ocr import recognise

    found, scan = recognise(number, picture, lambda: report_progress(number - 1, file.pages))
    if not found.lines:
        return PageReading(number, usable, earlier, fault=Fault.NO_PRINT)
    if usable:
        found = replace(found, apart=usable.apart, struck=usable.struck)
    return PageReading(number, found, scan)


def _earlier_ocr(layout: Page) -> Scan | None:
    if layout.is_scan:
        return Scan()
    return Scan(words=tuple(layout.recognised)) if layout.recognised else None


def _own_print(page: pdfium.PdfPage, layout: Page) -> Picture:
    """The page's picture for OCR, with struck words and annotations' text wiped off it."""
    picture = render(page, OCR_DPI)
    notes = [each.bbox for each in layout.apart if each.bbox and "annotation" in each.marks]
    upright = np.rot90(picture.pixels, layout.turns + page.get_rotation() // 90)
    for box in (*notes, *layout.struck):
        left, top, right, bottom = (max(0, round(edge * picture.scale)) for edge in box)
        upright[top:bottom, left:right] = np.median(picture.pixels[::8, ::8])
    return picture


def reading_of(pages: Sequence[PageReading], notes: Sequence[str] = ()) -> Reading:
    """`notes` are warnings about the file as a whole."""
    blocks = marked_blocks(pages)
    warnings = (*warnings_about(pages), *visibility_warnings(pages), *notes)
    if not blocks and (unread(pages) or not set_apart(pages)):
        raise UnreadableError("; ".join(warnings) or "the PDF is empty: all its pages are blank")
    warnings += tuple(_unclear_figures(blocks))
    return Reading(len(pages), [*blocks, *set_apart(pages)], warnings, unread_pages=unread(pages))


def set_apart(pages: Sequence[PageReading]) -> list[Paragraph]:
    """Hidden text and annotations. They go after the last page, where they can caption no table."""
    return [paragraph for page in pages if page.layout for paragraph in page.layout.apart]


def visibility_warnings(pages: Sequence[PageReading]) -> Iterator[str]:
    apart = set_apart(pages)
    if hidden := sorted({each.page for each in apart if "hidden" in each.marks}):
        yield (
            f"there is text on {_ranges(hidden)} that a person does not see; "
            "it is kept apart, and marked as hidden"
        )
    if annotated := sorted({each.page for each in apart if "annotation" in each.marks}):
        yield (
            f"annotations show text on {_ranges(annotated)}; "
            "it is kept apart from the page's own, and marked"
        )
    if struck := [page.number for page in pages if page.layout and page.layout.struck]:
        yield f"struck-out text on {_ranges(struck)} is left out, as deleted"


def _unclear_figures(blocks: Sequence[RawBlock]) -> Iterator[str]:
    rows = ((grid.page, row) for grid in blocks if isinstance(grid, Grid) for row in grid.rows)
    unclear = {page for page, row in rows for cell in row.cells if "unconfirmed" in cell.marks}
    if unclear:
        yield (
            f"OCR is unsure of some figures on {_ranges(sorted(unclear))}, which have no value; "
            "`tieout correct` sets one"
        )


def marked_blocks(pages: Sequence[PageReading]) -> list[RawBlock]:
    scans = {page.number: page.scan for page in pages if page.scan}
    blocks = blocks_of([page.layout for page in pages if page.layout])
    return [scans[block.page].marked(block) if block.page in scans else block for block in blocks]


def warnings_about(pages: Sequence[PageReading]) -> tuple[str, ...]:
    faulty = {fault: [page.number for page in pages if page.fault is fault] for fault in Fault}
    return tuple(fault.value.format(_ranges(found)) for fault, found in faulty.items() if found)


def unread(pages: Sequence[PageReading]) -> tuple[int, ...]:
    return tuple(page.number for page in pages if page.fault is Fault.NEEDS_OCR)


def _ranges(numbers: Sequence[int]) -> str:
    """ "page 3", or "pages 1-4, 9"."""
    runs = groupby(enumerate(numbers), lambda item: item[1] - item[0])
    spans = ([number for _, number in run] for _, run in runs)
    listed = ", ".join(f"{span[0]}-{span[-1]}" if span[1:] else str(span[0]) for span in spans)
    return f"pages {listed}" if numbers[1:] else f"page {listed}"
