"""Periods as headers and questions write them: FY23, Q2 2023, 2022/23, "52 weeks ended"."""

import re
from dataclasses import dataclass, replace
from datetime import date, timedelta

from tieout.domain.period import FiscalCalendar, Period, closing_month

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)"
)
_COUNTS = {"three": 3, "six": 6, "nine": 9, "twelve": 12}
_WEEKS = {"thirteen": 13, "twenty-six": 26, "thirty-nine": 39, "fifty-two": 52, "fifty-three": 53}
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4}

_NUMERIC_DATE = re.compile(r"\b(?:(\d{4})-(\d\d)-(\d\d)|(\d\d?)([./])(\d\d?)\5(\d{4}))\b")
_DAY = re.compile(
    rf"\b(?:(?P<month>{_MONTH})\.?\s*(?P<day>\d\d?)(?:st|nd|rd|th)?(?!\d)"
    rf"|(?P<day_first>\d\d?)(?:st|nd|rd|th)?\.?\s+(?P<month_last>{_MONTH})\b)",
    re.I,
)
_MONTH_ALONE = re.compile(
    rf"\b(?P<before_year>{_MONTH})\.?(?=,?\s+(?:19|20)\d\d\b)"
    rf"|(?:(?<=ended )|(?<=as of )|(?<=\bat ))(?P<ended>{_MONTH})\b",
    re.I,
)
_YEAR = re.compile(
    r"(?:(?<![\w$€£.])|(?<=[QH][1-4]))(?<!\d,\d)(?:FY\s?)?(?P<full>(?:19|20)\d\d)"
    r"(?:[/–-](?P<next>\d\d)(?![\d/-])|/(?P<next_full>20\d\d))?(?:A\b|(?=Q[1-4]|\b))(?![.,]\d)"
    r"|(?:\b|(?<=[QH][1-4]))(?:FY|fiscal)\s?['’]?(?P<short>\d\d)(?=Q[1-4]|\b)",
    re.I,
)
_QUARTER = re.compile(
    rf"(?<![a-z])Q([1-4])(?=FY|\b)|\b([1-4])Q\b"
    rf"|\b(?:({'|'.join(_ORDINALS)})|([1-4])(?:st|nd|rd|th))[\s-]+(?:fiscal\s+)?quarter\b",
    re.I,
)
_LENGTH = re.compile(
    rf"\b(?:(?:first\s+)?(?P<months>{'|'.join(_COUNTS)}|3|6|9|12)[\s-]+(?:fiscal\s+)?months?"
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
    r"|FYE?|unaudited|audited)\b",
    re.I,
)


@dataclass(frozen=True, slots=True)
class PeriodParts:
    """The pieces of a period that a text gives. A header's lines may each give some.

    `day` is a month and a day of it, which is 0 where only the month is given.
    """

    years: tuple[int, ...] = ()
    day: tuple[int, int] | None = None
    quarter: int | None = None
    months: int | None = None
    weeks: int | None = None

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
        interim = months == 3 or (months in (None, 12) and not calendar.ends_year(closing))
        start = end and self._start(end)
        return Period(label, year, quarter if interim else None, months, start, end)

    def _start(self, end: date) -> date | None:
        if self.weeks:
            return end - timedelta(weeks=self.weeks, days=-1)
        # A year "ended January 28" has 52 or 53 weeks, and the header does not say which.
        if not self.months or (end + timedelta(days=1)).day != 1:
            return None
        year, month = closing_month(end)
        year, month = divmod(year * 12 + month - self.months, 12)
        return date(year, month + 1, 1)


def read_parts(text: str) -> PeriodParts:
    text = _spell_dates(text)
    months, weeks = _length(text)
    return PeriodParts(_years(text), _day(text), _quarter(text), months, weeks)


def mentioned_periods(text: str) -> list[PeriodParts]:
    """Each period of a sentence. "Q2 2022 and 2023" and "Q1 and Q2 2023" are two quarters each."""
    pieces = _BETWEEN_PERIODS.split(_spell_dates(text))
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


def without_periods(text: str) -> str:
    text = _spell_dates(text)
    for pattern in (_DAY, _MONTH_ALONE, _LENGTH, _YEAR, _QUARTER, _FILLER):
        text = pattern.sub(" ", text)
    return text


def is_period(text: str) -> bool:
    """Whether a text gives a period, or a piece of one, and says nothing else."""
    return read_parts(text) != PeriodParts() and not re.search(r"[^\W_]", without_periods(text))


def _spell_dates(text: str) -> str:
    def spell(match: re.Match[str]) -> str:
        if match[1]:
            year, month, day = int(match[1]), int(match[2]), int(match[3])
        else:
            year, day, month = int(match[7]), int(match[4]), int(match[6])
            if match[5] == "/" and day <= 12 and month <= 12:
                return str(year)  # 01/02/2024 could be either day.
            if month > 12:
                day, month = month, day
        return f"{_MONTHS[month - 1]} {day}, {year}" if 1 <= month <= 12 else match[0]

    text = re.sub(rf"\b({_MONTH})-([0-4]\d)\b(?!-)", r"\1 20\2", text, flags=re.I)
    return re.sub(r"(?<=\d),(?=(?:19|20)\d\d\b)", ", ", _NUMERIC_DATE.sub(spell, text))


def _years(text: str) -> tuple[int, ...]:
    years = []
    for match in _YEAR.finditer(text):
        if match["short"]:
            years.append(2000 + int(match["short"]))
            continue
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
    return _MONTHS.index(month[:3].lower()) + 1, int(day)


def _quarter(text: str) -> int | None:
    if not (match := _QUARTER.search(text)):
        return None
    return _ORDINALS[match[3].lower()] if match[3] else int(match[1] or match[2] or match[4])


def _length(text: str) -> tuple[int | None, int | None]:
    if not (match := _LENGTH.search(text)):
        # The words stay in the label, where they tell it from the first half.
        return (6 if re.search(r"\b(?:H2|second[\s-]half)\b", text, re.I) else None), None
    if count := match["months"]:
        return _COUNTS.get(count.lower()) or int(count), None
    if count := match["weeks"]:
        weeks = _WEEKS.get(count.lower()) or int(count)
        return 3 * round(weeks / 13), weeks
    return (6 if match["half"] else 3 if match["quarter"] else 12), None
