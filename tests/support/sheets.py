"""Small files of cells, written and read back."""

import openpyxl

from tests.support.parsing import parse_here
from tieout.domain.document import Heading, Paragraph, decimal_text


def parse_text(path, text, encoding="utf-8"):
    path.write_bytes(text.encode(encoding))
    return parse_here(path)


def workbook_of(**sheets):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    return workbook


def parse_workbook(folder, workbook):
    workbook.save(folder / "book.xlsx")
    return parse_here(folder / "book.xlsx")


def cells_of(document):
    """Each cell by its row's and its column's label."""
    return {(c.row_label, c.column_label): c for table in document.tables for c in table.cells}


def values_of(document):
    return {place: decimal_text(cell.value) for place, cell in cells_of(document).items()}


def headings_of(document):
    return [block.text for block in document.blocks if isinstance(block, Heading)]


def paragraphs_of(document):
    return [block.text for block in document.blocks if isinstance(block, Paragraph)]
