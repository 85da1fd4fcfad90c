"""Looking at sources, from the copies in the store: the files themselves may be gone."""

import threading
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache, partial
from typing import TypeVar

from tieout.domain.answer import Source, Span
from tieout.domain.document import Box
from tieout.domain.errors import DocumentError, InputError, NotFoundError
from tieout.domain.inventory import StoredDocument
from tieout.domain.page import Location, Page, Picture, TablePart
from tieout.graph.files import original_file, unlocked_file
from tieout.graph.pages import Pages, Place
from tieout.graph.store import Store
from tieout.ingest.isolation import Parsers
from tieout.ingest.readers.pdf.showing import PictureJob, WordsJob
from tieout.ingest.readers.pdf.spans import Printed, span_boxes
from tieout.ingest.worker import Work
from tieout.text.clean import storable

T = TypeVar("T")

MOST_ROWS = 1000
_ROWS = 100
_DRAWN_AT_ONCE = 2


class Sources:
    """Get it as `Corpus.sources`. PDFs are drawn in a worker process, as they are parsed."""

    def __init__(
        self, store: Store, named: Callable[[str], StoredDocument], patience: float
    ) -> None:
        self._store = store
        self._named = named
        self._workers = Parsers(patience)
        self._turns = threading.Semaphore(_DRAWN_AT_ONCE)
        # A document's id changes with its content, so nothing in these goes stale.
        self._content = lru_cache(2)(self._readable_content)
        self._picture = lru_cache(24)(self._draw)
        self._words = lru_cache(24)(self._read_words)

    def file(self, document: str) -> bytes:
        """The original, byte for byte."""
        return original_file(self._store.connection, self._named(document))

    def page(self, document: str, number: int) -> Page:
        stored = self._named(document)
        if not 1 <= number <= stored.pages:
            raise NotFoundError(f"{document} has pages 1 to {stored.pages:,}, and no page {number}")
        pages = Pages(self._store.connection)
        blocks = self._store.steadily(partial(pages.blocks, stored.id, number, _ROWS))
        try:
            picture = self._picture(stored, number) if _is_pdf(stored) else None
            warning = picture and picture.warning
        except DocumentError as error:
            picture, warning = None, error.cause
        warnings = (warning,) if warning else ()
        return Page(document, number, stored.pages, tuple(blocks), picture, warnings)

    def table(self, id: str, *, first_row: int | None = None, rows: int = _ROWS) -> TablePart:
        """By its own id, or by that of one of its cells or of a hit that shows it.

        Unless told, it starts at the top, or at that cell or hit if it lies further down.
        """
        if not (0 <= (first_row or 0) < 2**31 and 1 <= rows <= MOST_ROWS):
            raise InputError(f"ask for 1 to {MOST_ROWS:,} rows, from row 0 or a later one")

        def read() -> TablePart:
            place = self._place(id)
            if not place.tables:
                raise NotFoundError(f"{id} is prose of {place.document}, and no table")
            table = place.tables[0]
            start = first_row
            if start is None:
                start = place.rows[0] if max(place.rows, default=0) >= rows else 0
            return Pages(self._store.connection).tables({table: start}, rows)[table]

        return self._store.steadily(read)

    def locate(
        self, source: Source | str, start: int | None = None, end: int | None = None
    ) -> Location:
        """Where a citation or a hit is printed. `start` and `end` are offsets in a paragraph."""
        if isinstance(source, Span):
            start, end = source.start, source.end
        place = self._place(source if isinstance(source, str) else source.id)
        own = place.boxes
        if (start, end) != (None, None):
            own = self._span_boxes(place, _span(place, start, end))
        boxes, is_exact = tuple(own or place.boxes), bool(own or not place.boxes)
        where = place.id, place.document, place.page, tuple(place.blocks)
        return Location(*where, boxes, tuple(place.rows), is_exact)

    def _close(self) -> None:
        self._workers.close()

    def _place(self, identity: str) -> Place:
        if place := Pages(self._store.connection).place(storable(identity)):
            return place
        raise NotFoundError(
            f"no cell, paragraph, table or chunk has the id {identity!r}; its document may have "
            "been changed or removed"
        )

    def _span_boxes(self, place: Place, span: range) -> list[Box]:
        with suppress(DocumentError):
            if place.text and place.boxes:
                words = self._words(self._named(place.document), place.page)
                return span_boxes(place.text, span, place.boxes[0], words)
        return []

    def _readable_content(self, document: StoredDocument) -> bytes:
        connection = self._store.connection
        return unlocked_file(connection, document) or original_file(connection, document)

    def _draw(self, document: StoredDocument, number: int) -> Picture:
        is_unread = number in document.unread_pages
        return self._run(PictureJob(document.name, self._content(document), number, is_unread))

    def _read_words(self, document: StoredDocument, number: int) -> list[Printed]:
        is_unread = number in document.unread_pages
        return self._run(WordsJob(document.name, self._content(document), number, is_unread))

    def _run(self, job: Work[T]) -> T:
        with self._turns:
            return self._workers.run(job, lambda *_: None)


def _is_pdf(document: StoredDocument) -> bool:
    return document.name.lower().endswith(".pdf")


def _span(place: Place, start: int | None, end: int | None) -> range:
    if place.text is None:
        raise InputError(f"start and end are for a paragraph, and {place.id} is none")
    if start is None or end is None or not 0 <= start < end <= len(place.text):
        raise InputError(f"give a start and a later end, from 0 to {len(place.text)}")
    return range(start, end)
