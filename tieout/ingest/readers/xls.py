"""Excel's binary workbooks of before 2007, and the other formats that are exported as .xls."""

import io
import re
from itertools import pairwise

import xlrd

from tieout.ingest.readers import Reading, UnreadableError, reader_for
from tieout.ingest.readers.progress import report_progress
from tieout.ingest.readers.sniff import real_format
from tieout.ingest.readers.workbook import check_sheet_count, workbook_reading
from tieout.ingest.readers.workbook.date_format import EPOCH_1900, EPOCH_1904
from tieout.ingest.readers.workbook.format_code import BUILT_IN_CODES
from tieout.ingest.readers.workbook.number_format import stored_number
from tieout.ingest.readers.workbook.style import WHITE, Font, Run, Style
from tieout.ingest.readers.workbook.worksheet import CELL_ERRORS, DAMAGED, Place, Worksheet

_BINARY = ("a legacy or encrypted Office file", "an Excel 4 worksheet")
_IN_DISGUISE = {
    "an Excel workbook": ".xlsx",
    "an OpenDocument file": ".ods",
    "an HTML page": ".html",
    None: ".csv",
}
_TABLE_TAG = re.compile(rb"<table[\s>]", re.I)
_HEAD = 65_536
_TWIPS_A_POINT = 20
_UNITS_A_CHARACTER = 256
_BOLD = 700
_SUPERSCRIPT = 1
_CENTRED_ACROSS = 6
_NO_FILL, _SOLID_FILL = 0, 1


class XlsReader:
    @property
    def version(self) -> str:
        return "+".join(["xls/1", *(reader_for(kind).version for kind in _IN_DISGUISE.values())])

    def read(self, content: bytes) -> Reading:
        actual = real_format(content)
        if actual in _BINARY:
            return workbook_reading(_Book(content).sheets())
        if actual not in _IN_DISGUISE:
            raise UnreadableError(
                f"the file is {actual}, not a workbook that tieout reads; "
                "if Excel opens it, save it as .xlsx"
            )
        # Exports often write a table's tags, with no page around them.
        is_table = actual is None and _TABLE_TAG.search(content[:_HEAD].replace(b"\x00", b""))
        return reader_for(".html" if is_table else _IN_DISGUISE[actual]).read(content)


class _Book:
    def __init__(self, content: bytes) -> None:
        try:
            self._book = xlrd.open_workbook(
                file_contents=content, logfile=io.StringIO(), formatting_info=True, ragged_rows=True
            )
        except MemoryError:
            raise
        except Exception as error:  # xlrd meets damage with errors of every kind.
            raise UnreadableError(_cause(content, error)) from error
        self._fonts = dict(enumerate(map(self._font, self._book.font_list)))
        self._styles = dict(enumerate(map(self._style, self._book.xf_list)))

    def sheets(self) -> list[Worksheet]:
        check_sheet_count(self._book.nsheets)
        epoch = EPOCH_1904 if self._book.datemode else EPOCH_1900
        sheets: list[Worksheet] = []
        for source in self._book.sheets():
            report_progress(0, self._book.nsheets)
            sheets.append(Worksheet(source.name, bool(source.visibility), sheets, epoch))
            self._read_sheet(source, sheets[-1])
        return sheets

    def _read_sheet(self, source: xlrd.sheet.Sheet, sheet: Worksheet) -> None:
        for at, row in source.rowinfo_map.items():
            points = row.height / _TWIPS_A_POINT if row.height_mismatch else None
            sheet.size_rows(range(at, at + 1), points, is_hidden=bool(row.hidden))
        for at, column in source.colinfo_map.items():
            width = column.width / _UNITS_A_CHARACTER
            sheet.size_columns(range(at, at + 1), width, is_hidden=bool(column.hidden))
        for row in range(source.nrows):
            for column, cell in enumerate(source.row(row)):
                style = self._styles.get(cell.xf_index, Style())
                try:
                    self._read_cell(source, sheet, (row, column), cell, style)
                except CELL_ERRORS:
                    sheet.put_fault((row, column), DAMAGED, style)
        for top, bottom, left, right in source.merged_cells:
            sheet.merge(range(top, bottom), range(left, right))

    def _read_cell(
        self,
        source: xlrd.sheet.Sheet,
        sheet: Worksheet,
        place: Place,
        cell: xlrd.sheet.Cell,
        style: Style,
    ) -> None:
        if cell.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
            sheet.put_number(place, stored_number(repr(cell.value)), style)
        elif cell.ctype == xlrd.XL_CELL_ERROR:
            sheet.put_fault(place, xlrd.error_text_from_code[cell.value], style)
        elif cell.ctype == xlrd.XL_CELL_BOOLEAN:
            sheet.put_text(place, [Run("TRUE" if cell.value else "FALSE")], style)
        elif cell.value:
            changes = source.rich_text_runlist_map.get(place, [])
            sheet.put_text(place, self._runs(cell.value, changes), style)
        else:
            sheet.put_blank(place, style)

    def _runs(self, text: str, changes: list[tuple[int, int]]) -> list[Run]:
        """Each change of font has its offset, in UTF-16's units, and the font's number."""
        if not changes:
            return [Run(text)]
        units = text.encode("utf-16-le", "surrogatepass")
        runs = (
            Run(units[2 * start : 2 * stop].decode("utf-16-le", "replace"), self._fonts.get(font))
            for (start, font), (stop, _) in pairwise([(0, -1), *changes, (len(units), -1)])
        )
        return [run for run in runs if run.text]

    def _style(self, style: xlrd.formatting.XF) -> Style:
        own = self._book.format_map.get(style.format_key)
        fills = {_NO_FILL: WHITE, _SOLID_FILL: self._colour(style.background.pattern_colour_index)}
        return Style(
            (own and own.format_str) or BUILT_IN_CODES.get(style.format_key, "General"),
            style.alignment.indent_level,
            style.alignment.hor_align == _CENTRED_ACROSS,
            self._fonts.get(style.font_index, Font()),
            fills.get(style.background.fill_pattern),
        )

    def _font(self, font: xlrd.formatting.Font) -> Font:
        is_raised = font.escapement == _SUPERSCRIPT
        colour = self._colour(font.colour_index)
        return Font(font.weight >= _BOLD, bool(font.struck_out), is_raised, colour)

    def _colour(self, index: int) -> str | None:
        rgb = self._book.colour_map.get(index)
        return bytes(rgb).hex() if rgb else None


def _cause(content: bytes, error: Exception) -> str:
    if "encrypted" in str(error) or "EncryptedPackage".encode("utf-16-le") in content:
        return "the file is encrypted; save a copy without a password"
    if "Can't find workbook" in str(error):
        return "the file is another of Office's old formats, not a workbook; is it misnamed?"
    return "the file is truncated or damaged; copy it again, or save it from Excel as .xlsx"
