"""A workbook with many formats, and with text that is hidden or struck out in many ways.

tests/ingest/readers/workbooks holds it as LibreOffice saves it. To make those again, save
`formatted_workbook()` as formatted.xlsx, and run `soffice --headless --convert-to xls` and `ods`.
"""

from datetime import datetime

from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.styles.colors import Color

from tests.support.sheets import workbook_of

NUMBER_FORMATS = {
    "Plain": "General",
    "Margin": "0.0%",
    "Typed rate": "0.000\\%",
    "Thousands": "#,##0,",
    "Millions": '#,##0.0,,"m"',
    "Dollars": '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)',
    "Euros": "#,##0.00\\ [$€-407];[Red]-#,##0.00\\ [$€-407]",
    "Australian": "[$$-C09]#,##0",
    "Scientific": "0.00E+00",
    "Multiple": '0.0"x";"NM"',
    "Ledger": "(#,##0);#,##0",
    "Dashed": '#,##0;(#,##0);"–"',
    "Fitted": '[>=1000000]0.0,,"M";[>=1000]0.0,"K";0',
}
DATE_FORMATS = {
    "Short": "dd/mm/yyyy",
    "Long": "mmmm d, yyyy",
    "Month": "mmm-yy",
    "Era": '[$-411]ggge"年"m"月"d"日"',
    "Fiscal": '"FY"yyyy',
}


def run(text, **font):
    return TextBlock(InlineFont(**font), text)


def formatted_workbook():
    workbook = workbook_of(
        Numbers=[["", 2024, 2023, 2022]]
        + [[n, 0.045 if "%" in f else 1234567.5, -1234.5, 0] for n, f in NUMBER_FORMATS.items()],
        Dates=[["Name", "When", "Amount"]]
        + [[name, datetime(2024, 3, 31), 5] for name in DATE_FORMATS]
        + [["Cut-off", 17.5 / 24, 5]],
        Income=[
            ["Income statement"],
            ["in millions of USD"],
            ["in thousands of EUR"],
            ["", "", "Group"],
            ["", "Code", 2024, 2023],
            ["Revenue", "REV", 530, 500],
            ["Old revenue", "OLD", 480, 470],
            ["Costs", "COS", CellRichText(run("48", strike=True), "53"), 50],
            ["Discontinued"],
            ["Filtered", "FIL", 1, 2],
            ["White", "WHI", 3, 4],
            ["Blanked", "BLA", 5, 6],
            ["Dark", "DAR", 7, 8],
            ["Tax", "TAX", CellRichText("95", run("2", vertAlign="superscript")), "#REF!"],
            ["Assets"],
            ["Cash", "CAS", 11, 12],
            ["Equity", "EQU", 13, 14],
        ],
        Draft=[["Draft budget"], ["", 2024], ["Revenue", 999]],
    )
    for sheet, codes in [(workbook["Numbers"], NUMBER_FORMATS), (workbook["Dates"], DATE_FORMATS)]:
        for row, code in zip(sheet.iter_rows(min_row=2), codes.values(), strict=False):
            for cell in row[1:] if codes is NUMBER_FORMATS else row[1:2]:
                cell.number_format = code
    workbook["Dates"]["B7"].number_format = "h:mm"
    income = workbook["Income"]
    income.merge_cells("C4:D4")
    income["A6"].comment = Comment("Was 777.", "Reviewer")
    income.column_dimensions["B"].hidden = True
    for row in (3, 9, 10):
        income.row_dimensions[row].hidden = True
    for cell in income[7]:
        cell.font = Font(strike=True)
    income["C11"].font, income["D11"].font = Font(color="FFFFFF"), Font(color=Color(theme=0))
    income["C12"].number_format = income["D12"].number_format = ";;;"
    income["C13"].font, income["D13"].font = Font(color="000080"), Font(color="FFFFFF")
    income["C13"].fill = income["D13"].fill = PatternFill("solid", fgColor="000080")
    income["A16"].alignment = Alignment(indent=1)
    workbook["Draft"].sheet_state = "hidden"
    return workbook
