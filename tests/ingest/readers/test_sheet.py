"""How a sheet is cut into tables, shown on CSV."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.support.sheets import cells_of, headings_of, paragraphs_of, parse_text, values_of
from tieout.ingest.readers.sheet import sheet_blocks
from tieout.ingest.tables.entries import Entry
from tieout.ingest.tables.grid import Grid


@pytest.fixture
def sheet(tmp_path):
    return lambda *lines: parse_text(tmp_path / "sheet.csv", "\n".join(lines))


def test_blank_rows_and_columns_do_not_split_a_statement(sheet):
    document = sheet(
        ",,Three months ended,,,,Six months ended",
        ",,2023,,2022,,2023,,2022",
        "",
        "Revenue",
        ",Product,10,,9,,20,,18",
        "",
        "",
        "Rating,,AA,,A,,AA,,A",
        "Staff,,31,,32,,33,,34",
    )
    values = values_of(document)
    assert len(document.tables) == 1
    assert values["Revenue / Product", "Six months ended / 2022"] == "18"
    assert values["Staff", "Three months ended / 2022"] == "32"


def test_a_row_of_figures_that_look_like_years_is_no_header(sheet):
    values = values_of(sheet("Item,2023", "Revenue,3000", "", "Profit,2010", "Tax,500"))
    assert (values["Profit", "2023"], values["Tax", "2023"]) == ("2010", "500")


@pytest.mark.parametrize("gap", [[], [""]])
def test_stacked_tables_keep_their_own_titles_headers_and_units(sheet, gap):
    document = sheet(
        *["Income", "(USD millions)", "Item,2023,2022", "Revenue,10,9", *gap],
        *["Segments", "(EUR thousands)", "Segment,Sales,Profit", "North,4,1", *gap],
        "Source: management accounts.",
    )
    cells = cells_of(document)
    assert headings_of(document) == ["Income", "Segments"]
    assert (cells["Revenue", "2022"].unit, cells["Revenue", "2022"].scale) == ("USD", 10**6)
    assert (cells["North", "Profit"].unit, cells["North", "Profit"].scale) == ("EUR", 1000)
    assert paragraphs_of(document)[-1] == "Source: management accounts."


def test_a_box_under_a_statement_does_not_take_its_dates(sheet):
    document = sheet("Item,2023,2022", "Revenue,10,9", "", "Inputs", "Tax,21%", "WACC,8.5%")
    assert values_of(document)["WACC", ""] == "8.5"


def test_a_narrower_table_has_its_own_header(sheet):
    document = sheet("Item,2023,2022", "Revenue,10,9", "", "Region,Stores", "North,4", "South,6")
    assert values_of(document)["South", "Stores"] == "6"


def test_tables_side_by_side_share_the_sheets_units(sheet):
    document = sheet(
        "(EUR thousands)",
        "",
        "Income,,,,Balance sheet",
        ",2023,2022,,,Opening,Closing",
        "Revenue,12,11,,Cash,3,2",
        "Costs,7,6,,Debt,1,0",
        ",,,,Equity,9,8",
    )
    cell = cells_of(document)["Debt", "Closing"]
    assert [table.title for table in document.tables] == ["Income", "Balance sheet"]
    assert (cell.value, cell.unit, cell.scale, cell.address) == (0, "EUR", 1000, "G6")


def test_tables_that_touch_are_told_by_their_headers(sheet):
    values = values_of(sheet("Assets,2023,Claims,2023", "Cash,10,Loans,4", "Stock,5,Equity,11"))
    assert (values["Stock", "2023"], values["Equity", "2023"]) == ("5", "11")


def test_tables_may_stand_side_by_side_under_a_wide_one(sheet):
    values = values_of(
        sheet(
            *[",FY21,FY22,FY23,FY24", "Revenue,1,2,3,4", ""],
            *["Region,Sales,,Year,Due", "North,12,,2025,100", "South,14,,2026,150"],
        )
    )
    assert values["Revenue", "FY24"] == "4"
    assert (values["South", "Sales"], values["2026", "Due"]) == ("14", "150")


def test_a_column_of_text_among_figures_starts_no_table(sheet):
    document = sheet("Bond,,Amount,,Rank,,Rate", "Alpha,,500,,Senior,,4%", "Beta,,300,,Junior,,6%")
    assert values_of(document)["Beta", "Rate"] == "6"


@pytest.mark.parametrize("gap", [[], [""]])
def test_an_exports_particulars_are_not_its_header(sheet, gap):
    document = sheet("Ledger,Main", "Units,USD thousands", *gap, "Item,2023,2022", "Revenue,10,9")
    cell = cells_of(document)["Revenue", "2022"]
    assert (cell.value, cell.unit, cell.scale) == (9, "USD", 1000)
    assert paragraphs_of(document) == ["Ledger: Main", "Units: USD thousands"]


def test_a_header_of_one_cell_stands_above_the_first_group(sheet):
    document = sheet("Profit and Loss", "", ",Total", "Income", "   Sales,120", "Net income,90")
    assert values_of(document) == {
        ("Income / Sales", "Total"): "120",
        ("Net income", "Total"): "90",
    }


def test_centred_titles_are_no_header(sheet):
    document = sheet(",Halden", ",Income", ",(in thousands)", ",2023,2022", "Revenue,12,11")
    assert headings_of(document) == ["Halden", "Income"]
    assert cells_of(document)["Revenue", "2022"].scale == 1000


def test_a_side_table_may_start_further_down(sheet):
    document = sheet(
        ",2023,2022", "North,1,2,,Site,Staff", "South,3,4,,Leeds,7", "East,5,6,,Hull,9"
    )
    assert values_of(document)["Hull", "Staff"] == "9"


def test_names_may_stand_over_one_row_of_figures(sheet):
    values = values_of(sheet("Revenue,,Profit", "1200,,300"))
    assert values == {("Revenue", ""): "1200", ("Profit", ""): "300"}


def test_labels_may_come_last(sheet):
    values = values_of(sheet("2022,2023,Item", "9,10,Revenue", "4,5,Costs"))
    assert (values["Revenue", "2022"], values["Costs", "2023"]) == ("9", "5")


def test_a_ledgers_rows_are_named_and_dated(sheet):
    document = sheet(
        "Date,Account,Amount",
        "2024-01-31,Total,700",
        "2024-01-31,Fees,",
        "2024-01-31,Rent,200",
        "2024-02-29,Rent,0",
        "Total,,900",
    )
    cells = cells_of(document)
    assert cells["2024-01-31 / Rent", "Amount"].period.end == date(2024, 1, 31)
    assert cells["2024-02-29 / Rent", "Amount"].value == 0
    assert cells["Total", "Amount"].period is None


def test_the_pieces_of_a_period_make_one_label(sheet):
    document = sheet(
        "company,fiscal_year,quarter,revenue", "Halden,2023,Q1,1100", "Halden,2023,Q2,2010"
    )
    cell = cells_of(document)["Halden / 2023 Q2", "revenue"]
    assert (cell.value, cell.period.fiscal_year, cell.period.quarter) == (2010, 2023, 2)


def test_columns_that_only_describe_a_row_stay_cells(sheet):
    cells = cells_of(
        sheet("Name,Sector,Weight,Maturity", "Halden,Tech,4%,2027", "Mar,Food,3%,2029")
    )
    assert cells["Halden", "Sector"].text == "Tech"
    assert cells["Halden", "Weight"].period is None


TEXTS = ["", "", "", "figure", "figure", "Sales", "Total", "Rent:", "2023", "FY22", "(in millions)"]


@given(st.lists(st.lists(st.sampled_from(TEXTS), max_size=7), max_size=9))
def test_every_figure_is_kept_once_whatever_the_layout(rows):
    entries = [
        Entry(row, column, f"7{row}{column}.5" if text == "figure" else text)
        for row, texts in enumerate(rows)
        for column, text in enumerate(texts)
        if text
    ]
    kept = []
    for block in sheet_blocks(1, entries):
        if isinstance(block, Grid):
            kept += [label for path in block.headers for label in path]
            kept += [row.label for row in block.rows]
            cells = [cell.text for row in block.rows for cell in row.cells if "." in cell.text]
            assert len(cells) == len(set(cells))
            kept += cells
        else:
            kept.append(block.text)
    assert all(entry.text in " ".join(kept) for entry in entries if "." in entry.text)
