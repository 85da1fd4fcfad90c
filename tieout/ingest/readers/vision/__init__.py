"""PDF pages transcribed by a vision LLM, with each number checked against the page's own text.

The method is that of FinDoc-RAG's appendix A: the model sees a page's picture and text, and a
"continuity bridge" that it wrote after the page before. The check is ours.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from tieout.domain.errors import ModelError
from tieout.ingest.readers import RawBlock, Reading, UnreadableError
from tieout.ingest.readers.markdown import markdown_blocks
from tieout.ingest.readers.pdf.attachments import attachment_warnings, refuse_placeholder
from tieout.ingest.readers.pdf.file import PdfFile
from tieout.ingest.readers.pdf.pages import (
    Fault,
    PageReading,
    marked_blocks,
    read_pages,
    set_apart,
    unread,
    visibility_warnings,
    warnings_about,
)
from tieout.ingest.readers.progress import report_progress
from tieout.ingest.readers.vision.check import Carried, Checked, check
from tieout.ingest.readers.vision.exchange import (
    UnusableError,
    correction,
    photograph,
    request,
    transcript_in,
)
from tieout.models import ocr
from tieout.models.llm import Llm, LlmEndpoint, NoReplyError

_FAILURES_BEFORE_GIVING_UP = 3


@dataclass(frozen=True, slots=True)
class VisionReader:
    """`cache` is the user's cache folder. Replies are kept in its subfolder `llm`.

    They record the name of the `document`, and go when that is removed.
    """

    llm: LlmEndpoint
    cache: Path
    document: str = ""

    @property
    def version(self) -> str:
        """With OCR it can confirm the numbers of a scan, so the same file gives other cells."""
        return f"vision/2 {self.llm.model}{' with OCR' if ocr.is_installed() else ''}"

    def read(self, content: bytes) -> Reading:
        if not find_spec("PIL"):
            raise ModelError('--vision needs `pip install ".[vision]"` in your clone of tieout')
        transcriber = _Transcriber(Llm(self.llm, self.cache, documents=lambda: {"": self.document}))
        pages = []
        with PdfFile(content) as file:
            refuse_placeholder(file)
            for page in read_pages(file):
                pages.append(page)
                if _shows_something(page):
                    with file.page(page.number) as drawn:
                        jpeg = photograph(drawn, page.scan.quarter_turns if page.scan else 0)
                    transcriber.add(
                        page, jpeg, partial(report_progress, page.number - 1, file.pages)
                    )
            return _reading(pages, transcriber, attachment_warnings(file))


def _shows_something(page: PageReading) -> bool:
    if page.fault:
        return page.fault is not Fault.DAMAGED
    return bool(page.layout and page.layout.lines)


class _Transcriber:
    """Takes a document's pages in order, and carries the bridge from each to the next."""

    def __init__(self, llm: Llm) -> None:
        self._llm = llm
        self._bridge, self._carried = "", Carried()
        self._unanswered = 0
        self.pages: dict[int, Checked] = {}
        self.warnings: list[str] = []

    def add(self, page: PageReading, jpeg: bytes, waiting: Callable[[], None]) -> None:
        try:
            checked, self._bridge = self._transcribe(page, jpeg, waiting)
        except (NoReplyError, UnusableError) as fault:
            self._unanswered += isinstance(fault, NoReplyError)
            if self._unanswered == _FAILURES_BEFORE_GIVING_UP and not self.pages:
                raise ModelError(f"{fault}; does this model take images?") from fault
            self._bridge, self._carried = "", Carried()
            self.warnings.append(f"page {page.number} was left to the built-in reader: {fault}")
        else:
            self.pages[page.number], self._carried = checked, checked.carried
            self.warnings += checked.warnings

    def _transcribe(
        self, page: PageReading, jpeg: bytes, waiting: Callable[[], None]
    ) -> tuple[Checked, str]:
        messages = request(page, jpeg, self._bridge)
        reply = self._llm.reply(messages, waiting)
        try:
            return self._checked(reply, page)
        except UnusableError as fault:
            return self._checked(
                self._llm.reply(messages + correction(reply, fault), waiting), page
            )

    def _checked(self, reply: str, page: PageReading) -> tuple[Checked, str]:
        markdown, bridge = transcript_in(reply)
        try:
            blocks = markdown_blocks(markdown, page.number)
        except UnreadableError as error:
            raise UnusableError(str(error)) from error
        return check(blocks, page, self._carried), bridge


def _reading(
    pages: list[PageReading], transcriber: _Transcriber, notes: tuple[str, ...]
) -> Reading:
    rest = [page for page in pages if page.number not in transcriber.pages]
    blocks: list[RawBlock] = [b for checked in transcriber.pages.values() for b in checked.blocks]
    if rest:  # It takes all pages to tell running heads and headings.
        blocks += (b for b in marked_blocks(pages) if b.page not in transcriber.pages)
    blocks = [*sorted(blocks, key=lambda block: block.page), *set_apart(pages)]
    warnings = (*transcriber.warnings, *warnings_about(rest), *visibility_warnings(pages), *notes)
    if not blocks:
        raise UnreadableError("; ".join(warnings) or "the PDF is empty: its pages hold no text")
    return Reading(len(pages), blocks, warnings, unread_pages=unread(rest))
