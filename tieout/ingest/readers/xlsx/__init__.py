"""Excel's workbooks in XML: .xlsx and .xlsm."""

from tieout.ingest.readers import Reading
from tieout.ingest.readers.workbook import check_sheet_count, workbook_reading
from tieout.ingest.readers.workbook.worksheet import Worksheet
from tieout.ingest.readers.xlsx.book import Book
from tieout.ingest.readers.xlsx.rows import SheetReader


class XlsxReader:
    version = "xlsx/3"

    def read(self, content: bytes) -> Reading:
        book = Book(content)
        check_sheet_count(len(book.tabs))
        sheets: list[Worksheet] = []
        for tab in book.tabs:
            sheets.append(Worksheet(tab.name, tab.is_hidden, sheets, book.epoch))
            SheetReader(book, tab.part, sheets[-1]).read()
        return workbook_reading(sheets)
