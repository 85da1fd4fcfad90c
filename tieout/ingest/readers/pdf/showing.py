"""A page's picture and its words, in the frame in which the reader gave its boxes."""

from dataclasses import dataclass

from tieout.domain.page import Picture
from tieout.ingest.readers.pdf.file import PdfFile
from tieout.ingest.readers.pdf.page_layout import read_page
from tieout.ingest.readers.pdf.pages import OCR_DPI, PageReading, read_one_page
from tieout.ingest.readers.pdf.render import render, render_png
from tieout.ingest.readers.pdf.scan import Scan
from tieout.ingest.readers.pdf.spans import Printed
from tieout.ingest.readers.pdf.triage import TextLayer, judge_text_layer
from tieout.ingest.worker import Advance
from tieout.models import ocr

_DPI = 160
_MAY_BE_TURNED = (
    "this page was read by OCR, which is not installed here. If it was scanned sideways or upside "
    "down, a highlight is in the wrong place"
)


@dataclass(frozen=True, slots=True)
class _PageJob:
    """A page that `is_unread` got no OCR at its ingest, so its boxes are its text layer's."""

    name: str
    content: bytes
    number: int
    is_unread: bool

    @property
    def doer(self) -> str:
        return f"drawing of page {self.number}"


class PictureJob(_PageJob):
    def run(self, _: Advance) -> Picture:
        with PdfFile(self.content) as file, file.page(self.number) as page:
            layout, warning, rotation = read_page(page, self.number), None, 0
            layer = judge_text_layer(page, layout)
            if self.is_unread or layer in (TextLayer.SOUND, TextLayer.RECOGNISED):
                rotation = -90 * layout.turns - page.get_rotation() if layout.lines else 0
            elif ocr.is_installed():
                from tieout.ingest.readers.pdf.ocr.straighten import straighten

                rotation = -90 * straighten(render(page, OCR_DPI).pixels).quarter_turns
            else:
                warning = _MAY_BE_TURNED
            png = render_png(page, _DPI, rotation % 360)
            width, height = page.get_size()[:: -1 if rotation % 180 else 1]
        return Picture(png, round(width, 2), round(height, 2), warning)


class WordsJob(_PageJob):
    def run(self, _: Advance) -> list[Printed]:
        with PdfFile(self.content) as file:
            if self.is_unread:
                with file.page(self.number) as page:
                    reading = PageReading(self.number, read_page(page, self.number))
            else:
                reading = read_one_page(file, self.number)
        lines, scan = reading.layout.lines if reading.layout else (), reading.scan or Scan()
        words = (word for line in lines for word in line.words)
        return [Printed(word.text, scan.on_page(word.box) or word.box) for word in words]
