"""The cells of one worksheet, as entries. Only those that hold something cost anything."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime
from decimal import Decimal
from itertools import islice

from lxml import etree
from openpyxl.utils.cell import column_index_from_string, range_boundaries

from tieout.ingest.readers import UnreadableError
from tieout.ingest.readers.package import elements
from tieout.ingest.readers.sheet.cells import address, text_entry
from tieout.ingest.readers.xlsx.date_format import show_date
from tieout.ingest.readers.xlsx.format_code import sections
from tieout.ingest.readers.xlsx.number_format import show_number, stored_number
from tieout.ingest.readers.xlsx.workbook import Style, Tab, Workbook, is_set, string_of
from tieout.ingest.tables.entries import Entry
from tieout.text.numbers import Figure

NOT_CALCULATED = "#UNCALCULATED"
_PLAIN = Style()
_COLUMNS = 16_384
_MOST_COVERED = 1000
# What formats such as `"FY"0`, `"Q"0` and `0"E"` make of a number is a header, and no amount.
_NUMBERED_NAME = re.compile(r"(?:FY|CY|Q|H|Year|Month|Week) ?\d+[A-Z]?|(?:19|20)\d\d ?[A-Z]{1,2}")
_INDENT_STEP = 0.75


class Worksheet:
    """`faults` are the entries that hold an error, or a formula whose value was not saved."""

    def __init__(self, workbook: Workbook, tab: Tab) -> None:
        self._workbook = workbook
        self.tab = tab
        self._hidden_columns: set[int] = set()
        self._row = -1
        self._results: dict[tuple[int, int], str] = {}
        self.entries: dict[tuple[int, int], Entry] = {}
        self.faults: list[Entry] = []
        self.bold: set[tuple[int, int]] = set()

    def read(self) -> Iterator[int]:
        """Reads row by row, and after each gives the number of entries so far."""
        for element in elements(self._workbook.package, self.tab.part, "col", "row", "mergeCell"):
            try:
                self._read_element(element)
            except (ValueError, TypeError, IndexError, ArithmeticError) as error:
                raise UnreadableError(
                    f'sheet "{self.tab.name}" is damaged near row {self._row + 1}; '
                    "open the file in Excel and save it again"
                ) from error
            yield len(self.entries)
        # Libraries that cannot calculate save 0 for every formula, and ask Excel to do it.
        if self._workbook.asks_recalculation and set(self._results.values()) == {"0"}:
            for place in filter(self.entries.__contains__, self._results):
                unsaved = replace(self.entries[place], text=NOT_CALCULATED, stored=None)
                self.entries[place] = unsaved
                self.faults.append(unsaved)

    def _read_element(self, element: etree._Element) -> None:
        name = etree.QName(element).localname
        if name == "row":
            self._read_row(element)
        elif name == "mergeCell":
            self._merge(element.get("ref", ""))
        elif name == "col" and (is_set(element, "hidden") or element.get("width") == "0"):
            last = min(int(element.get("max", 0)), _COLUMNS)
            self._hidden_columns.update(range(int(element.get("min", 1)) - 1, last))

    def _read_row(self, row: etree._Element) -> None:
        self._row = int(float(row.get("r", self._row + 2))) - 1
        is_hidden = self.tab.is_hidden or is_set(row, "hidden") or row.get("ht") == "0"
        column = -1
        centred: Entry | None = None
        for cell in row.iterchildren("{*}c"):
            letters = cell.get("r", "").rstrip("0123456789")
            column = column_index_from_string(letters) - 1 if letters else column + 1
            style = self._workbook.styles.get(cell.get("s", "0"), _PLAIN)
            if len(cell) and (entry := self._entry(cell, column, style)):
                if is_hidden or column in self._hidden_columns:
                    entry = replace(entry, marks=("hidden",))
                self.entries[self._row, column] = entry
                if style.is_bold:
                    self.bold.add((self._row, column))
                centred = entry if style.centres_across else None
            elif centred and style.centres_across and column == centred.column + centred.columns:
                centred = replace(centred, columns=centred.columns + 1)
                self.entries[self._row, centred.column] = centred

    def _entry(self, cell: etree._Element, column: int, style: Style) -> Entry | None:
        kind, value = cell.get("t", "n"), cell.findtext("{*}v")
        place = address(self._row, column, self.tab.name)
        is_formula = cell.find("{*}f") is not None
        if is_formula and value:
            self._results[self._row, column] = value
        if value and kind in ("n", "d"):
            number = stored_number(value) if kind == "n" else self._serial(value)
            text, figure = self._shown(number, style.code)
            entry = Entry(self._row, column, text, stored=figure, address=place)
            # A format such as ";;;" shows nothing of a number that is there.
            if not text:
                text = show_number(number, "General")[0]
                return replace(entry, text=text, marks=("hidden",) if number else ())
            return entry
        is_unsaved = not value and is_formula and (kind != "str" or value is None)
        if kind == "e" or (is_unsaved and kind != "inlineStr"):
            self.faults.append(Entry(self._row, column, value or NOT_CALCULATED, address=place))
            return self.faults[-1]
        return text_entry(
            self._row, column, self._text(cell, kind, value), place, style.indent * _INDENT_STEP
        )

    def _text(self, cell: etree._Element, kind: str, value: str | None) -> str:
        if (inline := cell.find("{*}is")) is not None:
            return string_of(inline)
        if value and kind == "s":
            return self._workbook.strings[int(value)]
        if value and kind == "b":
            return "TRUE" if value in ("1", "true") else "FALSE"
        return value or ""

    def _shown(self, number: Decimal, code: str) -> tuple[str, Figure | None]:
        if (first := sections(code)[0]).is_date:
            if date := show_date(number, first, self._workbook.epoch):
                return date, None
            code = "General"
        text, figure = show_number(number, code)
        is_name = figure == Figure(number) and _NUMBERED_NAME.fullmatch(text)
        return text, None if is_name else figure

    def _serial(self, moment: str) -> Decimal:
        """Strict workbooks write a date as ISO text."""
        elapsed = datetime.fromisoformat(moment).replace(tzinfo=None) - self._workbook.epoch
        return stored_number(str(elapsed.total_seconds() / 86_400))

    def _merge(self, cells: str) -> None:
        left, top, right, bottom = range_boundaries(cells)
        if left and top and right and bottom and (entry := self.entries.get((top - 1, left - 1))):
            # Some programs keep what the merged cells held before, which no one sees.
            covered = ((r, c) for r in range(top - 1, bottom) for c in range(left - 1, right))
            for place in islice(covered, _MOST_COVERED):
                self.entries.pop(place, None)
            spans = replace(entry, rows=bottom - top + 1, columns=right - left + 1)
            self.entries[top - 1, left - 1] = spans
