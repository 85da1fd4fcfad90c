"""Periods as headers and questions write them: FY23, Q2 2023, 2022/23, "52 weeks ended"."""

import re
from calendar import monthrange
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import lru_cache

from tieout.domain.errors import InputError
from tieout.domain.period import FiscalCalendar, Period, closing_month
from tieout.text.date_spelling import MONTH, respelled
from tieout.text.period_pieces import (
    SECOND_HALF,
    day_in,
    length_in,
    quarter_in,
    without_pieces,
    years_in,
)

_DATE = (
    rf"(?:{MONTH}\.? ?\d\d?(?!\d)|\d\d?(?:st|nd|rd|th)? {MONTH}\b\.?|{MONTH}\b\.?)"
    r"(?:,? (?:19|20)\d\d\b)?"
)
_SPAN = re.compile(
    rf"\b(?:from )?(?P<first>{_DATE})(?: ?[-–—] ?| (?:to|through|until|bis(?: zum)?|au|al|t/m) )"
    rf"(?P<last>{_DATE})",
    re.I,
)
_BETWEEN_PERIODS = re.compile(
    r"\b(?:and|(?<!year )(?<!months )(?<!weeks )to|vs|versus|than|with|from|over)\b", re.I
)
_FILLER = re.compile(
    r"\b(?:as\s+(?:of|at)|at|for|the|of|fiscal|financial(?= year)|years?|periods?|end(?:ed|ing)?"
    r"|FYE?|unaudited|audited|as\s+on)\b",
    re.I,
)
# These stay in a label, where they tell one column from another, but it is a period all the same.
_ASIDES = re.compile(
    rf"{SECOND_HALF.pattern}|\b(?:(?:as )?restated|estimated|YTD|[LT]TM|angepasst"
    r"|stand|zum|am|per|vom|für|das|au|al|clos le|pence|cents)\b",
    re.I,
)
_MAY_BE_PERIOD = re.compile(
    rf"(?<!\d)\d{{1,4}}(?!\d)|\b{MONTH}\b|month|week|year|quart|qtr|hal[bfv]|helår|jahr|mestre"
    r"|k[vw]art|\bHY\b",
    re.I,
)
_FISCAL_YEAR = re.compile(
    r"\b(?:(?:FY|(?:fiscal|financial)(?: year)?) ?(?:19|20)\d\d(?:[/–-](?:20)?\d\d)?"
    r"|(?<![\d/.-])20\d\d/(?:20)?\d\d(?![/.]))\b",
    re.I,
)
_LONGEST_PERIOD = 200


@dataclass(frozen=True, slots=True)
class PeriodParts:
    """The pieces of a period that a text gives. A header's lines may each give some.

    `day` is a month and a day of it, which is 0 where only the month is given. `days`
    is the length, where it is not whole months.
    """

    years: tuple[int, ...] = ()
    day: tuple[int, int] | None = None
    quarter: int | None = None
    months: int | None = None
    days: int | None = None

    @classmethod
    def between(cls, start: date | None, end: date) -> "PeriodParts":
        """From the first day to the last. Without a first, the last day alone."""
        if start is None or start > end:
            return cls((end.year,), (end.month, end.day))
        days = (end - start).days + 1
        # Twelve and sixteen weeks are quarters to the retailers that keep them.
        months = 3 * round(days / 91) if days % 7 == 0 and days >= 84 else round(days / 30.4) or 1
        return cls((end.year,), (end.month, end.day), None, months, days)

    @classmethod
    def of(cls, period: Period | None) -> "PeriodParts | None":
        """The fiscal year, quarter or month, as a question would name it."""
        if period and period.months == 1 and period.end:
            year, month = closing_month(period.end)
            return cls((year,), (month, 0), months=1)
        return cls((period.fiscal_year,), None, period.quarter) if period else None

    def or_else(self, other: "PeriodParts") -> "PeriodParts":
        """These parts, completed from the text around them."""
        length = self if self.has_length else other
        return replace(length, years=self.years or other.years, day=self.day or other.day)

    @property
    def has_length(self) -> bool:
        return bool(self.months or self.quarter)

    @property
    def end(self) -> date | None:
        try:
            return date(self.years[0], *self.day) if self.day and len(self.years) == 1 else None
        except ValueError:
            return None

    @property
    def order(self) -> tuple[tuple[int, ...], tuple[int, int], int]:
        """For sorting: a whole year comes after its days and its quarters."""
        return self.years, self.day or (13, 0), self.quarter or 5

    def year_before(self) -> "PeriodParts":
        """By its month, since a 52-week year ends on another day each time."""
        year, month = closing_month(self.end) if self.end else (self.years[0], None)
        return replace(self, years=(year - 1,), day=(month, 0) if month else self.day)

    def period(self, label: str, calendar: FiscalCalendar) -> Period | None:
        """The period, if the parts name exactly one."""
        if len(self.years) != 1:
            return None
        months = self.months or (3 if self.quarter else None)
        end = self.end
        if self.day is None:
            return Period(label, self.years[0], self.quarter, months)
        if months == 1 and not self.day[1]:
            end = date(self.years[0], self.day[0], monthrange(self.years[0], self.day[0])[1])
        closing = end or date(self.years[0], self.day[0], 28)
        year, quarter = calendar.place(closing)
        if self.quarter not in (None, quarter) and months == 3 and calendar.ends_year(closing):
            return Period(label, year, self.quarter, months)  # The day is the whole year's end.
        interim = months == 3 or (months in (None, 12) and not calendar.ends_year(closing))
        interim = interim or (months == 6 and calendar.ends_year(closing))
        start = end and self._start(end)
        return Period(label, year, quarter if interim else None, months, start, end)

    def _start(self, end: date) -> date | None:
        if self.days:
            return end - timedelta(days=self.days - 1)
        # A year "ended January 28" has 52 or 53 weeks, and the header does not say which.
        if not self.months or not _ends_month(end):
            return None
        year, month = closing_month(end)
        year, month = divmod(year * 12 + month - self.months, 12)
        return date(year, month + 1, 1)


@lru_cache(maxsize=8192)
def read_parts(text: str) -> PeriodParts:
    if not _MAY_BE_PERIOD.search(text):
        return PeriodParts()
    text = respelled(text)
    return _span(text) or PeriodParts(
        years_in(text), day_in(text), quarter_in(text), *length_in(text)
    )


def read_dating(text: str) -> PeriodParts:
    """As `read_parts`, but a date decides over the name of the fiscal year that it falls in."""
    parts = read_parts(text)
    if len(parts.years) == 2 and parts.day and abs(parts.years[0] - parts.years[1]) == 1:
        dated = read_parts(_FISCAL_YEAR.sub(" ", respelled(text), count=1))
        return dated if dated.end else parts
    return parts


def names_fiscal_year(text: str) -> bool:
    """Whether a text's only year is named as a fiscal one: "FY24 April", but not "April 2023"."""
    rest, count = _FISCAL_YEAR.subn(" ", respelled(text))
    return count > 0 and not years_in(rest)


def mentioned_periods(text: str) -> list[PeriodParts]:
    """Each period of a sentence. "Q2 2022 and 2023" and "Q1 and Q2 2023" are two quarters each."""
    pieces = _BETWEEN_PERIODS.split(respelled(text))
    found = [parts for parts in map(read_parts, pieces) if parts != PeriodParts()]
    mentions: list[PeriodParts] = []
    for index, parts in enumerate(found):
        if not parts.years:
            dated = [other for other in (*found[index:], *found[:index]) if other.years]
            parts = replace(parts, years=dated[0].years[:1] if dated else ())
        elif mentions and parts == PeriodParts(parts.years):
            parts = parts.or_else(mentions[-1])
        mentions += [replace(parts, years=(year,)) for year in parts.years] or [parts]
    return list(dict.fromkeys(mentions))


@lru_cache(maxsize=8192)
def without_periods(text: str) -> str:
    if _MAY_BE_PERIOD.search(text):
        text = respelled(text)
        text = without_pieces(_SPAN.sub(" ", text) if _span(text) else text)
    return _FILLER.sub(" ", text)


def is_period(text: str) -> bool:
    """Whether a text gives a period, or a piece of one, and says nothing else."""
    if len(text) > _LONGEST_PERIOD or read_parts(text) == PeriodParts():
        return False
    return not re.search(r"[^\W_]", _ASIDES.sub("", without_periods(text)))


def _span(text: str) -> PeriodParts | None:
    """ "1 April 2022 to 31 March 2023". Two month ends are two balances, and no span."""
    if not (match := _SPAN.search(text)):
        return None
    first, last = day_in(f"at {match['first']}"), day_in(f"at {match['last']}")
    years = years_in(match["last"]) or years_in(text)
    if not first or not last or len(years) > 1:
        return None
    months = (last[0] - first[0]) % 12 + 1
    if not years:
        return PeriodParts((), last, months=months) if first[1] <= 1 else None
    year = (years_in(match["first"]) or (years[0] - (first > last),))[0]
    if first[1] <= 1 and (last[1] == 0 or last[1] >= 28):
        is_whole = year == years[0] - (first[0] > last[0])
        return PeriodParts(years, last, months=months) if is_whole else None
    start, end = PeriodParts((year,), first).end, PeriodParts(years, last).end
    if not start or not end or (_ends_month(start) and _ends_month(end)):
        return None
    return PeriodParts.between(start, end) if 0 < (end - start).days < 371 else None


def _ends_month(day: date) -> bool:
    return (day + timedelta(days=1)).day == 1


def read_period_option(period: str) -> PeriodParts:
    parts = read_parts(period)
    if len(parts.years) != 1:
        raise InputError(f"{period!r} is not a period; write it as 2023, FY23 or 'Q2 2023'")
    return parts


def read_day_option(day: date | str) -> date:
    try:
        return date.fromisoformat(str(day).partition(" ")[0])
    except ValueError:
        raise InputError(f"{day!r} is not a date; write it as 2023-12-31") from None
