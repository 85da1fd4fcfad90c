from datetime import date

import pytest
from lxml import etree
from openpyxl.styles import Font

from tests.support.parsing import parse_here
from tests.support.sheets import cells_of, headings_of, paragraphs_of, parse_workbook, workbook_of

NOTE = "The Company recognises revenue when a robot is delivered. " * 6
COVER = [
    ["Cover", "Dec. 31, 2023"],
    ["Cover [Abstract]"],
    ["Entity Registrant Name", "Halden Robotics"],
    ["Document Type", "10-K"],
]
SALES = [
    [
        "Sales - By Product (Details) - USD ($) shares in Thousands, $ in Millions",
        "12 Months Ended",
    ],
    ["", "Dec. 31, 2023", "", "Dec. 31, 2022"],
    ["Disaggregation of Revenue [Line Items]"],
    ["Net sales", 90, "[1]", 80],
    ["Units granted (in shares)", 1500, "", 1400],
    ["Arms [Member]"],
    ["Disaggregation of Revenue [Line Items]"],
    ["Total", 60, "", 50],
    ["Net sales", 60, "", 50],
    ["Carts"],
    ["Net sales", 30, "", 30],
    ["Average fair value of options granted | $ / shares", 74.62, "", 70.1],
    ["[1] Includes a contract that ended."],
]
POLICY = [["Revenue (Policies)", "Dec. 31, 2023"], ["Revenue recognition", NOTE]]


@pytest.fixture(scope="module")
def filing(tmp_path_factory):
    workbook = workbook_of(Cover=COVER, Sales=SALES, Policy=POLICY)
    for cells in ("A1:A2", "B1:D1", "B2:C2"):
        workbook["Sales"].merge_cells(cells)
    for place in ("A3", "A7"):
        workbook["Sales"][place].font = Font(bold=True)
    return parse_workbook(tmp_path_factory.mktemp("filing"), workbook)


def test_the_first_cell_gives_title_and_units(filing):
    cells = cells_of(filing)
    sales = cells["Net sales", "12 Months Ended / Dec. 31, 2023"]
    units = cells["Units granted (in shares)", "12 Months Ended / Dec. 31, 2022"]
    assert (sales.value, sales.unit, sales.scale) == (90, "USD", 10**6)
    assert (units.value, units.unit, units.scale) == (1400, "shares", 1000)
    price = next(cell for (label, _), cell in cells.items() if "options" in label)
    assert (price.unit, price.scale) == ("USD", 1)
    assert sales.period.end == date(2023, 12, 31)
    assert "Sales - By Product (Details)" in headings_of(filing)
    assert filing.profile.company == "Halden Robotics"


def test_a_member_heads_all_rows_up_to_the_next(filing):
    labels = [cell.row_label for cell in filing.tables[1].cells if cell.column == 1]
    assert labels[2:5] == ["Arms / Total", "Arms / Net sales", "Carts / Net sales"]


def test_notes_and_footnotes_are_paragraphs(filing):
    assert {NOTE.strip(), "[1] Includes a contract that ended."} <= set(paragraphs_of(filing))
    assert len(filing.tables) == 2


def test_a_real_workbook_agrees_with_the_filings_own_tags(shared_data):
    filing = etree.parse(shared_data / "documents/ixbrl/apple-10q-2025-03-29.htm")
    tagged = {
        round(float(text) * 10 ** int(fact.get("scale", 0)), 5)
        for fact in filing.iter("{*}nonFraction")
        if (text := "".join(fact.itertext()).replace(",", ""))[:1].isdigit()
    }
    document = parse_here(shared_data / "documents/xlsx/apple-10q-2025-03-29.xlsx")
    cells = [c for table in document.tables for c in table.cells if c.value and c.page > 1]
    amounts = [abs(cell.value) * cell.scale for cell in cells if cell.unit in ("USD", "shares")]
    assert len(amounts) > 500
    assert [amount for amount in amounts if round(float(amount), 5) not in tagged] == []
