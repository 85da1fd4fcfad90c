"""Periods as headers and questions write them: FY23, Q2 2023, 2022/23, "52 weeks ended"."""

import re
from dataclasses import dataclass, replace
from datetime import date, timedelta
from functools import lru_cache

from tieout.domain.period import FiscalCalendar, Period, closing_month
from tieout.text.date_spelling import MONTH, MONTHS, respelled

_COUNTS = {"three": 3, "six": 6, "nine": 9, "twelve": 12}
_WEEKS = {"thirteen": 13, "twenty-six": 26, "thirty-nine": 39, "fifty-two": 52, "fifty-three": 53}
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4}

_DAY = re.compile(
    rf"\b(?:(?P<month>{MONTH})\.?\s*(?P<day>\d\d?)(?:st|nd|rd|th)?(?!\d)"
    rf"|(?P<day_first>\d\d?)(?:st|nd|rd|th)?\.?\s+(?P<month_last>{MONTH})\b)",
    re.I,
)
_MONTH_ALONE = re.compile(
    rf"\b(?P<before_year>{MONTH})\.?(?=,?\s+(?:19|20)\d\d\b)"
    rf"|(?:(?<=ended )|(?<=as of )|(?<=\bat ))(?P<ended>{MONTH})\b",
    re.I,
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
_YEAR = re.compile(
    r"(?<![\w$€£.])(?<!\d,\d)(?:FY\s?)?(?P<full>(?:19|20)\d\d)"
    r"(?:[/–-](?P<next>\d\d)(?![\d/-])|/(?P<next_full>20\d\d))?A?\b(?![.,]\d)",
    re.I,
)
_QUARTER = re.compile(
    r"\bQ([1-4])\b"
    rf"|\b(?:({'|'.join(_ORDINALS)})|([1-4])(?:st|nd|rd|th))[\s-]+(?:fiscal\s+)?(?:quarter|qtr)\b",
    re.I,
)
_LENGTH = re.compile(
    rf"\b(?:(?:first\s+)?(?P<months>{'|'.join(_COUNTS)}|3|6|9|12)[\s-]+(?:fiscal\s+)?mon(?:ths?|ate)"
    rf"|(?P<weeks>{'|'.join(_WEEKS)}|1[2-7]|2[4-8]|3[69]|40|5[23])[\s-]+weeks?"
    r"|(?P<half>H1|first[\s-]half|half[\s-]year)"
    r"|(?P<quarter>quarters?(?:ly\s+period)?\s+end(?:ed|ing))"
    r"|(?P<year>years?\s+(?:end(?:ed|ing)|to)(?![\s-]+date)|full[\s-]year))\b",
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
_SECOND_HALF = re.compile(r"\b(?:H2|second[\s-]half)\b", re.I)
# These stay in a label, where they tell one column from another, but it is a period all the same.
_ASIDES = re.compile(
    rf"{_SECOND_HALF.pattern}|\b(?:(?:as )?restated|estimated|YTD|angepasst"
    r"|stand|zum|am|per|vom|für|das|au|al|clos le)\b",
    re.I,
)
_MAY_BE_PERIOD = re.compile(
    rf"\d|\b{MONTH}\b|month|week|year|quart|qtr|hal[bfv]|helår|jahr|mestre|k[vw]art|\bHY\b", re.I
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

    def or_else(self, other: "PeriodParts") -> "PeriodParts":
        """These parts, completed from the text around them."""
        length = self if self.months or self.quarter else other
        return replace(length, years=self.years or other.years, day=self.day or other.day)

    @property
    def end(self) -> date | None:
        try:
            return date(self.years[0], *self.day) if self.day and len(self.years) == 1 else None
        except ValueError:
            return None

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
        closing = end or date(self.years[0], self.day[0], 28)
        year, quarter = calendar.place(closing)
        if self.quarter not in (None, quarter) and months == 3 and calendar.ends_year(closing):
            return Period(label, year, self.quarter, months)  # The day is the whole year's end.
        interim = months == 3 or (months in (None, 12) and not calendar.ends_year(closing))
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
    return _span(text) or PeriodParts(_years(text), _day(text), _quarter(text), *_length(text))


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
        text = _SPAN.sub(" ", text) if _span(text) else text
        for pattern in (_DAY, _MONTH_ALONE, _LENGTH, _YEAR, _QUARTER):
            text = pattern.sub(" ", text)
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
    first, last = _day(f"at {match['first']}"), _day(f"at {match['last']}")
    years = _years(match["last"]) or _years(text)
    if not first or not last or len(years) > 1:
        return None
    months = (last[0] - first[0]) % 12 + 1
    if not years:
        return PeriodParts((), last, months=months) if first[1] <= 1 else None
    year = (_years(match["first"]) or (years[0] - (first > last),))[0]
    if first[1] <= 1 and (last[1] == 0 or last[1] >= 28):
        is_whole = year == years[0] - (first[0] > last[0])
        return PeriodParts(years, last, months=months) if is_whole else None
    start, end = PeriodParts((year,), first).end, PeriodParts(years, last).end
    if not start or not end or (_ends_month(start) and _ends_month(end)):
        return None
    return PeriodParts.between(start, end) if 0 < (end - start).days < 371 else None


def _ends_month(day: date) -> bool:
    return (day + timedelta(days=1)).day == 1


def _years(text: str) -> tuple[int, ...]:
    years = []
    for match in _YEAR.finditer(text):
        year, following = int(match["full"]), match["next"] or match["next_full"]
        if following and int(following) % 100 != (year + 1) % 100:
            years += [year, year - year % 100 + int(following) % 100]
        else:
            years.append(year + bool(following))
    return tuple(dict.fromkeys(years))


def _day(text: str) -> tuple[int, int] | None:
    if match := _DAY.search(text):
        month, day = match["month"] or match["month_last"], match["day"] or match["day_first"]
    elif match := _MONTH_ALONE.search(text):
        month, day = match["before_year"] or match["ended"], "0"
    else:
        return None
    return MONTHS.index(month[:3].lower()) + 1, int(day)


def _quarter(text: str) -> int | None:
    if not (match := _QUARTER.search(text)):
        return None
    return _ORDINALS[match[2].lower()] if match[2] else int(match[1] or match[3])


def _length(text: str) -> tuple[int | None, int | None]:
    if not (match := _LENGTH.search(text)):
        # The words stay in the label, where they tell it from the first half.
        return (6 if _SECOND_HALF.search(text) else None), None
    if count := match["months"]:
        return _COUNTS.get(count.lower()) or int(count), None
    if count := match["weeks"]:
        weeks = _WEEKS.get(count.lower()) or int(count)
        return 3 * round(weeks / 13), 7 * weeks
    return (6 if match["half"] else 3 if match["quarter"] else 12), None
