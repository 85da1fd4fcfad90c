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


def test_a_start_is_given_only_where_the_header_settles_it():
    def start(text):
        return read_parts(text).period(text, FiscalCalendar()).start

    assert start("Three months ended June 30, 2023") == date(2023, 4, 1)
    assert start("52 weeks ended August 29, 2021") == date(2020, 8, 31)
    assert start("Year ended January 28, 2023") is None


@pytest.mark.parametrize("text", ["2023 vs 2022", "Amount", "$2019", "2019-2023"])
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
