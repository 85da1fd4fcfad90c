import io
import zipfile
from datetime import date
from decimal import Decimal

import pytest
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.styles import Alignment
from openpyxl.utils.datetime import CALENDAR_MAC_1904

from tests.support.parsing import parse_here
from tests.support.sheets import (
    cells_of,
    headings_of,
    paragraphs_of,
    parse_workbook,
    values_of,
    workbook_of,
)
from tieout.ingest import limits
from tieout.ingest.readers import UnreadableError

INCOME = [["", 2023, 2022], ["Revenue", 1200.5, 1100], ["Costs", -700, 0]]
VALUES = {
    ("Revenue", "2023"): "1200.5",
    ("Revenue", "2022"): "1100",
    ("Costs", "2023"): "-700",
    ("Costs", "2022"): "0",
}
SHEET = "xl/worksheets/sheet1.xml"


def parse_edited(folder, workbook, *edits):
    """Each edit is a part's name, a text in it, and what takes its place."""
    workbook.save(saved := io.BytesIO())
    with zipfile.ZipFile(saved) as source, zipfile.ZipFile(folder / "book.xlsx", "w") as copy:
        parts = {name: source.read(name).decode() for name in source.namelist()}
        for name, old, new in edits:
            assert old in parts.setdefault(name, "")
            parts[name] = parts[name].replace(old, new)
        for name, text in parts.items():
            copy.writestr(name, text)
    return parse_here(folder / "book.xlsx")


def test_each_sheet_is_a_page_and_each_cell_has_its_address(tmp_path):
    sheets = {"Income": INCOME, "Blank": [], "Cash flow": [["", 2023], ["Capex", 5]]}
    document = parse_workbook(tmp_path, workbook_of(**sheets))
    cells = cells_of(document)
    assert values_of(document) == {**VALUES, ("Capex", "2023"): "5"}
    assert (document.pages, cells["Capex", "2023"].page) == (3, 3)
    assert cells["Costs", "2022"].address == "Income!C3"
    assert cells["Capex", "2023"].address == "'Cash flow'!B2"


@pytest.mark.parametrize(
    ("name", "headings"),
    [
        ("Sheet1", ["Income statement"]),
        ("Income", ["Income statement"]),
        ("Germany", ["Germany", "Income statement"]),
    ],
)
def test_a_sheets_name_heads_it_if_it_adds_to_the_title(tmp_path, name, headings):
    workbook = workbook_of(**{name: [["Income statement"], [], *INCOME]})
    assert headings_of(parse_workbook(tmp_path, workbook)) == headings


@pytest.mark.parametrize("is_merged", [True, False])
def test_a_header_spans_the_columns_that_it_is_merged_or_centred_over(tmp_path, is_merged):
    rows = [["", "Group", "", "", "Parent"], ["", 2023, 2022, 2021, 2023], ["Revenue", 4, 3, 2, 1]]
    workbook = workbook_of(Income=rows)
    if is_merged:
        workbook.active.merge_cells("B1:D1")
    else:
        for place in ("B1", "C1", "D1"):
            workbook.active[place].alignment = Alignment(horizontal="centerContinuous")
    values = values_of(parse_workbook(tmp_path, workbook))
    assert (values["Revenue", "Group / 2021"], values["Revenue", "Parent / 2023"]) == ("2", "1")


def test_an_indent_ends_a_group(tmp_path):
    rows = [["", 2023, 2022], ["Assets"], ["Cash", 5, 4], ["Equity", 7, 6]]
    workbook = workbook_of(Balance=rows)
    workbook.active["A3"].alignment = Alignment(indent=1)
    labels = [row for row, _ in values_of(parse_workbook(tmp_path, workbook))]
    assert labels == ["Assets / Cash"] * 2 + ["Equity"] * 2


@pytest.mark.parametrize("epoch", [None, CALENDAR_MAC_1904])
def test_dates_and_named_years_date_their_columns(tmp_path, epoch):
    workbook = workbook_of(Income=[["", date(2024, 3, 31), 2023, 2], ["Revenue", 12, 11, 3]])
    workbook.epoch = epoch or workbook.epoch
    workbook.active["C1"].number_format = '"FY"0'
    workbook.active["D1"].number_format = '"Q"0'
    cells = cells_of(parse_workbook(tmp_path, workbook))
    assert cells["Revenue", "Q2"].value == 3
    assert cells["Revenue", "2024-03-31"].period.end == date(2024, 3, 31)
    assert cells["Revenue", "FY2023"].period.fiscal_year == 2023


@pytest.mark.parametrize(
    ("note", "scale"), [("Sales", 1000), ("(in thousands)", 1000), ("(in millions)", 10**6)]
)
def test_a_formats_scale_is_counted_once(tmp_path, note, scale):
    workbook = workbook_of(Income=[[note], ["", 2023], ["Revenue", 1234567]])
    workbook.active["B3"].number_format = "#,##0,"
    cell = cells_of(parse_workbook(tmp_path, workbook))["Revenue", "2023"]
    assert (cell.text, cell.value, cell.scale) == ("1,235", Decimal("1234.567"), scale)


def test_text_is_read_as_printed_and_a_raised_mark_is_no_digit(tmp_path):
    marked = CellRichText("950", TextBlock(InlineFont(vertAlign="superscript"), "2"))
    workbook = workbook_of(Income=[*INCOME, ["Tax", "(1,200)", marked]])
    values = values_of(parse_workbook(tmp_path, workbook))
    assert (values["Tax", "2023"], values["Tax", "2022"]) == ("-1200", "950")


def test_a_formula_gives_its_saved_value_or_a_warning(tmp_path):
    rows = [*INCOME, ["Profit", "=B2+B3", "=C2+C3"], ["Tax", "#REF!", "#N/A"], ["Fees", 1, 2]]
    saved = (SHEET, "<f>B2+B3</f><v></v>", "<f>B2+B3</f><v>500.50000000000006</v>")
    document = parse_edited(tmp_path, workbook_of(Income=rows), saved)
    values = values_of(document)
    assert values["Profit", "2023"] == "500.5"
    assert values["Profit", "2022"] is values["Tax", "2023"] is None
    assert values["Fees", "2022"] == "2"
    assert "no value was saved for the formula in Income!C4" in document.warnings[0]
    assert "Income!B5 (#REF!), Income!C5 (#N/A)" in document.warnings[1]


def test_a_table_of_nothing_but_unsaved_formulas_keeps_its_labels(tmp_path):
    rows = [["", 2023, 2022], ["Revenue", "=1", "=2"], ["Costs", "=3", "=4"]]
    document = parse_workbook(tmp_path, workbook_of(Income=rows))
    assert values_of(document) == dict.fromkeys(VALUES)


def test_zeros_that_stand_in_for_results_are_no_values(tmp_path):
    workbook = workbook_of(Income=[*INCOME, ["Profit", "=B2+B3", "=C2+C3"]])
    document = parse_edited(tmp_path, workbook, (SHEET, "<v></v>", "<v>0</v>"))
    assert values_of(document) == {**VALUES, ("Profit", "2023"): None, ("Profit", "2022"): None}
    assert "Income!B4, Income!C4" in document.warnings[0]


def test_a_text_box_is_read_and_a_link_out_is_not(tmp_path):
    links = (
        '<Relationships><Relationship Id="a" Type="r/drawing" Target="../drawings/a.xml"/>'
        '<Relationship Id="b" Type="r/drawing" Target="b.xml" TargetMode="External"/>'
        "</Relationships>"
    )
    box = "<wsDr><sp><p><r><t>Sales </t></r><r><t>rose.</t></r></p></sp></wsDr>"
    edits = ("xl/worksheets/_rels/sheet1.xml.rels", "", links), ("xl/drawings/a.xml", "", box)
    document = parse_edited(tmp_path, workbook_of(Income=INCOME), *edits)
    assert paragraphs_of(document) == ["Sales rose."]


def test_what_is_hidden_is_read_and_marked(tmp_path):
    workbook = workbook_of(Income=INCOME, Draft=[["", 2024], ["Plan", 9]])
    workbook["Income"].row_dimensions[3].hidden = True
    workbook["Income"].column_dimensions.group("C", "E", hidden=True)
    workbook["Draft"].sheet_state = "veryHidden"
    cells = cells_of(parse_workbook(tmp_path, workbook))
    assert [place for place, cell in cells.items() if not cell.marks] == [("Revenue", "2023")]
    assert cells["Plan", "2024"].marks == cells["Costs", "2022"].marks == ("hidden",)


def test_the_far_corner_of_a_sheet_costs_nothing(tmp_path):
    workbook = workbook_of(Income=[*INCOME, [], ["Unaudited figures, to be checked again."]])
    stray = '<row r="1048576"><c r="XFD1048576" t="str"><v>x</v></c></row></sheetData>'
    merge = '<mergeCells><mergeCell ref="A5:XFD1048575"/></mergeCells>'
    document = parse_edited(tmp_path, workbook, (SHEET, "</sheetData>", stray + merge))
    assert values_of(document) == VALUES
    assert paragraphs_of(document)[-1] == "x"


def test_an_external_entity_is_refused_unread(tmp_path):
    (tmp_path / "private.txt").write_text("private")
    entity = f'<!DOCTYPE w [<!ENTITY x SYSTEM "{(tmp_path / "private.txt").as_uri()}">]>'
    edits = (SHEET, "<worksheet", f"{entity}<worksheet"), (SHEET, "<v>1100</v>", "<v>&x;</v>")
    with pytest.raises(UnreadableError, match="declares XML entities"):
        parse_edited(tmp_path, workbook_of(Income=INCOME), *edits)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("</sheetData>", "", "truncated or damaged"),
        ('<row r="3"', '<row r="third"', 'sheet "Income" is damaged near row 2'),
    ],
)
def test_a_damaged_sheet_is_named(tmp_path, old, new, cause):
    with pytest.raises(UnreadableError, match=cause):
        parse_edited(tmp_path, workbook_of(Income=INCOME), (SHEET, old, new))


@pytest.mark.parametrize(
    ("kind", "value", "text"),
    [
        ("d", "17:30:00", "17:30:00"),
        ("d", "PT36H", "36:00:00"),
        ("d", "2024-03-31T00:00:00Z", "2024-03-31"),
        ("d", "soon", "#DAMAGED"),
        ("n", "many", "#DAMAGED"),
        ("n", "NaN", "#DAMAGED"),
        ("n", "1e999999", "#DAMAGED"),
        ("s", "99999", "#DAMAGED"),
    ],
)
def test_one_odd_cell_loses_nothing_else(tmp_path, kind, value, text):
    edit = (SHEET, 't="n"><v>1100</v>', f't="{kind}"><v>{value}</v>')
    document = parse_edited(tmp_path, workbook_of(Income=INCOME), edit)
    assert values_of(document) == {**VALUES, ("Revenue", "2022"): None}
    assert cells_of(document)["Revenue", "2022"].text == text
    assert any("Income!C2" in warning for warning in document.warnings) == (text == "#DAMAGED")


def test_struck_and_hidden_text_boxes_are_not_read_as_shown(tmp_path):
    links = '<r><Relationship Id="a" Type="r/drawing" Target="../drawings/a.xml"/></r>'
    boxes = (
        '<wsDr><sp><p><r><rPr strike="sngStrike"/><t>50</t></r><r><t>75 units</t></r></p></sp>'
        '<sp><nvSpPr><cNvPr hidden="1"/></nvSpPr><p><r><t>Draft</t></r></p></sp></wsDr>'
    )
    edits = ("xl/worksheets/_rels/sheet1.xml.rels", "", links), ("xl/drawings/a.xml", "", boxes)
    blocks = parse_edited(tmp_path, workbook_of(Income=INCOME), *edits).blocks[-2:]
    assert [(b.text, b.marks) for b in blocks] == [("75 units", ()), ("Draft", ("hidden",))]


@pytest.mark.parametrize(
    ("limit", "cause"),
    [("CELLS", "1 cells"), ("PAGES", "2 sheets"), ("COLUMNS", "a row"), ("UNPACKED_BYTES", "MB")],
)
def test_limits_are_stated(tmp_path, monkeypatch, limit, cause):
    monkeypatch.setattr(limits, limit, 1)
    with pytest.raises(UnreadableError, match=cause):
        parse_workbook(tmp_path, workbook_of(Income=INCOME, Copy=INCOME))


def test_files_that_hold_no_workbook_say_what_they_are(tmp_path):
    with pytest.raises(UnreadableError, match="the workbook is empty"):
        parse_workbook(tmp_path, workbook_of(Blank=[]))
    path = tmp_path / "book.xlsx"
    with zipfile.ZipFile(word := io.BytesIO(), "w") as archive:
        archive.writestr("word/document.xml", "<document/>")
    for content, cause in [
        (path.read_bytes()[:900], "truncated"),
        (word.getvalue(), "is a Word document"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "legacy or encrypted"),
        (b"<html><table>", "is an HTML page"),
    ]:
        path.write_bytes(content)
        with pytest.raises(UnreadableError, match=cause):
            parse_here(path)


def test_a_real_investor_workbook(shared_data):
    document = parse_here(shared_data / "documents/xlsx/microsoft-fy24q3.xlsx")
    cells = {cell.address: cell for table in document.tables for cell in table.cells}
    cell = cells["'Income Statements'!H10"]
    assert cell.row_label == "Revenue / Product"
    assert cell.column_label == "Nine Months Ended March 31, / 2023"
    assert (cell.value, cell.unit, cell.scale) == (47846, "USD", 10**6)
    assert cells["'Return of Cash to Shareholders'!C17"].column_label == "Q2-05"
