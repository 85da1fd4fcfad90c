"""Which periods can go into a series, and how far a report reaches."""

import re
from calendar import monthrange
from collections.abc import Sequence
from datetime import date, timedelta
from typing import NamedTuple

from tieout.domain.content import StoredTable
from tieout.domain.document import Profile
from tieout.domain.metric import Frequency
from tieout.domain.period import FiscalCalendar, Period
from tieout.ingest.enrich.metrics.wording import FORWARD_LOOKING
from tieout.text.period_pieces import SECOND_HALF

_TRAILING = re.compile(r"\b(?:[LT]TM|trailing)\b", re.I)
_YEAR_TO_DATE = re.compile(r"\b(?:YTD|year[- ]to[- ]date)\b", re.I)
_PART_YEARS: dict[int, Frequency] = {6: "6 months", 9: "9 months"}
# A year of 52 or 53 weeks ends within this of the month's end that stands for it.
_SLACK = timedelta(days=25)


class Slot(NamedTuple):
    """A period, however it is printed. A balance has the slot of the period that it closes."""

    frequency: Frequency
    year: int
    quarter: int | None = None


def slot_of(period: Period, calendar: FiscalCalendar) -> Slot | None:
    """None for a period that no series has, such as a month or a second half."""
    year, months = period.fiscal_year, period.months
    if period.quarter:
        is_trailing = months == 12 or _TRAILING.search(period.label)
        if is_trailing or months in (None, 3):
            return Slot("trailing 12 months" if is_trailing else "quarter", year, period.quarter)
        return None
    if months in _PART_YEARS:
        starts_year = period.end is None or calendar.place(period.end)[1] == months // 3
        is_first = starts_year and not SECOND_HALF.search(period.label)
        return Slot(_PART_YEARS[months], year) if is_first else None
    if months is None and (_TRAILING.search(period.label) or _YEAR_TO_DATE.search(period.label)):
        return None
    return Slot("year", year) if months in (None, 12) else None


def last_day(period: Period, calendar: FiscalCalendar) -> date:
    """As printed, else by the company's calendar."""
    if period.end:
        return period.end
    months_early = 12 - (3 * period.quarter if period.quarter else period.months or 12)
    ending_year = period.fiscal_year + calendar.named_for_start
    year, month = divmod(12 * ending_year + calendar.end_month - 1 - months_early, 12)
    return date(year, month + 1, monthrange(year, month + 1)[1])


def is_to_come(period: Period, calendar: FiscalCalendar, until: date) -> bool:
    return last_day(period, calendar) > (until if period.end else until + _SLACK) + timedelta(7)


def reported_until(
    profile: Profile, statements: Sequence[StoredTable], tables: Sequence[StoredTable]
) -> date:
    """The end of its statements' last period, else of its own, else of any table's.

    The statements come first since a release may give only the day that it was published.
    """

    def periods(among: Sequence[StoredTable]) -> set[Period]:
        cells = (cell for table in among for cell in table.cells if cell.value is not None)
        return {c.period for c in cells if c.period and not FORWARD_LOOKING.search(c.column_label)}

    stated = periods(statements)
    exact = {period for period in stated if period.end or period.months}
    known = exact or ({profile.period} if profile.period else stated or periods(tables))
    return max((last_day(period, profile.calendar) for period in known), default=date.min)
