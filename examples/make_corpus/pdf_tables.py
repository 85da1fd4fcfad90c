"""Set tables as filings do: no grid, detached currency signs, rules above totals."""

from typing import Any

from blocks import Row, Statement, TextTable
from pdf_theme import BOLD, INK, REGULAR, Theme
from reportlab.lib.colors import white
from reportlab.pdfbase.pdfmetrics import stringWidth
from reportlab.platypus import Table

Command = tuple[Any, ...]

SIZE = 9.5
HEADER_ROWS = 2
# Each year takes three columns: a gutter, the currency sign and the figure.
YEAR_WIDTHS = [12, 12, 46]
BRACKET = stringWidth(")", REGULAR, SIZE)


def statement_table(statement: Statement, theme: Theme) -> Table:
    count = len(statement.columns)
    signs = range(2, 3 * count, 3)
    data = [
        ["", "", statement.span] + [""] * (3 * count - 2),
        ["", *(cell for year in statement.columns for cell in ("", year, ""))],
    ]
    style: list[Command] = [
        ("FONT", (0, 0), (-1, -1), REGULAR, SIZE),
        ("FONT", (0, 0), (-1, 1), BOLD, SIZE),
        ("TEXTCOLOR", (0, 0), (-1, -1), INK),
        ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
        ("LEFTPADDING", (0, 0), (-1, -1), 2),
        ("RIGHTPADDING", (0, 0), (-1, -1), 2 + BRACKET),
        ("ALIGN", (1, 0), (-1, 1), "CENTER"),
        ("SPAN", (2, 0), (-1, 0)),
        ("LINEBELOW", (2, 0), (-1, 0), 0.5, INK),
    ]
    for x in signs:
        style += [
            ("SPAN", (x, 1), (x + 1, 1)),
            ("LINEBELOW", (x, 1), (x + 1, 1), 0.8, INK),
            ("ALIGN", (x + 1, HEADER_ROWS), (x + 1, -1), "RIGHT"),
        ]
    for y, row in enumerate(statement.rows, HEADER_ROWS):
        data.append([row.label, *(cell for text in row.cells for cell in ("", row.symbol, text))])
        style += _row_style(row, y, signs, theme)
    widths = [theme.text_width - count * sum(YEAR_WIDTHS), *YEAR_WIDTHS * count]
    return Table(data, widths, 17, style, spaceAfter=14)


def _row_style(row: Row, y: int, signs: range, theme: Theme) -> list[Command]:
    style: list[Command] = [("LEFTPADDING", (0, y), (0, y), 2 + 12 * row.indent)]
    is_sum = row.kind in ("subtotal", "total")
    if row.kind == "total" or (row.kind == "group" and not row.indent):
        style.append(("FONT", (0, y), (-1, y), BOLD, SIZE))
    if is_sum:
        style.append(("BACKGROUND", (0, y), (-1, y), theme.tint))
    for x, text in zip(signs, row.cells, strict=True):
        if text.endswith(")"):
            # The bracket hangs, so that digits line up down the column.
            style.append(("RIGHTPADDING", (x + 1, y), (x + 1, y), 2))
        if is_sum:
            style.append(("LINEABOVE", (x, y), (x + 1, y), 0.5, INK))
        if row.kind == "total":
            style.append(("LINEBELOW", (x, y), (x + 1, y), 0.5, INK, "butt", None, None, 2, 1))
    return style


def text_table(table: TextTable, theme: Theme) -> Table:
    style: list[Command] = [
        ("FONT", (0, 0), (-1, -1), REGULAR, SIZE),
        ("FONT", (0, 0), (-1, 0), BOLD, SIZE),
        ("TEXTCOLOR", (0, 0), (-1, 0), white),
        ("TEXTCOLOR", (0, 1), (-1, -1), INK),
        ("VALIGN", (0, 0), (-1, -1), "MIDDLE"),
        ("ALIGN", (1, 0), (-1, -1), "RIGHT"),
        ("BACKGROUND", (0, 0), (-1, 0), theme.brand),
        ("ROWBACKGROUNDS", (0, 1), (-1, -1), [white, theme.tint]),
        ("LINEBELOW", (0, -1), (-1, -1), 0.5, theme.brand),
    ]
    width = theme.text_width / len(table.rows[0])
    return Table(table.rows, width, 17, style, spaceBefore=2, spaceAfter=10)
