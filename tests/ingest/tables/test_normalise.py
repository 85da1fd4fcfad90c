from datetime import date
from decimal import Decimal

import pytest

from tieout.domain.document import Paragraph
from tieout.domain.tag import Tag
from tieout.ingest.assemble import assemble
from tieout.ingest.readers import Reading
from tieout.ingest.tables.grid import Grid, GridCell, GridRow
from tieout.ingest.tables.row_paths import bare_label
from tieout.text.numbers import Figure

MILLION = 10**6


def cells(above, *lines):
    """The cells of a table typed as "label|cell|cell", under its header and a line of text."""
    header, *body = (line.split("|") for line in lines)
    rows = tuple(
        GridRow(
            label.strip(),
            tuple(GridCell(column, text) for column, text in enumerate(texts, 1) if text),
            len(label) - len(label.lstrip()),
        )
        for label, *texts in body
    )
    return read(above, Grid(1, tuple(tuple(filter(None, h.split(" / "))) for h in header), rows))


def read(above, grid):
    blocks = [Paragraph(1, above), grid] if above else [grid]
    return list(assemble("report", Reading(1, blocks)).tables[0].cells)


def measures(above, *lines):
    return [(cell.unit, cell.scale) for cell in cells(above, *lines)]


def lone(cell, header="2023"):
    grid = Grid(1, ((), (header,)), (GridRow("Item", (cell,)),))
    return read("(Dollars in thousands)", grid)[0]


@pytest.mark.parametrize(
    ("text", "xbrl", "expected"),
    [
        ("(12)", Tag("Cost", Decimal(12), 6, "EUR"), (-12, "EUR", MILLION)),
        ("16.5", Tag("Rate", Decimal("16.5"), -2, "pure"), (Decimal("16.5"), "%", 1)),
        ("1.50", Tag("EPS", Decimal("1.5"), 0, "USD/shares"), (Decimal("1.5"), "USD", 1)),
        ("31.2", Tag("EPS", Decimal("31.2"), -2, "GBP/shares"), (Decimal("31.2"), "pence", 1)),
        ("900", Tag("Shares", Decimal(900), 0, "shares"), (900, "shares", 1)),
        ("3", Tag("Segments", Decimal(3), 0, "segment"), (3, None, 1)),
        ("—", Tag("Debt", Decimal(0), 6, "USD"), (0, "USD", MILLION)),
        ("—", Tag("Debt", None, 6, "USD"), (None, None, 1)),
        ("1.234", Tag("Sales", Decimal(1234), 3, "EUR"), (1234, "EUR", 1000)),
    ],
)
def test_a_tag_settles_unit_and_scale_and_the_sign_stays_as_printed(text, xbrl, expected):
    cell = lone(GridCell(1, text, xbrl=xbrl))
    assert (cell.value, cell.unit, cell.scale) == expected


def test_a_tag_settles_the_period():
    xbrl = Tag("Sales", Decimal(5), 0, "USD", date(2023, 4, 2), date(2023, 7, 1))
    period = lone(GridCell(1, "5", xbrl=xbrl)).period
    assert (period.name, period.start, period.end) == ("Q2 FY2023", xbrl.start, xbrl.end)


def test_a_stored_figure_with_its_own_scale_is_not_scaled_again():
    assert lone(GridCell(1, "1,234", stored=Figure(Decimal(1234000), None, 1))).scale == 1
    assert lone(GridCell(1, "1,234", stored=Figure(Decimal(1234)))).scale == 1000


@pytest.mark.parametrize(
    ("label", "text", "expected"),
    [
        ("Umsatz", "41.420,5", ("EUR", MILLION)),
        ("in % vom Umsatz", "9,8", ("%", 1)),
        ("Eigenkapitalquote", "37,4", ("%", 1)),
        ("Ergebnis je Aktie in €", "5,78", ("EUR", 1)),
        ("Anzahl der Werke", "12", (None, 1)),
        ("Mitarbeiter", "950", (None, 1)),
        ("Spenden in TEUR", "12,5", ("EUR", 1000)),
        ("Earnings per share (p)", "12", ("pence", 1)),
        ("Number of customers (thousands)", "12", (None, 1000)),
        ("Weighted average shares (in thousands)", "12", ("shares", 1000)),
        ("Net debt to EBITDA (x)", "2", (None, 1)),
    ],
)
@pytest.mark.parametrize("header", ["Mio €|2023", "|2023 / Mio. €"])
def test_a_row_is_an_exception_to_the_tables_units(header, label, text, expected):
    assert measures("", header, f"{label}|{text}") == [expected]


def test_a_column_of_changes_is_in_percent_whatever_its_rows_are():
    found = measures("(In millions)", "|2023|% change", "Sales|$50|4", "Earnings per share|1.5|7")
    assert found == [("USD", MILLION), ("%", 1), ("USD", 1), ("%", 1)]


def test_a_scale_for_shares_alone_leaves_money_unscaled():
    found = measures("(Shares in thousands)", "|Options|Value", "Granted|120|$900")
    assert found == [("shares", 1000), ("USD", 1)]


def test_a_note_reference_is_no_amount():
    note, amount = cells("Year ended 31 March 2023", "£m|Note|Group", "Revenue|(6)|120")
    assert (note.text, note.value, note.scale, note.period) == ("(6)", None, 1, None)
    assert (amount.scale, amount.period.fiscal_year) == (MILLION, 2023)


def test_notes_that_are_debt_are_amounts():
    assert measures("", "$m|Notes|Loans", "Due in a year|1,200|30") == [("USD", MILLION)] * 2


def test_a_year_in_a_cell_is_no_amount():
    year, amount = cells("As of December 31, 2023", "$m|Maturity|Amount", "Bond|2030|2025")
    assert (year.value, year.unit, year.scale, year.period) == (2030, None, 1, None)
    assert amount.scale == MILLION


def test_a_column_may_give_each_rows_unit():
    found = measures("", "||2023", "Umsatz|TEUR|46,5", "Leerstand|%|2", "Wohnungen|Anzahl|128")
    assert found[1::2] == [("EUR", 1000), ("%", 1), (None, 1)]


def test_a_column_may_give_each_rows_period():
    found = cells("", "Item|Fiscal year|Amount", "Sales|2022|10", "Sales|2023|12")
    assert [cell.period.fiscal_year for cell in found[1::2]] == [2022, 2023]


def test_a_german_total_closes_its_group():
    found = cells("", "|2023", "Vorräte", "Waren|5", "Summe Vorräte|5", "Kasse|2")
    assert [cell.row_label for cell in found][1:] == ["Vorräte / Summe Vorräte", "Kasse"]


@pytest.mark.parametrize(
    ("label", "bare"),
    [
        ("Umsatz1)", "Umsatz"),
        ("Sales (a)(b):", "Sales"),
        ("Sales . . . . .", "Sales"),
        ("Debt (Note 1)", "Debt (Note 1)"),
        ("401(k)", "401(k)"),
        ("(1)", "(1)"),
    ],
)
def test_a_label_loses_its_footnote_marks_only(label, bare):
    assert bare_label(label) == bare


def periods(above, *lines):
    return [cell.period and cell.period.name for cell in cells(above, *lines)]


@pytest.mark.parametrize(
    ("label", "text", "expected"),
    [
        ("Dividends ($1.20 per share)", "(96)", ("USD", MILLION)),
        ("Restructuring", "0.13", ("USD", 1)),
        ("Production (thousand tonnes)", "410", (None, 1000)),
        ("Revenue per employee", "310", ("USD", 1)),
        ("Fee (in dollars)", "40", ("USD", 1)),
        ("Bonds (EUR)", "500", ("USD", MILLION)),
        ("cost_eur_k", "500", ("EUR", 1000)),
    ],
)
def test_a_row_among_millions(label, text, expected):
    rows = "Sales|$1,200", "Earnings per share|1.50", f"{label}|{text}"
    assert measures("(In millions)", "|2023", *rows)[-1] == expected


def test_a_unit_note_over_one_column_is_meant_for_all():
    assert measures("", "|2023|2022 / (In thousands)", "Sales|$9|8") == [("USD", 1000)] * 2


def test_a_column_of_options_beside_money_counts_shares():
    found = measures("(In thousands)", "|Options|Value", "Vested|835|$900")
    assert found == [("shares", 1000), ("USD", 1000)]


def test_a_caption_may_say_what_all_the_figures_are():
    assert measures("Costs as a percentage of sales were as follows:", "|2023", "Rent|12") == [
        ("%", 1)
    ]
    assert measures("(Square feet in millions)", "|2023", "Owned|12") == [(None, MILLION)]


def test_a_rate_on_top_does_not_make_percentages_of_amounts():
    found = measures("", "$'000|Current", "Expected loss rate|0.5%", "Receivables|762")
    assert found == [("%", 1), ("USD", 1000)]


def test_movements_are_of_the_period_between_two_balances():
    rows = "At 1 January 2022|5", "Profit|2", "At 31 December 2022|7", "Profit|1"
    found = cells("", "|Total", *rows, "Balance at June 30, 2023|8")
    assert [(cell.period.start, cell.period.end) for cell in found[1::2]] == [
        (date(2022, 1, 1), date(2022, 12, 31)),
        (date(2023, 1, 1), date(2023, 6, 30)),
    ]


def test_a_day_without_a_year_falls_within_its_columns_year():
    found = cells("", "|Year ended 31 March 2023", "At 1 April|5", "At 31 March|7")
    assert [cell.period.end for cell in found] == [date(2022, 4, 1), date(2023, 3, 31)]


def test_a_quarter_under_a_year_is_that_quarter():
    found = periods("", "|Year Ended June 30, 2023", "First Quarter|5", "Total|20")
    assert found == ["Q1 FY2023", "FY2023"]


def test_a_date_heads_every_group_down_to_the_next_date():
    rows = "December 31, 2023", "Debt", "Bonds|5", "Equity", "Funds|2"
    found = cells("", "|Fair value", *rows, "December 31, 2022", "Debt", "Bonds|4")
    assert [cell.row_label for cell in found][1:] == [
        "December 31, 2023 / Equity / Funds",
        "December 31, 2022 / Debt / Bonds",
    ]


def test_a_date_that_runs_into_its_first_group_heads_the_later_groups_too():
    rows = "Three Months Ended June 30, 2025 Revenues", "Sales|5", "Costs", "Wages|2"
    wages = cells("", "|Upstream", *rows)[1]
    assert wages.row_path == ("Three Months Ended June 30, 2025", "Costs", "Wages")
    assert wages.period.name == "Q2 FY2025"


def test_the_day_that_a_fund_began_is_not_its_period():
    assert periods("", "Fund (Inception 2001-05-24)|1 year", "Return|4%") == [None]


@pytest.mark.parametrize(
    ("label", "header", "name"),
    [("Beginning balance", "2023", "FY2023"), ("2025", "Due", "FY2025")],
)
def test_a_tag_does_not_pass_an_opening_balance_or_a_maturity_off_as_last_years(
    label, header, name
):
    cell = GridCell(1, "5", xbrl=Tag("Debt", Decimal(5), 0, "USD", None, date(2022, 12, 31)))
    grid = Grid(1, ((), (header,)), (GridRow(label, (cell,)),))
    assert read("", grid)[0].period.name == name


def test_an_export_that_drops_trailing_zeros_keeps_its_scale():
    found = measures("", "EUR m|2023|2022", "Sales|1200|1100.5", "Fees|35.25|31")
    assert found == [("EUR", MILLION)] * 4


def tables(*blocks):
    """Each block is a line of text, or a header for a table of one figure."""
    row = GridRow("Fees", (GridCell(1, "40"),))
    raw = [Paragraph(1, b) if isinstance(b, str) else Grid(1, b, (row,)) for b in blocks]
    return assemble("report", Reading(1, raw)).tables


PLAIN = ((), ("2023",))
RULE = "All amounts in this report are stated in millions of euros."


@pytest.mark.parametrize(
    ("blocks", "expected"),
    [
        ((RULE, PLAIN), ("EUR", MILLION)),
        ((RULE, (("in €",), ("2023",))), ("EUR", 1)),
        ((RULE, "(in €)", PLAIN), ("EUR", 1)),
        (("Currency: CHF", "Units: thousands", PLAIN), ("CHF", 1000)),
        (
            ("The following tables show our fees by kind (in thousands):", PLAIN, "Audit", PLAIN),
            (None, 1000),
        ),
    ],
)
def test_what_the_lines_above_say_of_the_last_table(blocks, expected):
    [cell] = tables(*blocks)[-1].cells
    assert (cell.unit, cell.scale) == expected


def test_a_footnote_is_not_the_next_tables_title():
    assert tables(PLAIN, "(1) Restated.", "Audit", PLAIN)[-1].title == "Audit"


def test_whole_pounds_beside_thousands():
    found = measures("(In thousands)", "|Cost / £000|Price / £", "Plan|12|4")
    assert found == [("GBP", 1000), ("GBP", 1)]


def test_staff_are_counted_unless_they_are_a_cost():
    rows = "Staff|310", "Payments to employees|12", "Costs", " Staff|40"
    assert measures("", "SEK m|2023", *rows) == [(None, 1), ("SEK", MILLION), ("SEK", MILLION)]


def test_early_january_ends_a_53_week_year_but_not_in_a_ledger():
    assert periods("", "|Cash", "January 3, 2021|5", "January 2, 2022|6") == ["FY2020", "FY2021"]
    assert periods("", "|Cash", "2023-01-01|5", "2023-01-18|6") == ["Q1 FY2023"] * 2


@pytest.mark.parametrize("header", ["2022 Restated* £m", "2022 £m restated", "31.12.2022 Mio. GBP"])
def test_a_unit_within_a_header(header):
    assert measures("", f"|{header}", "Sales|12") == [("GBP", MILLION)]


def test_an_amount_within_a_label_declares_nothing():
    assert measures("", "TEUR|2023", "Anleihe über 500 Mio. €|12") == [("EUR", 1000)]


def test_earnings_per_share_end_with_the_diluted_figure():
    rows = "Earnings per share", "Basic|66", "Diluted|65", "Net debt|12.5", "ROE|8.5", "P/E|9.5"
    found = cells("", "¥ million|2023", *rows)
    assert [(cell.row_label, cell.unit, cell.scale) for cell in found][1:] == [
        ("Earnings per share / Diluted", "JPY", 1),
        ("Net debt", "JPY", MILLION),
        ("ROE", "%", 1),
        ("P/E", None, 1),
    ]


def test_a_column_may_be_dated_by_its_neighbour_or_compare_two_periods():
    assert periods("", "|31.12.2023|Vorjahr T€", "Kasse|5|4") == ["FY2023", "FY2022"]
    assert periods("", "|Q4 2023|Q4 2023 vs Q3 2023", "Sales|5|1") == ["Q4 FY2023"] * 2


@pytest.mark.parametrize(
    ("above", "lines", "last"),
    [
        ("USD in thousands", ["|2023", "Bond|€3.4 bn", "Sales|1,100"], ("USD", 1000)),
        ("", ["|", "NAV|$12.50", "Charge|0.2%", "Beta|1.02"], (None, 1)),
        ("(in $ millions)", ["|2023", "Sales|900", "Return on equity|12"], ("%", 1)),
        ("(in $ millions)", ["|2023", "Sales|900", "Return on plan assets|12"], ("USD", MILLION)),
        ("", ["|", "NAV|$12.50", "CUSIP|922908769"], (None, 1)),
        ("(in $ millions)", ["Operating costs|2023", "Rent|50", "Staff|100"], ("USD", MILLION)),
        ("(in $ millions)", ["Key figures|2023", "Sales|50", "Staff|100"], (None, 1)),
        ("(in $ millions)", ["|Maturities", "Notes|2025 – 2030", "Loan|2039"], (None, 1)),
        (
            "(in $ millions)",
            ["|2023|2022", "Profit|900|800", "Earnings per share|9.68|9.65", "Severance|0.13|0"],
            ("USD", 1),
        ),
    ],
)
def test_a_figure_takes_no_measure_that_is_not_meant_for_it(above, lines, last):
    assert measures(above, *lines)[-1] == last


def test_cr_is_crores_only_among_crores_and_with_no_debit_beside_it():
    (grant,) = cells("(₹ in crore)", "|FY24", "Grant|1.5 Cr")
    assert (grant.value, grant.scale) == (Decimal("1.5"), 10**7)
    assert cells("(₹ in lakhs)", "|FY24", "Grant|1.5 Cr")[0].value is None
    loan, _ = cells("(₹ in lakhs)", "|FY24", "Loan|1.5 Cr", "Cash|2.5 Dr")
    assert (loan.value, loan.scale) == (Decimal("1.5"), 10**5)


@pytest.mark.parametrize(
    "lines",
    [
        ["Investing", "Plant|(90)", "Net cash used in investing|(90)", "Net change in cash|12"],
        ["Reserves", "Profit|9", "Balance, end of year|90", "Total equity|120"],
        ["April 2023", "Bought|1", "May 2023", "Bought|2", "June 2023", "Bought|3", "Total|6"],
    ],
)
def test_a_group_with_no_indent_ends_all_the_same(lines):
    assert len(cells("", "|Amount", *lines)[-1].row_path) == 1


def test_a_row_after_a_closing_balance_is_of_the_period_just_closed():
    rows = ["Beginning balance at Dec. 31, 2022|5", "Ending balance at Mar. 31, 2023|7"]
    rows += ["Dividend per share|0.24", "Beginning balance at Dec. 31, 2023|9"]
    assert cells("", "|Total", *rows)[2].period.end == date(2023, 3, 31)


def test_an_amount_at_a_labels_end_is_no_footnote_mark():
    assert bare_label("Net of tax of $4 and $(9)") == "Net of tax of $4 and $(9)"


def test_german_units_settle_the_decimal_mark_where_figures_do_not():
    assert cells("", "TEUR|2023", "Sachanlagen|1.200")[0].value == 1200
    assert cells("", "EUR|2023", "Sachanlagen|1.200")[0].value is None
