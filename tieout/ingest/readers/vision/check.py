"""The model's reading of a page, held against the page's own text."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from tieout.domain.document import Box, Heading, Mark, Paragraph
from tieout.ingest.readers import RawBlock
from tieout.ingest.readers.pdf.pages import PageReading
from tieout.ingest.readers.vision.exchange import UnusableError
from tieout.ingest.readers.vision.numbers import numbers_in
from tieout.ingest.readers.vision.places import place_cells
from tieout.ingest.readers.vision.printed import PrintedPage, lines_of
from tieout.ingest.tables.grid import Grid, GridCell
from tieout.text.units import is_unit_note, read_units

_LISTED = 12
_ENOUGH_FIGURES = 6
_ENOUGH_WORDS = 30


@dataclass(frozen=True, slots=True)
class Carried:
    """What the next page may repeat without printing it: confirmed headers' numbers, and scales."""

    digits: frozenset[str] = frozenset()
    scales: frozenset[int] = frozenset()


@dataclass(frozen=True, slots=True)
class Checked:
    blocks: list[RawBlock]
    warnings: list[str]
    carried: Carried = Carried()


def check(blocks: Sequence[RawBlock], page: PageReading, carried: Carried) -> Checked:
    """Raises `UnusableError` where too little agrees for the rest to be trusted."""
    checker = _Checker(page, carried)
    # Cells choose first, so that a sentence does not use up the figure that it restates.
    grids = {at: checker.grid(block) for at, block in enumerate(blocks) if isinstance(block, Grid)}
    checked = [
        grids[at] if isinstance(block, Grid) else checker.prose(block)
        for at, block in enumerate(blocks)
    ]
    if page.fault:
        warning = f"page {page.number}: the model's numbers are unconfirmed, for want of page text"
        return Checked(checked, [warning] if checker.unconfirmed else [])
    texts = [text for block in blocks for text in _texts(block)]
    checker.refuse_if_unlike(texts)
    carries = Carried(frozenset(checker.header_digits), _scales(texts))
    return Checked(checked, list(checker.warnings()), carries)


class _Checker:
    def __init__(self, page: PageReading, carried: Carried) -> None:
        self._reading, self._carried = page, carried
        self._page = PrintedPage(lines_of(page.layout))
        self._marks: tuple[Mark, ...] = ("vision", "ocr") if page.scan else ("vision",)
        self.unconfirmed: list[str] = []
        self.header_digits: set[str] = set()

    def grid(self, grid: Grid) -> Grid:
        boxes = place_cells(grid, self._page)
        sound_headers = [self._is_sound_header(" ".join(path)) for path in grid.headers]
        rows = []
        for index, row in enumerate(grid.rows):
            is_sound = self._is_sound_label(row.label) and sound_headers[0]
            cells = tuple(
                self._cell(
                    cell, boxes.get((index, cell.column)), is_sound and sound_headers[cell.column]
                )
                for cell in row.cells
            )
            rows.append(replace(row, cells=cells))
        placed = [cell.bbox for row in rows for cell in row.cells if cell.bbox]
        return replace(grid, rows=tuple(rows), bbox=Box.around(placed) if placed else None)

    def prose(self, block: Heading | Paragraph) -> Heading | Paragraph:
        numbers = [n for n in numbers_in(block.text) if not self._page.is_mark(n)]
        missing = [number.text for number in numbers if not self._page.take(number)]
        self.unconfirmed += missing
        if missing:  # A heading cannot bear a mark, and would lend its year to the table below.
            return Paragraph(block.page, block.text, marks=(*self._marks, "unconfirmed"))
        return block if isinstance(block, Heading) else replace(block, marks=self._marks)

    def _cell(self, cell: GridCell, box: Box | None, has_sound_labels: bool) -> GridCell:
        if not re.search(r"\d", cell.text):
            return replace(cell, marks=self._marks)
        if box and has_sound_labels:
            scan = self._reading.scan
            return replace(cell, bbox=scan.on_page(box) if scan else box, marks=self._marks)
        if not box:
            self.unconfirmed.append(cell.text)
        return replace(cell, marks=(*self._marks, "unconfirmed"))

    def _is_sound_header(self, text: str) -> bool:
        if is_sound := self._is_sound_label(text, self._carried.digits):
            self.header_digits.update(number.digits for number in numbers_in(text))
        return is_sound

    def _is_sound_label(self, text: str, carried: frozenset[str] = frozenset()) -> bool:
        """Not counted, for a header is repeated in each column that it spans."""
        numbers = numbers_in(text)
        self._page.note_in_labels(numbers)
        missing = [n.text for n in numbers if not self._page.prints(n) and n.digits not in carried]
        self.unconfirmed += missing
        return not missing

    def refuse_if_unlike(self, texts: Sequence[str]) -> None:
        figures = self._page.figures()
        if len(figures) >= _ENOUGH_FIGURES and len(self._left_out()) > len(figures) / 2:
            raise UnusableError("most of the page's figures are missing or changed")
        printed = [phrase.text for line in self._page.lines for phrase in line.phrases]
        words = _words(printed)
        if len(words) >= _ENOUGH_WORDS and len(words & _words(texts)) < len(words) / 2:
            raise UnusableError("most of the page's words are missing")
        if not texts and (figures or len(self._page.lines) > 2):
            raise UnusableError("the transcription is empty")
        invented = _scales(texts) - _scales(printed) - self._carried.scales
        written = " ".join(texts)
        dropped = (note for note in printed if is_unit_note(note) and note not in written)
        if invented or _scales(dropped) - _scales(texts):
            raise UnusableError("the scale (thousands, millions) is not the printed one")

    def warnings(self) -> Iterator[str]:
        page = f"page {self._reading.number}"
        if self.unconfirmed:
            yield f"{page}: not printed where the model put them: {_listed(self.unconfirmed)}"
        if left_out := self._left_out():
            yield f"{page}: printed, but left out by the model: {_listed(left_out)}"

    def _left_out(self) -> list[str]:
        return [each.number.text for each in self._page.left_out()]


def _texts(block: RawBlock) -> Iterator[str]:
    if not isinstance(block, Grid):
        yield block.text
        return
    yield from (text for path in block.headers for text in path)
    for row in block.rows:
        yield from (row.label, *(cell.text for cell in row.cells))


def _scales(texts: Iterable[str]) -> frozenset[int]:
    return frozenset(scale for text in texts if (scale := read_units(text).scale) and scale > 1)


def _words(texts: Iterable[str]) -> set[str]:
    return set(re.findall(r"[^\W\d_]{4,}", " ".join(texts).casefold()))


def _listed(texts: Sequence[str]) -> str:
    more = f" and {len(texts) - _LISTED} more" if len(texts) > _LISTED else ""
    return "; ".join(texts[:_LISTED]) + more
