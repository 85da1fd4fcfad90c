from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tieout.domain.period import FiscalCalendar
from tieout.text.periods import is_period, mentioned_periods, read_parts


@pytest.mark.parametrize(
    ("text", "calendar", "name"),
    [
        ("FY23", FiscalCalendar(), "FY2023"),
        ("2022/23", FiscalCalendar(3), "FY2023"),
        ("Q2 2023", FiscalCalendar(), "Q2 FY2023"),
        ("2023 Second Quarter", FiscalCalendar(), "Q2 FY2023"),
        ("June 30, 2023", FiscalCalendar(), "Q2 FY2023"),
        ("June 30, 2023", FiscalCalendar(6), "FY2023"),
        ("31.12.2023", FiscalCalendar(), "FY2023"),
        ("Year Ended December 2016", FiscalCalendar(), "FY2016"),
        ("Six Months Ended July 29, 2023", FiscalCalendar(1), "6 months FY2024"),
        ("January 1, 2023", FiscalCalendar(), "FY2022"),
        ("52 weeks ended September 1, 2019", FiscalCalendar(8), "FY2019"),
        ("January 28, 2023", FiscalCalendar(1, named_for_start=True), "FY2022"),
    ],
)
def test_a_header_is_placed_in_the_companys_fiscal_year(text, calendar, name):
    assert read_parts(text).period(text, calendar).name == name


@pytest.mark.parametrize(
    "text",
    """June 30, 2023|Jun. 30, 2023|30-Jun-23|30 Jun 23|30JUN2023|30-Jun-2023|30th June 2023
    |2023-06-30|2023-06-30 00:00:00|2023/06/30|2023年6月30日|6/30/2023|06/30/23
    |30/06/2023|30-06-2023
    |30.06.2023|30.6.2023|30.06.23|30.6.23|30. Juni 2023|Stand 30. Juni 2023|au 30 juin 2023
    |30 de junio de 2023|30 giugno 2023|As on 30 June 2023|June 30,2023
    |Jun-30-2023|Jun 30, 23""".split("|"),
)
def test_the_ways_of_writing_a_day(text):
    assert read_parts(text.strip()).end == date(2023, 6, 30)
    assert is_period(text.strip())


@pytest.mark.parametrize(
    ("name", "texts"),
    [
        ("FY2023", "FY2022/23|FY 2022-23|FY22/23|FY2022-2023|Geschäftsjahr 2022/23|GJ 23|CY23"),
        ("FY2023", "2023A|FY23E|2023 (restated)|1.1.-31.12.2023|Jan-Dec 2023|Dez. 2023|2023-12"),
        ("Q2 FY2023", "2Q23|Q2'23|Q2-23|Q2/2023|2023Q2|2023-Q2|Q2FY23|2Q 2023|Quarter 2 2023"),
        ("Q2 FY2023", "2. Quartal 2023|zweites Quartal 2023|2e trimestre 2023|T2 2023|Jun-23"),
        ("Q2 FY2023", "Apr-Jun 2023|4-6/2023|01.04.2023 – 30.06.2023|3 Months Ended Jun. 30, 2023"),
        ("6 months FY2023", "H1 2023|1H23|HY23|1. Halbjahr 2023|Januar bis Juni 2023"),
        ("H2 FY2023", "H2 2023|2H23|Second half 2023|Six months ended December 31, 2023"),
        ("6 months FY2023", "Q2 YTD 2023|YTD Q2 2023|Q2 2023 YTD"),
        ("12 months to Q2 FY2023", "Twelve months ended June 30, 2023|Q2 2023 LTM"),
        ("May 2023", "Month ended May 31, 2023|For the month of May 2023|1 May to 31 May 2023"),
        ("9 months FY2023", "9M 2023|9M23|Q1-Q3 2023|January 1 to September 30, 2023"),
    ],
)
def test_the_ways_of_writing_a_period(name, texts):
    for text in texts.split("|"):
        assert read_parts(text).period(text, FiscalCalendar()).name == name, text
        assert is_period(text), text


@pytest.mark.parametrize(
    ("text", "start", "end"),
    [
        ("1 April 2022 to 31 March 2023", date(2022, 4, 1), date(2023, 3, 31)),
        ("1.10.2022-30.9.2023", date(2022, 10, 1), date(2023, 9, 30)),
        ("1. April bis 30. Juni 2023", date(2023, 4, 1), date(2023, 6, 30)),
        ("April 2, 2023 to May 6, 2023", date(2023, 4, 2), date(2023, 5, 6)),
    ],
)
def test_a_span_of_dates_is_one_period(text, start, end):
    period = read_parts(text).period(text, FiscalCalendar())
    assert (period.start, period.end) == (start, end)


def test_a_day_that_could_be_either_keeps_only_its_year():
    assert read_parts("01/02/2024") == read_parts("2024")


def test_a_start_is_given_only_where_the_header_settles_it():
    def start(text):
        return read_parts(text).period(text, FiscalCalendar()).start

    assert start("Three months ended June 30, 2023") == date(2023, 4, 1)
    assert start("52 weeks ended August 29, 2021") == date(2020, 8, 31)
    assert start("Year ended January 28, 2023") is None


@pytest.mark.parametrize(
    "text",
    ["2023 vs 2022", "Amount", "$2019", "2019-2023", "Dec 31, 2022 to Dec 31, 2023", "2.3.14"],
)
def test_a_header_with_no_single_year_has_no_period(text):
    assert read_parts(text).period(text, FiscalCalendar()) is None


def test_a_later_year_in_a_question_takes_the_earlier_ones_quarter():
    periods = mentioned_periods("from the second quarter of 2022 to 2023")
    assert [(p.years, p.quarter) for p in periods] == [((2022,), 2), ((2023,), 2)]


def test_a_label_that_merely_holds_a_year_is_not_a_period():
    assert is_period("Years ended December 31,")
    assert not is_period("Notes due 2025")


@given(
    st.lists(st.sampled_from(["February", "30,", "99", "2023", "Q4", "FY", "13/13/2020", "ended"]))
)
def test_a_period_is_always_a_real_one(pieces):
    period = read_parts(" ".join(pieces)).period("", FiscalCalendar(9))
    assert period is None or (period.quarter in (None, 1, 2, 3, 4) and period.fiscal_year > 1990)
