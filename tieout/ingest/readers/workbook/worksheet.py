"""One sheet's cells as entries, whichever format they come from."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime
from decimal import Decimal
from itertools import islice

from tieout.domain.document import Mark
from tieout.ingest.readers.progress import report_progress
from tieout.ingest.readers.sheet.cells import address, text_entry
from tieout.ingest.readers.size import check_size
from tieout.ingest.readers.workbook.date_format import EPOCH_1900, show_date
from tieout.ingest.readers.workbook.format_code import sections, shows_text
from tieout.ingest.readers.workbook.number_format import colour_of, show_number
from tieout.ingest.readers.workbook.style import Font, Run, Style
from tieout.ingest.tables.entries import Entry
from tieout.text.clean import tidy
from tieout.text.numbers import Figure

NOT_CALCULATED = "#UNCALCULATED"
DAMAGED = "#DAMAGED"
HIDDEN: tuple[Mark, ...] = ("hidden",)
# What a cell's content may raise while it is read.
CELL_ERRORS = (ValueError, TypeError, LookupError, ArithmeticError)

_LOWEST_ROW = 3  # Points.
_NARROWEST_COLUMN = 0.1  # Characters.
_MOST_COVERED = 1000
_CELLS_A_REPORT = 20_000
_INDENT_STEP = 0.75
# What formats such as `"FY"0`, `"Q"0` and `0"E"` make of a number is a header, and no amount.
_NUMBERED_NAME = re.compile(r"(?:FY|CY|Q|H|Year|Month|Week) ?\d+[A-Z]?|(?:19|20)\d\d ?[A-Z]{1,2}")
_FOOTNOTE = re.compile(r"\s*\(?(\w\w?(?:,\s?\w\w?)*)\)?\s*")
_ORDINAL_ENDINGS = ("st", "nd", "rd", "th")

Place = tuple[int, int]


class Worksheet:
    """A reader sets the sizes of rows and columns, and puts in cells from the left of each row.

    `earlier` are the workbook's sheets before this one, which count towards the limit on cells.
    """

    def __init__(
        self,
        name: str,
        is_hidden: bool,
        earlier: Sequence["Worksheet"],
        epoch: datetime = EPOCH_1900,
    ) -> None:
        self.name, self.is_hidden, self.epoch = name, is_hidden, epoch
        self.faults: list[Entry] = []
        self.struck: list[str] = []
        self.bold: set[str] = set()
        # Text that is in no cell of its own: text boxes, and the unseen part of a cell.
        self.asides: list[tuple[str, tuple[Mark, ...]]] = []
        self._cells_so_far: int = earlier[-1]._cells_so_far if earlier else 0
        self._entries: dict[Place, Entry] = {}
        self._hidden_rows: set[int] = set()
        self._hidden_columns: set[int] = set()
        self._narrow_columns: set[int] = set()
        self._struck_places: set[Place] = set()
        self._centred: Entry | None = None

    def size_rows(self, rows: range, points: float | None, *, is_hidden: bool) -> None:
        if is_hidden or (points is not None and points < _LOWEST_ROW):
            self._hidden_rows.update(rows)

    def size_columns(self, columns: range, characters: float | None, *, is_hidden: bool) -> None:
        if is_hidden or (characters is not None and characters < _NARROWEST_COLUMN):
            self._hidden_columns.update(columns)
        elif characters is not None and characters < 1:
            self._narrow_columns.update(columns)

    def put_number(self, place: Place, number: Decimal, style: Style) -> None:
        text, figure = self._shown(number, style.code)
        is_unseen = style.conceals(colour_of(number, style.code) or style.font.colour)
        if not text:
            # Many formats leave a zero blank. One such as ";;;" shows no number at all.
            is_unseen |= bool(number) or not sections(style.code)[0].shows_number
            text = show_number(number, "General")[0]
        self._put(Entry(*place, text, stored=figure), style, style.font.is_struck, is_unseen)

    def put_text(self, place: Place, runs: Sequence[Run], style: Style) -> None:
        """Struck runs are left out, and runs in the fill's colour are set aside."""
        fonts = [(run.text, run.font or style.font) for run in runs]
        if any(font.is_struck and text.strip() for text, font in fonts):
            self._note_struck(place)
        live = [(text, font) for text, font in fonts if not font.is_struck]
        seen = [(text, font) for text, font in live if not style.conceals(font.colour)]
        is_unseen = not shows_text(style.code) or not any(text.strip() for text, _ in seen)
        if not is_unseen and len(seen) < len(live):
            unseen = " ".join(text for text, font in live if style.conceals(font.colour))
            self.put_aside([Run(unseen)] if re.search(r"\w", unseen) else [], is_hidden=True)
        typed = _joined(live if is_unseen else seen)
        if entry := text_entry(*place, typed, indent=style.indent * _INDENT_STEP):
            self._put(entry, style, False, is_unseen)
        else:
            self.put_blank(place, style)

    def put_fault(self, place: Place, error: str, style: Style) -> None:
        """A cell with an error in place of its value."""
        self._put(Entry(*place, error), style, style.font.is_struck, False)
        if place in self._entries:
            self.faults.append(self._entries[place])

    def put_blank(self, place: Place, style: Style) -> None:
        """An empty cell, which text that is centred across it spans."""
        last = self._centred
        if last and style.centres_across and place == (last.row, last.column + last.columns):
            self._centred = replace(last, columns=last.columns + 1)
            self._entries[last.row, last.column] = self._centred

    def put_aside(self, runs: Sequence[Run], *, is_hidden: bool) -> None:
        """A paragraph that is no cell, such as one of a text box."""
        live = [run for run in runs if not (run.font and run.font.is_struck)]
        if len(live) < len(runs):
            self.struck.append(f"a text box on {self.name}")
        if text := tidy("".join(run.text for run in live)):
            self.asides.append((text, HIDDEN if is_hidden or self.is_hidden else ()))

    def mark_uncalculated(self, place: Place) -> None:
        if entry := self._entries.get(place):
            self._entries[place] = replace(entry, text=NOT_CALCULATED, stored=None)
            self.faults.append(self._entries[place])

    def merge(self, rows: range, columns: range) -> None:
        first = self._entries.get((rows.start, columns.start))
        # Some programs keep what the merged cells held before, which no one sees.
        for place in islice(((r, c) for r in rows for c in columns), _MOST_COVERED):
            self._entries.pop(place, None)
        if first and rows and columns:
            spans = replace(first, rows=len(rows), columns=len(columns))
            self._entries[rows.start, columns.start] = spans

    def entries(self) -> tuple[list[Entry], list[Entry]]:
        """The entries that a person sees, placed as they are seen; and all, the others marked."""
        emptied = {row for row, _ in self._struck_places} - {row for row, _ in self._entries}
        rows, columns = sorted(self._hidden_rows | emptied), sorted(self._hidden_columns)
        shown, everything = [], []
        for entry in self._entries.values():
            seen = _closed_up(entry, rows, columns) if rows or columns else entry
            # Text runs on over the cells beside it, but a number that does not fit is not shown.
            is_cut = entry.stored and entry.columns == 1 and entry.column in self._narrow_columns
            if self.is_hidden or entry.marks or is_cut or not seen.rows or not seen.columns:
                everything.append(replace(entry, marks=HIDDEN))
            else:
                shown.append(seen)
                everything.append(entry)
        return shown, everything

    def labels_without_figures(self) -> set[str]:
        """The labels of rows whose figures are struck out or made invisible in place."""
        unseen = (place for place, entry in self._entries.items() if entry.marks and entry.stored)
        gone = {*unseen, *(self._struck_places - self._entries.keys())}
        last = {row: column for row, column in sorted(gone) if column not in self._hidden_columns}
        return {e.text for e in self._entries.values() if e.column < last.get(e.row, 0)}

    def _put(self, entry: Entry, style: Style, is_struck: bool, is_unseen: bool) -> None:
        place = entry.row, entry.column
        if is_struck:
            self._note_struck(place)
            return
        name = address(*place, self.name)
        entry = self._entries[place] = replace(
            entry, address=name, marks=HIDDEN if is_unseen else ()
        )
        self._centred = entry if style.centres_across else None
        if style.font.is_bold:
            self.bold.add(name)
        self._count()

    def _note_struck(self, place: Place) -> None:
        self.struck.append(address(*place, self.name))
        self._struck_places.add(place)
        self._count()

    def _count(self) -> None:
        self._cells_so_far += 1
        check_size(cells=self._cells_so_far)
        if self._cells_so_far % _CELLS_A_REPORT == 0:
            report_progress(0, 1)

    def _shown(self, number: Decimal, code: str) -> tuple[str, Figure | None]:
        if not number.is_finite():
            raise ValueError(f"{number} is no number")
        if (first := sections(code)[0]).is_date:
            if date := show_date(number, first, self.epoch):
                return date, None
            code = "General"
        text, figure = show_number(number, code)
        is_name = figure == Figure(number) and _NUMBERED_NAME.fullmatch(text)
        # A format such as `0.0x;"NM"` puts a word in place of the number.
        is_word = number and text and not re.search(r"\d", text)
        return text, None if is_name or is_word else figure


def _joined(runs: Sequence[tuple[str, Font]]) -> str:
    """A raised footnote number must not become a digit of the figure or year before it."""

    def texts() -> Iterator[str]:
        for text, font in runs:
            mark = _FOOTNOTE.fullmatch(text) if font.is_raised and len(runs) > 1 else None
            yield f" ({mark[1]}) " if mark and mark[1] not in _ORDINAL_ENDINGS else text

    return "".join(texts())


def _closed_up(entry: Entry, rows: Sequence[int], columns: Sequence[int]) -> Entry:
    """An entry's place and spans once these rows and columns are gone."""
    top, bottom = (at - bisect_left(rows, at) for at in (entry.row, entry.row + entry.rows))
    left, right = (
        at - bisect_left(columns, at) for at in (entry.column, entry.column + entry.columns)
    )
    return replace(entry, row=top, column=left, rows=bottom - top, columns=right - left)
