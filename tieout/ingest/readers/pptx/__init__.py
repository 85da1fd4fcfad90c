"""PowerPoint presentations. Each slide is a page, and what an audience does not see is marked."""

from collections.abc import Iterator

from tieout.ingest.readers import RawBlock, Reading, UnreadableError
from tieout.ingest.readers.flow import slide_blocks
from tieout.ingest.readers.flow.unseen import ALL_STRUCK
from tieout.ingest.readers.pptx.deck import Deck
from tieout.ingest.readers.pptx.slides import SlideReader
from tieout.ingest.readers.progress import report_progress


class PptxReader:
    version = "pptx/2"

    def read(self, content: bytes) -> Reading:
        deck = Deck(content)
        reader = SlideReader(deck)
        blocks: list[RawBlock] = []
        for slide in deck.slides():
            blocks += slide_blocks(list(reader.items(slide)), deck.length)
            report_progress(slide.page, deck.length)
        if blocks:
            return Reading(deck.length, blocks, tuple(_warnings(reader)))
        if reader.losses.first_struck_page:
            raise UnreadableError(ALL_STRUCK)
        if reader.embedded or reader.picture_slides:
            raise UnreadableError("it holds only pictures or embedded files; save it as a PDF")
        raise UnreadableError("the file is empty: it holds no text")


def _warnings(reader: SlideReader) -> Iterator[str]:
    if reader.embedded:
        yield (
            f"embedded files, such as workbooks, are not read, and it has {reader.embedded:,}; "
            "save it as a PDF to include them"
        )
    if pages := reader.picture_slides:
        yield (
            f"pictures are not read, and {len(pages):,} of the slides hold little else, "
            f"first slide {pages[0]:,}; save it as a PDF to read them by OCR"
        )
    yield from reader.losses.warnings()
