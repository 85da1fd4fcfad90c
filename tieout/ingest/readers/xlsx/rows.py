"""One worksheet's XML, read row by row. Only cells that hold something cost anything."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from lxml import etree
from openpyxl.utils.cell import column_index_from_string, range_boundaries

from tieout.ingest.readers import UnreadableError
from tieout.ingest.readers.package import elements, relations
from tieout.ingest.readers.progress import report_progress
from tieout.ingest.readers.workbook.date_format import as_dated
from tieout.ingest.readers.workbook.number_format import stored_number
from tieout.ingest.readers.workbook.style import WHITE, Font, Run, Style
from tieout.ingest.readers.workbook.worksheet import (
    CELL_ERRORS,
    DAMAGED,
    NOT_CALCULATED,
    Place,
    Worksheet,
)
from tieout.ingest.readers.xlsx.book import Book, is_set

_PLAIN = Style()
_COLUMNS = 16_384
_ROWS_A_REPORT = 5000


class SheetReader:
    def __init__(self, book: Book, part: str, sheet: Worksheet) -> None:
        self._book, self._part, self._sheet = book, part, sheet
        self._related = relations(book.package, part).values()
        self._row = -1
        self._results: dict[Place, str] = {}
        self._coloured = list(self._coloured_by_tables())

    def read(self) -> None:
        for element in elements(self._book.package, self._part, "col", "row", "mergeCell"):
            try:
                self._read_element(element)
            except CELL_ERRORS as error:
                raise UnreadableError(
                    f'sheet "{self._sheet.name}" is damaged near row {self._row + 1}; '
                    "open the file in Excel and save it again"
                ) from error
        # Libraries that cannot calculate save 0 for every formula, and ask Excel to do it.
        if self._book.asks_recalculation and set(self._results.values()) == {"0"}:
            for place in self._results:
                self._sheet.mark_uncalculated(place)
        for paragraph in self._related_elements("drawing", "p"):
            self._read_text_box(paragraph)

    def _read_element(self, element: etree._Element) -> None:
        name = etree.QName(element).localname
        if name == "row":
            self._read_row(element)
        elif name == "mergeCell":
            self._sheet.merge(*_area(element.get("ref", "")))
        else:
            last = min(int(element.get("max", 0)), _COLUMNS)
            columns = range(max(int(element.get("min", 1)) - 1, 0), last)
            width = _size(element, "width")
            self._sheet.size_columns(columns, width, is_hidden=is_set(element, "hidden"))

    def _read_row(self, row: etree._Element) -> None:
        self._row = at = int(float(row.get("r", self._row + 2))) - 1
        self._sheet.size_rows(range(at, at + 1), _size(row, "ht"), is_hidden=is_set(row, "hidden"))
        if at % _ROWS_A_REPORT == 0:
            report_progress(0, len(self._book.tabs))
        coloured = [columns for rows, columns in self._coloured if at in rows]
        column = -1
        for cell in row.iterchildren("{*}c"):
            column += 1
            style = self._book.styles.of_cells.get(cell.get("s", "0"), _PLAIN)
            try:
                if letters := cell.get("r", "").rstrip("0123456789"):
                    column = column_index_from_string(letters) - 1
                if style.fill == WHITE and any(column in columns for columns in coloured):
                    style = replace(style, fill=None)
                self._read_cell(cell, (at, column), style)
            except CELL_ERRORS:
                self._sheet.put_fault((at, column), DAMAGED, style)

    def _read_cell(self, cell: etree._Element, place: Place, style: Style) -> None:
        sheet = self._sheet
        if not len(cell):
            return sheet.put_blank(place, style)
        kind, value = cell.get("t", "n"), cell.findtext("{*}v")
        is_formula = cell.find("{*}f") is not None
        if is_formula and value:
            self._results[place] = value
        is_unsaved = not value and is_formula and (kind != "str" or value is None)
        if value and kind == "n":
            sheet.put_number(place, stored_number(value), style)
        elif value and kind == "d":
            sheet.put_number(place, *as_dated(value, sheet.epoch, style))
        elif kind == "e" or (is_unsaved and kind != "inlineStr"):
            sheet.put_fault(place, value or NOT_CALCULATED, style)
        else:
            sheet.put_text(place, self._runs(cell, kind, value), style)

    def _runs(self, cell: etree._Element, kind: str, value: str | None) -> tuple[Run, ...]:
        if (inline := cell.find("{*}is")) is not None:
            return self._book.runs_of(inline)
        if value and kind == "s":
            return self._book.strings[int(value)]
        if value and kind == "b":
            return (Run("TRUE" if value in ("1", "true") else "FALSE"),)
        return (Run(value or ""),)

    def _read_text_box(self, paragraph: etree._Element) -> None:
        # A shape may be given again, for older versions of Excel.
        if next(paragraph.iterancestors("{*}Fallback"), None) is not None:
            return
        runs = []
        for run in paragraph.iterchildren("{*}r", "{*}fld", "{*}br"):
            strikes = (font.get("strike", "noStrike") for font in run.iterchildren("{*}rPr"))
            is_struck = any(strike != "noStrike" for strike in strikes)
            runs.append(Run(run.findtext("{*}t") or " ", Font(is_struck=is_struck)))
        shapes = paragraph.iterancestors("{*}sp", "{*}grpSp")
        names = (name for shape in shapes for name in shape.iterfind("*/{*}cNvPr"))
        self._sheet.put_aside(runs, is_hidden=any(is_set(name, "hidden") for name in names))

    def _coloured_by_tables(self) -> Iterator[tuple[range, range]]:
        """The cells that a table's style may fill, so that white text in them is seen."""
        with suppress(UnreadableError):
            for table in self._related_elements("table", "table"):
                names = [style.get("name", "") for style in table.iter("{*}tableStyleInfo")]
                rows, columns = _area(table.get("ref", ""))
                if any("Dark" in name for name in names):
                    yield rows, columns
                elif any(names):
                    yield rows[:1], columns
                    yield rows[-1:] if is_set(table, "totalsRowCount") else range(0), columns

    def _related_elements(self, kind: str, name: str) -> Iterator[etree._Element]:
        for relation in self._related:
            if relation.kind == kind:
                yield from elements(self._book.package, relation.part, name)


def _size(element: etree._Element, attribute: str) -> float | None:
    try:
        return float(element.get(attribute, ""))
    except ValueError:
        return None


def _area(cells: str) -> tuple[range, range]:
    """The rows and columns of "A1:C2". None of either for a reference that is not like it."""
    with suppress(ValueError):
        left, top, right, bottom = range_boundaries(cells)
        if left and top and right and bottom:
            return range(top - 1, bottom), range(left - 1, right)
    return range(0), range(0)
