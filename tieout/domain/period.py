"""Reporting periods, and the calendar that gives a date its fiscal year."""

from dataclasses import dataclass, field
from datetime import date, timedelta
from typing import Any

_MONTH_NAMES = (
    "January February March April May June July August September October November December"
).split()


@dataclass(frozen=True, slots=True)
class Period:
    """A span or a day. `months` is None for a day, and where the length is not stated.

    `quarter` is also that in which a day falls, or a second half or a trailing year ends. A month
    has none, and has its `end`.
    """

    label: str
    fiscal_year: int
    quarter: int | None = None
    months: int | None = None
    start: date | None = None
    end: date | None = None

    @property
    def is_interim(self) -> bool:
        return self.quarter is not None or self.months not in (None, 12)

    @property
    def name(self) -> str:
        """The same however it is printed: "FY2023", "Q2 FY2023", "9 months FY2023", "May 2023"."""
        year = f"FY{self.fiscal_year}"
        if self.months == 1 and self.end:
            calendar_year, month = closing_month(self.end)
            return f"{_MONTH_NAMES[month - 1]} {calendar_year}"
        if self.quarter is None:
            return f"{self.months} months {year}" if self.is_interim else year
        if self.months == 12:
            return f"12 months to Q{self.quarter} {year}"
        return f"H2 {year}" if self.months == 6 else f"Q{self.quarter} {year}"

    def to_dict(self) -> dict[str, Any]:
        return {
            "label": self.label,
            "start": self.start and self.start.isoformat(),
            "end": self.end and self.end.isoformat(),
            "fiscal_year": self.fiscal_year,
            "quarter": self.quarter,
            "months": self.months,
        }


def closing_month(day: date) -> tuple[int, int]:
    """The year and month that a day closes. A 52-week year can run into the next month."""
    shifted = day - timedelta(days=7)
    return shifted.year, shifted.month


@dataclass(frozen=True, slots=True)
class FiscalCalendar:
    """When a company's year ends, and whether it takes the name of the year it starts in.

    It `is_assumed` where the document does not say, and is then the calendar year.
    """

    end_month: int = 12
    named_for_start: bool = False
    is_assumed: bool = field(default=False, compare=False)

    def place(self, day: date) -> tuple[int, int]:
        """The fiscal year and quarter that a day belongs to."""
        year, month = closing_month(day)
        ending_year = year + (month > self.end_month)
        quarter = (month - self.end_month - 1) % 12 // 3 + 1
        return ending_year - self.named_for_start, quarter

    def last_day(self, period: Period) -> date:
        """Where the period names no day, one near the end of its closing month."""
        if period.end:
            return period.end
        months_to_go = 12 - (3 * period.quarter if period.quarter else period.months or 12)
        ending_year = period.fiscal_year + self.named_for_start
        year, month = divmod(12 * ending_year + self.end_month - 1 - months_to_go, 12)
        return date(year, month + 1, 28)

    def ends_year(self, day: date) -> bool:
        return closing_month(day)[1] == self.end_month
