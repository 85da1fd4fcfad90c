"""One table of a spreadsheet, read row by row. Blank cells cost nothing, however many."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import replace

from lxml import etree

from tieout.ingest.readers.ods.data_style import LOCAL_CURRENCY
from tieout.ingest.readers.ods.names import CALC, DRAW, OFFICE, TABLE, TEXT
from tieout.ingest.readers.ods.styles import Styles
from tieout.ingest.readers.workbook.date_format import as_dated
from tieout.ingest.readers.workbook.number_format import stored_number
from tieout.ingest.readers.workbook.style import Font, Run, Style
from tieout.ingest.readers.workbook.worksheet import (
    CELL_ERRORS,
    DAMAGED,
    NOT_CALCULATED,
    Place,
    Worksheet,
)

_COLUMNS = 16_384
_ROWS = 2**20
_MOST_SPACES = 200
# A longer run of hidden, blank rows is the rest of the sheet.
_MOST_BLANK_ROWS = 1000
_PARAGRAPHS = (f"{TEXT}p", f"{TEXT}h")
_CURRENCY_SIGN = re.compile(r"[^\d\s.,'’()%+−-]+")


class SheetReader:
    def __init__(self, styles: Styles, sheet: Worksheet) -> None:
        self._styles, self._sheet = styles, sheet
        self._row = 0
        self._column_ends: list[int] = [0]
        self._column_styles: list[str] = []

    def read(self, element: etree._Element) -> None:
        """Takes a column, a row, or the shapes that float over the sheet."""
        if element.tag == f"{TABLE}table-column":
            self._read_column(element)
        elif element.tag == f"{TABLE}table-row":
            self._read_row(element)
        for shape in element.xpath("*[self::d:*] | */d:*", namespaces={"d": DRAW[1:-1]}):
            self._read_shape(shape)

    def _read_column(self, column: etree._Element) -> None:
        start = self._column_ends[-1]
        stop = min(start + _count(column, "number-columns-repeated"), _COLUMNS)
        width = self._styles.column_width(column.get(f"{TABLE}style-name", ""))
        self._sheet.size_columns(range(start, stop), width, is_hidden=_is_hidden(column))
        self._column_ends.append(stop)
        self._column_styles.append(column.get(f"{TABLE}default-cell-style-name", "Default"))

    def _read_row(self, row: etree._Element) -> None:
        rows = range(self._row, self._row + _count(row, "number-rows-repeated"))
        self._row = rows.stop
        cells = list(_filled_cells(row))
        rows = rows if cells else rows[:_MOST_BLANK_ROWS]
        height = self._styles.row_height(row.get(f"{TABLE}style-name", ""))
        self._sheet.size_rows(rows, height, is_hidden=_is_hidden(row))
        row_style = row.get(f"{TABLE}default-cell-style-name")
        for at in rows if cells else ():
            for column, cell in cells:
                name = cell.get(f"{TABLE}style-name") or row_style or self._column_style(column)
                self._put(cell, (at, column), self._styles.of_cell(name))

    def _column_style(self, column: int) -> str:
        at = bisect_right(self._column_ends, column) - 1
        return self._column_styles[at] if at < len(self._column_styles) else "Default"

    def _put(self, cell: etree._Element, place: Place, style: Style) -> None:
        try:
            self._read_cell(cell, place, style)
        except CELL_ERRORS:
            self._sheet.put_fault(place, DAMAGED, style)
        rows, columns = (_count(cell, f"number-{what}-spanned") for what in ("rows", "columns"))
        if rows > 1 or columns > 1:
            row, column = place
            self._sheet.merge(range(row, row + rows), range(column, column + columns))

    def _read_cell(self, cell: etree._Element, place: Place, style: Style) -> None:
        sheet, kind = self._sheet, cell.get(f"{OFFICE}value-type")
        paragraphs = [self._runs(p, style.font) for p in cell.iterchildren(*_PARAGRAPHS)]
        runs = [run for paragraph in paragraphs for run in (Run("\n"), *paragraph)][1:]
        text = "".join(run.text for run in runs)
        if cell.get(f"{CALC}value-type") == "error":
            sheet.put_fault(place, text.strip() or DAMAGED, style)
        elif kind == "float" and style.code == "General" and text.isalpha():
            sheet.put_text(place, runs, style)  # A formula that gives TRUE.
        elif kind in ("float", "percentage", "currency"):
            style = replace(style, code=_code(style.code, kind, text, cell))
            sheet.put_number(place, stored_number(cell.get(f"{OFFICE}value", "")), style)
        elif kind in ("date", "time"):
            moment = cell.get(f"{OFFICE}{kind}-value", "")
            sheet.put_number(place, *as_dated(moment, sheet.epoch, style))
        elif kind == "boolean":
            sheet.put_text(place, [Run(cell.get(f"{OFFICE}boolean-value", "").upper())], style)
        elif kind is None and not paragraphs:
            sheet.put_fault(place, NOT_CALCULATED, style)
        else:
            stored = [Run(cell.get(f"{OFFICE}string-value", ""))]
            sheet.put_text(place, runs if text.strip() else stored, style)

    def _read_shape(self, shape: etree._Element) -> None:
        is_hidden = shape.get(f"{DRAW}display") in ("none", "printer")
        for paragraph in shape.iter(*_PARAGRAPHS):
            self._sheet.put_aside(list(self._runs(paragraph, Font())), is_hidden=is_hidden)

    def _runs(self, element: etree._Element, around: Font) -> Iterator[Run]:
        family = "paragraph" if element.tag in _PARAGRAPHS else "text"
        name = element.get(f"{TEXT}style-name")
        font = self._styles.font(family, name, around) if name else around
        if element.tag == f"{TEXT}s":
            yield Run(" " * min(int(element.get(f"{TEXT}c", 1)), _MOST_SPACES), font)
        elif element.tag in (f"{TEXT}tab", f"{TEXT}line-break"):
            yield Run(" ", font)
        elif element.text:
            yield Run(element.text, font)
        for child in element:
            if str(child.tag).startswith(TEXT):
                yield from self._runs(child, font)
            if child.tail:
                yield Run(child.tail, font)


def _filled_cells(row: etree._Element) -> Iterator[tuple[int, etree._Element]]:
    """What a merged cell covers is not shown, whatever it holds."""
    column = 0
    for cell in row.iterchildren(f"{TABLE}table-cell", f"{TABLE}covered-table-cell"):
        start, column = column, column + _count(cell, "number-columns-repeated")
        is_number = cell.get(f"{OFFICE}value-type", "string") not in ("string", "void")
        has_text = any("".join(p.itertext()).strip() for p in cell.iterchildren(*_PARAGRAPHS))
        is_unsaved = f"{TABLE}formula" in cell.attrib and not len(cell)
        is_filled = is_number or has_text or is_unsaved or cell.get(f"{OFFICE}string-value")
        if is_filled and cell.tag == f"{TABLE}table-cell":
            yield from ((at, cell) for at in range(start, min(column, _COLUMNS)))


def _code(code: str, kind: str, shown: str, cell: etree._Element) -> str:
    """A cell's format code, with the unit that its type gives where its style gives none."""
    currency = cell.get(f"{OFFICE}currency", "")
    if code == "General" and kind != "float":
        return "General%" if kind == "percentage" else f"General [${currency}]"
    if LOCAL_CURRENCY not in code:
        return code
    sign = _CURRENCY_SIGN.search(shown)
    return code.replace(LOCAL_CURRENCY, f"[${sign[0] if sign else currency}]")


def _count(element: etree._Element, attribute: str) -> int:
    return min(max(int(element.get(f"{TABLE}{attribute}", 1)), 1), _ROWS)


def _is_hidden(line: etree._Element) -> bool:
    """Whether a row or a column is hidden, filtered out, or in a collapsed group."""
    groups = line.iterancestors(f"{TABLE}table-row-group", f"{TABLE}table-column-group")
    is_collapsed = any(group.get(f"{TABLE}display") == "false" for group in groups)
    return line.get(f"{TABLE}visibility", "visible") != "visible" or is_collapsed
