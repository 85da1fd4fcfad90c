"""How accounts are set in other countries and by other programs."""

import re

import pytest
from reportlab.pdfbase.pdfmetrics import registerFont
from reportlab.pdfbase.ttfonts import TTFont

from tests.support.parsing import parse_here
from tests.support.reports import Sheet, printed, table, typeset

BOLD = "Helvetica-Bold"
FLUSH_RIGHT = ("ALIGN", (1, 0), (-1, -1), "RIGHT")
ENDS = (285, 360, 425, 495, 560)


@pytest.fixture
def sheet(tmp_path):
    return Sheet(tmp_path / "report.pdf")


def years(path):
    cells = (cell for found in parse_here(path).tables for cell in found.cells)
    return {cell.text: cell.period and cell.period.fiscal_year for cell in cells}


def laid_out(sheet, lines, widths, *style):
    rows = [line.split("|") for line in lines]
    return typeset(sheet.path, table(rows, widths, FLUSH_RIGHT, *style))


def test_a_font_that_declares_no_height_keeps_its_figures_whole(tmp_path):
    registerFont(TTFont("Vera", "Vera.ttf"))
    sheet = Sheet(tmp_path / "report.pdf")
    sheet.row("", "2023", "2022", font="Vera")
    sheet.row("Shipping", "(8,889)", "1,200", font="Vera")
    sheet.row("Equity", "4,424", "(99)", font="Vera")
    flat, count = re.subn(
        rb"/Ascent [\d.]+ /CapHeight [\d.]+ /Descent -[\d.]+",
        lambda old: b"/Ascent 0/Descent 0/CapHeight 910".ljust(len(old[0])),
        sheet.save().read_bytes(),
    )
    assert count == 1
    sheet.path.write_bytes(flat)
    (found,) = parse_here(sheet.path).tables
    assert printed(found)[1:] == ["Shipping | (8,889) | 1,200", "Equity | 4,424 | (99)"]


@pytest.mark.parametrize("places", [(385, 520), (415, 550)], ids=["between", "over totals"])
def test_a_year_heads_its_items_and_its_totals(sheet, places):
    sheet.line((places[0], "2023", "centre"), (places[1], "2022", "centre"), font=BOLD)
    sheet.row("", "Notes", "£", "£", "£", "£", ends=ENDS, font=BOLD)
    sheet.row("Plant", "4", "", "12,500", "", "14,000", ends=ENDS)
    sheet.row("Stocks", "", "3,000", "", "2,500", ends=ENDS)
    found = years(sheet.save())
    assert [found[text] for text in ("3,000", "12,500", "2,500", "14,000")] == [2023] * 2 + [
        2022
    ] * 2


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        (["|2022||2023||", "|Q3|Q4|Q1|Q2|Q3"], [2022, 2022, 2023, 2023, 2023]),
        (["||2022|||2023", "|Q3|Q4|Q1|Q2|Q3"], [2022, 2022, 2023, 2023, 2023]),
        (["|Gross|Net|Gross|Net", "||2023||2022"], [2023, 2023, 2022, 2022]),
        (["||2023|2022", "|EUR|EUR|TEUR"], [2023, 2023, 2022]),
    ],
)
def test_a_year_over_or_under_one_column_of_its_group(sheet, header, expected):
    figures = [str(110 + column) for column in range(len(expected))]
    rows = ["|".join(["Sales", *figures]), "Costs" + "|70" * len(figures)]
    found = years(laid_out(sheet, header + rows, [120] + [60] * len(figures)))
    assert [found[figure] for figure in figures] == expected


def test_sections_under_one_header_each_have_their_period(sheet):
    sheet.row("", "Paper", "Board", "Total", font=BOLD)
    for year in (2023, 2022):
        sheet.line((440, f"Year ended 31 March {year}", "centre"), font=BOLD)
        sheet.row("Revenue", "120", "80", "200")
        sheet.row("Profit", "12", "8", "20")
    labels = [next(found.cells).column_label for found in parse_here(sheet.save()).tables]
    assert labels == ["Paper / Year ended 31 March 2023", "Paper / Year ended 31 March 2022"]


@pytest.mark.parametrize("level", ["TOP", "MIDDLE", "BOTTOM"])
def test_labels_that_wrap_before_a_capital_are_told_by_their_spacing(sheet, level):
    long = "Abschreibungen auf immaterielle Vermögensgegenstände des Anlagevermögens"
    rows = ["Umsatz|900|800", "Material|410|380", f"{long}|55|50", "Zinsen|7|6", "Steuern|30|28"]
    style = ("VALIGN", (0, 0), (-1, -1), level)
    (found,) = parse_here(laid_out(sheet, ["|2023|2022", *rows], [160, 60, 60], style)).tables
    assert printed(found)[1:] == [row.replace("|", " | ") for row in rows]


@pytest.mark.parametrize(
    "lines",
    [
        ["|2023|2022", "Umsatz|8450|7900", "Personal|2010|1985", "Miete|410|400"],
        ["|2023|2022", "Loans|5,100|", "Overdraft|1,200|"],
        ["|Note|2023", "Sales||5,100", "Interest|7, 8|1,200", "Tax||300"],
        ["Site|Staff", "Kiel|10", "Ulm|20", "Bonn|25", "Jena|31"],
    ],
    ids=["amounts like years", "empty column", "list of notes", "rising counts"],
)
def test_tables_that_are_easily_mistaken(sheet, lines):
    (found,) = parse_here(laid_out(sheet, lines, [160] + [70] * lines[0].count("|"))).tables
    assert [line.replace(" | ", "|").strip() for line in printed(found)] == lines


@pytest.mark.parametrize("pages", [2, 3])
def test_a_table_runs_on_past_running_heads_and_without_its_notes(sheet, pages):
    for page in range(1, pages + 1):
        sheet.canvas.drawString(50, 750, "Alder Mills plc interim report")
        sheet.canvas.drawString(50, 40, f"Registered in England | Page {page} of {pages}")
        sheet.y = 700
        if page == 1:
            sheet.row("", "Note", "2023", "2022", font=BOLD)
        for name in "abc" if page < pages else "a":
            sheet.row(f"Item {name * page}", "4" if page == 1 else "", f"1,{page}00", "950")
        sheet.new_page()
    document = parse_here(sheet.save())
    (found,) = document.tables
    last = found.rows[-1].cells[0]
    assert (last.page, last.text, last.column_label) == (pages, f"1,{pages}00", "2023")
    assert [block.page for block in document.blocks if "Alder" in block.text] == [1]


def test_a_header_that_every_page_repeats_is_no_running_head(sheet):
    for page in "abcd":
        sheet.line((410, "Group", "centre"), (550, "Company", "centre"), gap=-15)
        sheet.row("", "2023", "2022", "2023", "2022")
        sheet.row(f"Mill {page}", "10", "11", "12", "13")
        sheet.row(f"Forest {page}", "20", "21", "22", "23")
        sheet.new_page()
    (found,) = parse_here(sheet.save()).tables
    assert found.rows[-1].cells[-1].column_label == "Company / 2022"


def test_a_short_list_of_contents_is_no_table(sheet):
    sheet.line((50, "Alder Mills Ltd"))
    sheet.line((50, "Table of contents"), font=BOLD, gap=30)
    for entry in [("Review", "2"), ("Statements", "4 - 5"), ("Notes", "9")]:
        sheet.row(*entry)
    assert not parse_here(sheet.save()).tables


def test_a_box_of_plain_facts_in_two_pairs_of_columns(sheet):
    lines = [
        "Size|€412.5m|ISIN|LU0000000001",
        "Launch|12 May 2015|Currency|EUR",
        "Fee|0.85%|Yield|2.1%",
    ]
    tables = parse_here(laid_out(sheet, lines, [110] * 4)).tables
    facts = {cell.row_label: cell.text for found in tables for cell in found.cells}
    assert (facts["Fee"], facts["Yield"], facts["Launch"]) == ("0.85%", "2.1%", "12 May 2015")


def test_a_figure_that_its_cell_breaks_in_two_is_whole(sheet):
    sheet.row("", "2023", "2022", font=BOLD)
    sheet.row("", "$20,08", "(11,41")
    sheet.row("Net income", "1", "3)", gap=10)
    sheet.row("Tax", "4,646", "3,747")
    (found,) = parse_here(sheet.save()).tables
    assert printed(found)[1:] == ["Net income | $20,081 | (11,413)", "Tax | 4,646 | 3,747"]
