import pytest
from reportlab.graphics.charts.barcharts import VerticalBarChart
from reportlab.graphics.charts.linecharts import HorizontalLineChart
from reportlab.graphics.shapes import Drawing

from tests.support.parsing import parse_here
from tests.support.reports import Sheet, printed, table, typeset

BOLD = "Helvetica-Bold"
ALL = (0, 0), (-1, -1)
GRID = ("GRID", *ALL, 0.5, "black")
BOLD_HEADER = ("FONTNAME", (0, 0), (-1, 0), BOLD)
FLUSH_RIGHT = ("ALIGN", (1, 0), (-1, -1), "RIGHT")
LOOKS = {
    "grid": [GRID],
    "inner grid": [("INNERGRID", *ALL, 0.5, "black")],
    "rules": [("LINEBELOW", *ALL, 0.5, "black")],
    "header rule": [("LINEBELOW", (0, 0), (-1, 0), 0.5, "black")],
    "shaded": [("ROWBACKGROUNDS", *ALL, ["lightgrey", None])],
    "walls": [("BOX", *ALL, 1, "black"), ("LINEAFTER", *ALL, 0.5, "black")],
    "walls and header rule": [
        ("BOX", *ALL, 1, "black"),
        ("LINEAFTER", *ALL, 0.5, "black"),
        ("LINEBELOW", (0, 0), (-1, 0), 0.5, "black"),
    ],
    "bare": [],
}
RISKS = [
    ["Risk", "Owner", "Response"],
    [
        "Currency",
        "Treasury",
        "Forward contracts cover nine tenths of the Swiss purchases for a year",
    ],
    ["Loss of a key supplier of Nordic pulp", "Operations", "Second source"],
    ["Fire", "Site managers", "Sprinklers in all mills. Cover from Alder Mutual is renewed in May"],
    ["Fraud", "Audit", "Two signatures"],
]
PRODUCTS = [
    ["Product", "Use", "2023", "2022"],
    ["Vellum", "Archival paper for Libraries and Courts, sold in rolls and sheets", "410", "380"],
    ["Kraft", "Sacks", "1,220", "1,305"],
    ["Tissue", "Napkins, Towels and other Hygiene products for hotels", "96", "(4)"],
    ["Board", "Boxes", "77", "70"],
]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "report.pdf"


def only_table(path):
    (found,) = parse_here(path).tables
    return printed(found)


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.parametrize("level", ["TOP", "MIDDLE", "BOTTOM"])
@pytest.mark.parametrize("rows", [RISKS, PRODUCTS], ids=["words", "figures"])
def test_wrapped_cells_stay_whole_however_the_table_is_drawn(path, rows, level, look):
    widths = [100, 80, 130] if rows is RISKS else [70, 130, 60, 60]
    typeset(path, table(rows, widths, BOLD_HEADER, ("VALIGN", *ALL, level), *LOOKS[look]))
    assert only_table(path) == [" | ".join(row) for row in rows]


def test_merged_cells_head_and_label_all_that_they_span(path):
    rows = [
        ["Region", "Basis", "Sales", "", "Staff"],
        ["", "", "2023", "2022", ""],
        ["North", "Gross", "12", "11", "40"],
        ["", "Net", "10", "9", "38"],
    ]
    spans = [
        ((0, 0), (0, 1)),
        ((1, 0), (1, 1)),
        ((2, 0), (3, 0)),
        ((4, 0), (4, 1)),
        ((0, 2), (0, 3)),
    ]
    typeset(path, table(rows, 70, GRID, *(("SPAN", *span) for span in spans)))
    assert only_table(path) == [
        "Region / Basis | Sales / 2023 | Sales / 2022 | Staff",
        "North",
        "Gross | 12 | 11 | 40",
        "Net | 10 | 9 | 38",
    ]


def test_a_title_and_a_note_inside_the_frame_are_prose(path):
    rows = [
        ["Mills by age", ""],
        ["Mill", "Years"],
        ["Ash", "12"],
        ["Elm", "7"],
        ["Source: us", ""],
    ]
    typeset(path, table(rows, 90, GRID, ("SPAN", (0, 0), (1, 0)), ("SPAN", (0, 4), (1, 4))))
    assert [block.text for block in parse_here(path).blocks] == [
        "Mills by age",
        "Mill | Years\nAsh | 12\nElm | 7",
        "Source: us",
    ]


def test_a_grid_inside_a_scaled_form_is_found(path):
    sheet = Sheet(path)
    sheet.canvas.beginForm("risks")
    drawn = table(RISKS, [100, 80, 130], GRID, ("TOPPADDING", *ALL, 0), ("BOTTOMPADDING", *ALL, 0))
    drawn.wrapOn(sheet.canvas, 400, 400)
    drawn.drawOn(sheet.canvas, 10, 10)
    sheet.canvas.endForm()
    sheet.canvas.transform(1.2, 0, 0, 1.2, 60, 300)
    sheet.canvas.doForm("risks")
    assert only_table(sheet.save()) == [" | ".join(row) for row in RISKS]


def test_a_box_of_facts_in_two_pairs_of_columns_is_one_list(path):
    rows = [["Issuer:", "Quill plc", "Coupon:", "4.5%"], ["Listing:", "Dublin", "Rank:", "Senior"]]
    typeset(path, table(rows, 90, GRID))
    assert only_table(path) == [
        "Issuer: | Quill plc",
        "Listing: | Dublin",
        "Coupon: | 4.5%",
        "Rank: | Senior",
    ]


def test_a_box_round_one_years_column_is_no_grid(path):
    rows = [["", "Note", "2023", "2022"], ["Sales", "3", "1 234,56", "1 100,00"]]
    rows += [["Costs", "4, 5", "-700,10", "-640,00"], ["Profit", "", "534,46", "460,00"]]
    boxes = [("GRID", (2, 0), (-1, -1), 0.5, "black"), *LOOKS["shaded"]]
    typeset(path, table(rows, [150, 40, 70, 70], FLUSH_RIGHT, *boxes))
    assert only_table(path) == [" | ".join(row) for row in rows]


def test_numbers_can_head_columns(path):
    rows = [["", "320", "330", "350"], ["Orders", "14", "9", "30"], ["Built", "11", "8", "21"]]
    typeset(path, table(rows, 70, BOLD_HEADER, FLUSH_RIGHT))
    assert only_table(path) == [" | ".join(row) for row in rows]


def test_a_figure_that_touches_the_next_dollar_sign_keeps_its_value(path):
    sheet = Sheet(path)
    sheet.row("", "2023", "2022")
    sheet.line((50, "Hedges"), (340, "$"), (385, "(1.3)$", "right"), (450, "21.2", "right"))
    sheet.row("Swaps", "4.0", "5.0")
    assert only_table(sheet.save())[1] == "Hedges | $(1.3) | $21.2"


@pytest.mark.parametrize("kind", [VerticalBarChart, HorizontalLineChart])
def test_a_chart_is_no_table(path, kind):
    chart = kind()
    chart.width, chart.height, chart.data = 350, 150, [(20, 40, 41, 80, 60), (10, 20, 60, 40, 78)]
    chart.categoryAxis.categoryNames = ["2019", "2020", "2021", "2022", "2023"]
    chart.valueAxis.visibleGrid = chart.categoryAxis.visibleGrid = True
    setattr(chart, "barLabelFormat" if kind is VerticalBarChart else "lineLabelFormat", "%d")
    document = parse_here(typeset(path, Drawing(400, 200, chart)))
    assert not document.tables
    assert "78" in " ".join(block.text for block in document.blocks)


def test_numbered_paragraphs_are_no_table(path):
    rows = [[f"({n})", f"Includes the mill that was sold in 201{n}."] for n in range(1, 5)]
    assert not parse_here(typeset(path, table(rows, [40, 300]))).tables
