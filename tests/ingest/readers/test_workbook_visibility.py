"""A workbook is read as a person sees it."""

import pytest
from openpyxl.cell.rich_text import CellRichText
from openpyxl.styles import Font, PatternFill
from openpyxl.styles.colors import Color
from openpyxl.worksheet.table import Table, TableStyleInfo

from tests.support.formatted_workbook import run
from tests.support.sheets import cells_of, headings_of, parse_workbook, workbook_of
from tieout.domain.document import Paragraph

INCOME = [["", 2024, 2023], ["Revenue", 530, 500], ["Costs", 70, 60], ["Tax", 9, 8]]


def figures(document, *, hidden):
    cells = (cell for table in document.tables for cell in table.cells if cell.value is not None)
    return {
        (c.row_label, c.column_label): c.value for c in cells if ("hidden" in c.marks) == hidden
    }


def hidden_text(document):
    return [b.text for b in document.blocks if isinstance(b, Paragraph) and "hidden" in b.marks]


@pytest.mark.parametrize(
    ("look", "is_hidden"),
    [
        ({"number_format": ";;;"}, True),
        ({"number_format": "[White]0"}, True),
        ({"font": Font(color="FEFEFE")}, True),
        ({"font": Font(color=Color(indexed=9))}, True),
        ({"font": Font(color=Color(theme=1, tint=1.0))}, True),
        ({"font": Font(color=Color(theme=4)), "fill": PatternFill("solid", "4F81BD")}, True),
        ({"font": Font(color="FFFFFF"), "fill": PatternFill("solid", Color(theme=4))}, False),
        ({"font": Font(color="FFFFFF"), "number_format": "[Blue]0"}, False),
        ({"font": Font(color=Color(theme=0, tint=-0.5))}, False),
        ({"font": Font(strike=False)}, False),
    ],
)
def test_a_figure_that_cannot_be_seen_is_marked(tmp_path, look, is_hidden):
    workbook = workbook_of(Income=INCOME)
    for name, value in look.items():
        setattr(workbook.active["B3"], name, value)
    marked = figures(parse_workbook(tmp_path, workbook), hidden=True)
    assert marked == ({("Costs", "2024"): 70} if is_hidden else {})


def test_rows_and_columns_of_no_size_are_hidden_but_a_label_runs_on(tmp_path):
    workbook = workbook_of(Income=INCOME)
    workbook.active.row_dimensions[3].height = 0.75
    workbook.active.column_dimensions["A"].width = 0.5
    workbook.active.column_dimensions["C"].width = 0.5
    shown = figures(parse_workbook(tmp_path, workbook), hidden=False)
    assert shown == {("Revenue", "2024"): 530, ("Tax", "2024"): 9}


def test_a_white_header_is_seen_on_the_fill_of_its_tables_style(tmp_path):
    workbook = workbook_of(Income=[["Item", "2024", "2023"], *INCOME[1:]])
    for cell in (*workbook.active[1], workbook.active["B3"]):
        cell.font = Font(color=Color(theme=0))
    style = TableStyleInfo("TableStyleMedium2")
    workbook.active.add_table(Table(displayName="Income", ref="A1:C4", tableStyleInfo=style))
    document = parse_workbook(tmp_path, workbook)
    assert figures(document, hidden=False)["Revenue", "2024"] == 530
    assert figures(document, hidden=True) == {("Costs", "2024"): 70}


def test_a_hidden_label_or_header_names_nothing_and_is_kept(tmp_path):
    rows = [["", "", "Budget", "Budget"], ["", "", 2024, 2023]]
    workbook = workbook_of(Income=[*rows, ["Adjusted", "Revenue", 5, 4], ["Other", "Costs", 3, 2]])
    workbook.active.row_dimensions[1].hidden = True
    workbook.active.column_dimensions["A"].hidden = True
    document = parse_workbook(tmp_path, workbook)
    assert list(figures(document, hidden=False))[::3] == [("Revenue", "2024"), ("Costs", "2023")]
    assert hidden_text(document) == ["Budget Budget", "Adjusted", "Other"]


@pytest.mark.parametrize("look", [{"number_format": ";;;"}, {"font": Font(color="FFFFFF")}])
def test_unseen_text_is_no_title_and_no_scale(tmp_path, look):
    workbook = workbook_of(Sheet1=[["Fjord Marine ASA"], ["(in millions)"], *INCOME])
    for name, value in look.items():
        for place in ("A1", "A2"):
            setattr(workbook.active[place], name, value)
    document = parse_workbook(tmp_path, workbook)
    assert cells_of(document)["Revenue", "2024"].scale == 1
    assert (headings_of(document), document.tables[0].title) == ([], "")
    assert hidden_text(document) == ["Fjord Marine ASA", "(in millions)"]


def test_a_merged_header_is_seen_while_any_of_its_columns_is(tmp_path):
    workbook = workbook_of(Income=[["", "Group"], ["", 2024, 2023, 2022], ["Revenue", 530, 500, 9]])
    workbook.active.merge_cells("B1:D1")
    workbook.active.column_dimensions["B"].hidden = True
    document = parse_workbook(tmp_path, workbook)
    assert figures(document, hidden=False)["Revenue", "Group / 2023"] == 500
    assert figures(document, hidden=True)["Revenue", "Group / 2024"] == 530


def test_a_white_run_is_no_part_of_the_figure_beside_it(tmp_path):
    padded = CellRichText("12", run("000", color="FFFFFFFF"))
    document = parse_workbook(tmp_path, workbook_of(Income=[*INCOME, ["Fees", padded, 1]]))
    assert (figures(document, hidden=False)["Fees", "2024"], hidden_text(document)) == (12, ["000"])


def test_struck_text_is_left_out_with_one_warning(tmp_path):
    year = CellRichText("FY20", run("22", strike=True), "23")
    amount = CellRichText(run("480", strike=True), run("530", strike=False))
    workbook = workbook_of(Income=[["", 2024, year], ["Revenue", amount, 500], *INCOME[2:]])
    for place in ("B2", "B3", "C3"):
        workbook.active[place].font = Font(strike=True)
    document = parse_workbook(tmp_path, workbook)
    assert figures(document, hidden=True) == {}
    assert figures(document, hidden=False) == {
        ("Revenue", "2024"): 530,
        ("Revenue", "FY2023"): 500,
        ("Tax", "2024"): 9,
        ("Tax", "FY2023"): 8,
    }
    assert document.warnings == (
        "text that is struck out was left out, in Income!C1, Income!B2, Income!B3, Income!C3",
    )


@pytest.mark.parametrize("font", [Font(strike=True), Font(color="FFFFFF")])
def test_a_column_whose_header_is_gone_does_not_take_its_neighbours(tmp_path, font):
    workbook = workbook_of(Income=INCOME)
    workbook.active["C1"].font = font
    shown = figures(parse_workbook(tmp_path, workbook), hidden=False)
    assert (shown["Revenue", "2024"], shown["Revenue", ""]) == (530, 500)


def test_a_total_foots_with_the_hidden_rows_that_it_takes_in(tmp_path):
    workbook = workbook_of(Income=[*INCOME, ["Total", 609, 568]])
    workbook.active.row_dimensions[4].hidden = True
    (table,) = parse_workbook(tmp_path, workbook).tables
    assert [cell.row_label for cell in table.cells if cell.marks] == ["Tax", "Tax"]
    assert (table.footing.footed, table.footing.unfooted) == (2, 0)


def test_a_hidden_sheet_lends_nothing_to_the_next(tmp_path):
    draft = [["Fjord Marine ASA"], ["All amounts are in millions of EUR."], *INCOME]
    workbook = workbook_of(Draft=draft, Sheet2=[["", 2024, 2023], ["Sales", 2, 1], ["Fees", 4, 3]])
    workbook["Draft"].sheet_state = "veryHidden"
    document = parse_workbook(tmp_path, workbook)
    sales = cells_of(document)["Sales", "2024"]
    assert (sales.unit, sales.scale, document.tables[-1].title) == (None, 1, "")
    assert (headings_of(document), document.profile.company) == ([], None)
