import pytest

from tests.support.sheets import parse_text


def figures(folder, *lines, name="sheet.csv"):
    cells = (c for table in parse_text(folder / name, "\n".join(lines)).tables for c in table.cells)
    return [(c.row_label, c.period and c.period.name) for c in cells if c.value is not None]


def test_a_rows_period_is_put_together_from_its_columns(tmp_path):
    header = "company,year,quarter,scenario,item,value"
    found = figures(
        tmp_path, header, "Halden,2024,1,Budget,Sales,30", "Halden,2024,2,Budget,Sales,32"
    )
    assert found == [
        ("Halden / 2024 Q1 / Budget / Sales", "Q1 FY2024"),
        ("Halden / 2024 Q2 / Budget / Sales", "Q2 FY2024"),
    ]


@pytest.mark.parametrize(
    ("header", "first", "second", "names"),
    [
        ("quarter,year", "3,2024", "4,2024", ["Q3 FY2024", "Q4 FY2024"]),
        ("year,month", "2024,11", "2024,12", ["November 2024", "December 2024"]),
        ("Year,Quarter,Month", "2024,Q4,Nov", "2024,Q4,Dec", ["November 2024", "December 2024"]),
        ("period", "202411", "202412", ["November 2024", "December 2024"]),
        ("quarter end", "2023-12-31", "2024-12-31", ["Q4 FY2023", "Q4 FY2024"]),
        ("year,period", "2024,1", "2024,2", [None, None]),
        ("year,week", "2024,1", "2024,2", [None, None]),
    ],
)
def test_the_ways_of_dating_a_row(tmp_path, header, first, second, names):
    found = figures(tmp_path, f"{header},item,value", f"{first},Sales,30", f"{second},Sales,32")
    assert [name for _, name in found] == names


def test_a_rows_unit_stands_in_a_column(tmp_path):
    text = "year,metric,unit,value\n2024,Sales,EUR millions,30\n2024,Margin,%,12\n"
    cells = [c for c in parse_text(tmp_path / "a.csv", text).tables[0].cells if c.value]
    assert [(cell.unit, cell.scale) for cell in cells] == [("EUR", 10**6), ("%", 1)]


def test_an_account_number_is_no_figure_and_no_year(tmp_path):
    rows = "4000,Sales,900", "2020,Payables,51"
    labels = ["4000 Sales", "2020 Payables"]
    found = figures(tmp_path, "Account,Name,2024 USD", *rows)
    assert found == [(label, "FY2024") for label in labels]
    found = figures(tmp_path, "Year,Account,Name,Amount", *(f"2024,{row}" for row in rows))
    assert found == [(f"2024 / {label}", "FY2024") for label in labels]
    found = figures(tmp_path, "Account,Balance", "1000,5", "2020,6", "4000,7")
    assert found == [("1000", None), ("2020", None), ("4000", None)]


def test_short_dates_head_columns(tmp_path):
    lines = "| CHF m | 30.9.24 | 31.12.23 |", "|---|---|---|", "| Loans | 8,120 | 7,700 |"
    assert figures(tmp_path, *lines, name="a.md") == [("Loans", "Q3 FY2024"), ("Loans", "FY2023")]


def test_a_further_header_replaces_the_length_above(tmp_path):
    def head(text):
        return f"<tr><td></td><td colspan=2>{text}</td></tr>"

    row = "<tr><td>Sales</td><td>50</td><td>40</td></tr>"
    dates = "<tr><td></td><td>June 30, 2025</td><td>June 30, 2024</td></tr>"
    rows = head("Fiscal Second Quarter Ended"), dates, row, head("Fiscal Six Months Ended"), row
    found = figures(tmp_path, "<table>", *rows, "</table>", name="a.html")
    assert [name for _, name in found[::2]] == ["Q2 FY2025", "6 months FY2025"]
