from datetime import date
from decimal import Decimal

import pytest

from tieout.domain.document import Paragraph
from tieout.domain.fact import Fact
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
    ("text", "fact", "expected"),
    [
        ("(12)", Fact("Cost", Decimal(12), 6, "EUR"), (-12, "EUR", MILLION)),
        ("16.5", Fact("Rate", Decimal("16.5"), -2, "pure"), (Decimal("16.5"), "%", 1)),
        ("1.50", Fact("EPS", Decimal("1.5"), 0, "USD/shares"), (Decimal("1.5"), "USD", 1)),
        ("31.2", Fact("EPS", Decimal("31.2"), -2, "GBP/shares"), (Decimal("31.2"), "pence", 1)),
        ("900", Fact("Shares", Decimal(900), 0, "shares"), (900, "shares", 1)),
        ("3", Fact("Segments", Decimal(3), 0, "segment"), (3, None, 1)),
        ("—", Fact("Debt", Decimal(0), 6, "USD"), (0, "USD", MILLION)),
        ("—", Fact("Debt", None, 6, "USD"), (None, None, 1)),
        ("1.234", Fact("Sales", Decimal(1234), 3, "EUR"), (1234, "EUR", 1000)),
    ],
)
def test_a_tag_settles_unit_and_scale_and_the_sign_stays_as_printed(text, fact, expected):
    cell = lone(GridCell(1, text, fact=fact))
    assert (cell.value, cell.unit, cell.scale) == expected


def test_a_tag_settles_the_period():
    fact = Fact("Sales", Decimal(5), 0, "USD", date(2023, 4, 2), date(2023, 7, 1))
    period = lone(GridCell(1, "5", fact=fact)).period
    assert (period.name, period.start, period.end) == ("Q2 FY2023", fact.start, fact.end)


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
