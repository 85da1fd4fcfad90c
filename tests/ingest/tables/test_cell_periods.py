from datetime import date

import pytest

from tieout.domain.period import FiscalCalendar
from tieout.ingest.tables.cell_periods import PeriodFinder
from tieout.ingest.tables.row_dates import dates_of_rows


def finder_of(header, labels, caption="", title="", year_end=12):
    """The header is typed as "corner|outer / inner|...". Also returns each cell's arguments."""
    headers = [tuple(filter(None, text.split(" / "))) for text in header.split("|")]
    paths = [tuple(label.split(" / ")) for label in labels.split("|")]
    dates, own = dates_of_rows(paths), [path[-1] for path in paths]
    finder = PeriodFinder(headers, dates, caption, FiscalCalendar(year_end), title, own)
    columns = [*enumerate(headers)][1:]
    return finder, [
        (*row, path, at) for row in zip(dates, own, strict=True) for at, path in columns
    ]


def periods(*table, **context):
    finder, cells = finder_of(*table, **context)
    return [finder.period(*cell) for cell in cells]


def names(*table, **context):
    return "|".join(period.name if period else "?" for period in periods(*table, **context))


@pytest.mark.parametrize(
    "header",
    [
        "|Oct 2024|Nov 2024|Dec 2024|Total",
        "|Oct-24|Nov-24|Dec-24|Total",
        "|Oct 24|Nov 24|Dec 24|Total",
        "|2024-10-31|2024-11-30|2024-12-31|Total",
        "|2024-10-01|2024-11-01|2024-12-01|Total",
        "|10/1/2024|11/1/2024|12/1/2024|Total",
        "|01/10/2024|01/11/2024|01/12/2024|Total",
        "|2024 / Oct|2024 / Nov|2024 / Dec|2024 / Total",
        "2024|Okt|Nov|Dez|Summe",
    ],
)
def test_a_month_is_neither_its_quarter_nor_its_year(header):
    assert names(header, "Marketing") == "October 2024|November 2024|December 2024|Q4 FY2024"


@pytest.mark.parametrize(
    "header",
    [
        "|2024-03-31|2024-06-30|2024-09-30|2024-12-31|FY",
        "|Mar-24|Jun-24|Sep-24|Dec-24|Total",
        "|2024-01-01|2024-04-01|2024-07-01|2024-10-01|Full year",
        "|Q1 24|Q2 24|Q3 24|Q4 24|FY",
        "|Q1|Q2|Q3|Q4|2024",
    ],
)
def test_quarters_are_known_from_their_spacing(header):
    assert names(header, "Revenue") == "Q1 FY2024|Q2 FY2024|Q3 FY2024|Q4 FY2024|FY2024"


def test_a_balance_at_a_quarters_end_stays_a_day():
    found = periods("|30.6.24|30.9.24|31.12.24", "Revenue|Total assets")
    assert [(p.name, p.months) for p in found[2::3]] == [("Q4 FY2024", 3), ("FY2024", None)]


def test_months_down_the_rows():
    assert names("Date|Sales", "2024-11-30|2024-12-31") == "November 2024|December 2024"
    assert names("|2024", "November|December") == "November 2024|December 2024"
    assert names("Month|Sales", "Dec 2023|Dec 2024") == "December 2023|December 2024"
    assert names("|Sales", "Dec 2023|Dec 2024") == "FY2023|FY2024"


@pytest.mark.parametrize("context", [{"title": "Budget FY2025"}, {"caption": "At 31 March 2025"}])
def test_a_months_year_is_by_the_fiscal_calendar(context):
    assert names("|Dec|Jan", "Sales", year_end=3, **context) == "December 2024|January 2025"


def test_months_of_a_year_that_the_calendar_does_not_fit_have_no_period():
    assert names("|Dec|Jan", "Sales", title="Budget 2025") == "?|?"


@pytest.mark.parametrize(
    ("header", "last"),
    [
        ("|Quarter ended / 30.9.24|Year-to-date / 30.9.24", "9 months FY2024"),
        ("|Q2 2024|YTD 2024", "6 months FY2024"),
        ("|Jan 2024|Feb 2024|YTD", "2 months FY2024"),
        ("|2023|YTD 2024", "?"),
        ("|2024 / Q1|2024 / Q2|2024 / Total", "6 months FY2024"),
        ("|2024 / Q2|2024 / Q3|2024 / Total", "?"),
        ("|2024 / Q4|2024 / Q3|2024 / Q2|2024 / Q1|2024 / Total", "FY2024"),
        ("|2024 / Week 1|2024 / Week 2", "?"),
        ("|Fiscal 2025 / Q2 (13 weeks) Sep. 28, 2024", "Q3 FY2024"),
    ],
)
def test_a_part_of_a_year_does_not_pass_for_the_year(header, last):
    assert names(header, "Sales").rpartition("|")[2] == last


@pytest.mark.parametrize(
    ("header", "expected"),
    [
        ("|2023|2024|% Change", "FY2023|FY2024|FY2024"),
        ("|2024|Change|2023|Change|2022", "FY2024|FY2024|FY2023|FY2023|FY2022"),
        ("|2024|2023|2022|Change|’23 vs. ’22", "FY2024|FY2023|FY2022|?|FY2023"),
        ("|3Q24|2Q24|3Q23|% change from / 2Q24", "Q3 FY2024|Q2 FY2024|Q3 FY2023|Q3 FY2024"),
        ("|2024|% of sales|2023|% of sales", "FY2024|FY2024|FY2023|FY2023"),
        ("|2024|2023|∆ in %|Veränderung TEUR", "FY2024|FY2023|FY2024|FY2024"),
        ("|Effective interest rate|2023|2024", "FY2024|FY2023|FY2024"),
        ("|2024|2023|Rate", "FY2024|FY2023|?"),
        ("|1.1.24|Additions|30.6.24", "FY2023|6 months FY2024|Q2 FY2024"),
    ],
)
def test_a_column_is_dated_by_those_beside_it(header, expected):
    assert names(header, "Goodwill") == expected


def test_columns_with_one_header_and_two_periods_need_their_place():
    finder, cells = finder_of("|2024|%|2023|%", "Sales")
    assert finder.period(*cells[3][:3]) is None


def test_a_centred_length_holds_for_the_first_date_too():
    header = "|June 30, 2025|Three months ended / March 31, 2025|Three months ended / June 30, 2024"
    assert [period.months for period in periods(header, "Sales")] == [3, 3, 3]


@pytest.mark.parametrize(
    ("header", "labels"),
    [
        ("|Total", "Equity – January 1, 2025|Profit|Equity – June 30, 2025"),
        ("|Shares", "Nonvested on December 31, 2024|Granted|Nonvested on June 30, 2025"),
        ("Six months ended June 30, 2025|Total", "December 31, 2024|Profit|June 30, 2025"),
        ("|Total", "Tier 1 capital as of 31.12.24|Profit|Tier 1 capital as of 30.6.25"),
        ("|2025", "Balance at January 1|Accruals|Balance at June 30"),
        ("|Six months ended June 30, 2025", "Balance at December 31|Profit|Balance at June 30"),
        ("|Six months ended June 30, 2025", "At December 31, 2024|Profit|Cash, end of period"),
    ],
)
def test_a_roll_forward_has_two_days_and_the_span_between(header, labels):
    assert names(header, labels) == "FY2024|6 months FY2025|Q2 FY2025"


@pytest.mark.parametrize("labels", ["At 1 January|At 31 December", "January 1|December 31"])
def test_a_years_first_and_last_day_are_no_months(labels):
    assert names("|2024", labels) == "FY2023|FY2024"


def test_a_part_of_the_closing_balance_is_of_its_day():
    assert names("|Options", "Outstanding at June 30, 2025|Exercisable") == "Q2 FY2025|Q2 FY2025"


def test_a_label_that_ends_in_a_span_dates_an_undated_column():
    labels = (
        "Profit for the six months ended 30 June 2025|Sales, quarter ended June 30, 2025 / Asia"
    )
    assert names("|Total", labels) == "6 months FY2025|Q2 FY2025"
    assert names("|2024", "Dividend for the year ended 31 December 2023") == "FY2024"


def test_a_total_over_days_that_are_no_months_leaves_its_rows_dates():
    header = "|Expiring 15 May 2026|Expiring 9 June 2027|Total"
    assert names(header, "At 31 December 2024").endswith("|FY2024")


def test_dates_of_events_are_no_balances():
    labels = "Notes due on March 1, 2026|Leases|Notes due on June 1, 2026"
    assert names("|Amount", labels) == "?|?|?"


def test_years_of_origination_are_no_periods():
    caption = "Loans at June 30, 2025 by year of origination:"
    assert names("|2024|2021 and prior", "BBB", caption) == "Q2 FY2025|Q2 FY2025"


def test_a_date_decides_over_the_name_of_its_fiscal_year():
    (found,) = periods("FY2020: As of March 31, 2021|Amount", "Loans", year_end=3)
    assert found.end == date(2021, 3, 31)


@pytest.mark.parametrize(
    ("header", "label", "context", "source"),
    [
        ("|2024", "Cash", {}, "column"),
        ("|Cash", "2024", {}, "row"),
        ("|Amount", "Cash", {"caption": "As of December 31, 2024"}, "caption"),
        ("|Amount", "Cash", {"title": "Trial balance as at 31 December 2024"}, "heading"),
        ("|Amount", "Cash", {"title": "Annual report 2024"}, None),
    ],
)
def test_a_period_has_its_source_and_no_year_is_assumed(header, label, context, source):
    finder, (cell,) = finder_of(header, label, **context)
    assert finder.source(*cell) == source
    assert names(header, label, **context) == ("FY2024" if source else "?")
