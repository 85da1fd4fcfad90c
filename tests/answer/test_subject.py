from types import SimpleNamespace

import pytest

from tieout.answer.lines.request import Request
from tieout.answer.lines.subject import is_of_period
from tieout.domain.period import FiscalCalendar
from tieout.text.periods import read_parts


@pytest.mark.parametrize(
    ("printed", "asked", "is_so"),
    [
        ("Month ended December 31, 2024", "December 2024", True),
        ("Month ended December 31, 2024", "December 31, 2024", True),
        ("Month ended December 31, 2024", "November 2024", False),
        ("Month ended December 31, 2024", "Q4 2024", False),
        ("Month ended December 31, 2024", "2024", False),
        ("Month ended December 31, 2024", "year ended December 31, 2024", False),
        ("March 31, 2024", "January 2024", False),
        ("March 31, 2024", "March 2024", True),
        ("H2 2024", "H1 2024", False),
        ("H2 2024", "Q4 2024", False),
        ("Six months ended December 31, 2024", "the second half of 2024", True),
    ],
)
def test_a_cell_is_of_the_period_asked_for(printed, asked, is_so):
    calendar = FiscalCalendar()
    evidence = SimpleNamespace(
        cell=SimpleNamespace(period=read_parts(printed).period(printed, calendar)),
        document=SimpleNamespace(profile=SimpleNamespace(calendar=calendar, period=None)),
        table_columns=2,
    )
    assert is_of_period(read_parts(asked), Request("lookup", "sales", None), evidence) is is_so
