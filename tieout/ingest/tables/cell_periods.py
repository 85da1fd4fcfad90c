"""Each cell's period: from its column, else from its row, else from the table's caption."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import timedelta
from functools import cache, lru_cache
from itertools import pairwise

from tieout.domain.period import FiscalCalendar, Period
from tieout.text.periods import PeriodParts, is_period, read_parts
from tieout.text.units import without_units

_BALANCE = re.compile(
    r"(?:(?:beginning|ending|opening|closing) )?balances?\b|saldo\b|stand\b"
    r"|[^\d]{0,80}\b(?:at|as of|am|zum) [\w., ]{6,20}\d{4}$|as (?:of|at) ",
    re.I,
)
# These say when something began or falls due, and not what period its figures are of.
_OTHER_DATES = re.compile(
    r"\b(?:inception|launch(?:ed)?|since|due)(?: date)?:? [\w ,./-]{0,14}\d{4}[\d-]*"
    r"|\b\d{4}(?-i: [A-Z][\w.]+){0,4} (?-i:Plan|Program(?:me)?|Notes|Act)\b",
    re.I,
)
_LONGEST_YEAR = timedelta(weeks=53)
_LONGEST_MONTH = timedelta(days=31)
_DAY = timedelta(days=1)


class PeriodFinder:
    def __init__(
        self, corner: str, caption: str, calendar: FiscalCalendar, row_dates: Sequence[str]
    ) -> None:
        self._is_ledger = _is_ledger(row_dates)
        self._calendar = calendar
        corner, caption = (_OTHER_DATES.sub(" ", text) for text in (corner, caption))
        self._around = read_parts(corner).or_else(_unambiguous(caption))
        self._cached = cache(self._read)

    def period(self, row_dates: str, row_label: str, column: tuple[str, ...]) -> Period | None:
        """`row_dates` is the row's text from `dates_of_rows`."""
        found = self._cached(row_dates, column)
        # "2022 as reported" lends its year to a column "Three months ended June 30,".
        if not found and len(years := read_parts(row_label).years) == 1:
            in_column = _of_column(column)
            found = self._cached(str(years[0]), column) if in_column.day else None
        return found

    def _read(self, row: str, column: tuple[str, ...]) -> Period | None:
        in_row, in_column = read_parts(row), _of_column(column)
        if in_row.end and not in_column.years:
            length = PeriodParts() if _BALANCE.match(row) else in_column.or_else(self._around)
            found = in_row.or_else(length).period(_label(row), self._calendar)
            if found and self._is_ledger and not found.months:
                year, quarter = self._calendar.place(in_row.end.replace(day=15))
                return replace(found, fiscal_year=year, quarter=quarter)
            return found
        own, around = in_column.or_else(in_row), self._around
        if in_row.quarter and own.months == 12:
            own = replace(own, quarter=in_row.quarter, months=None, days=None)
        if own.years and not own.day and not self._names_one_day(around):
            around = replace(around, day=None)
        parts = own.or_else(around)
        if len(parts.years) != 1:
            return None
        if in_row.day and not in_row.years and not (in_row.months or in_row.quarter):
            parts = self._within(in_column.or_else(around), parts, in_row.day)
        label = " ".join(column) if in_column.years else row if in_row.years else ""
        return parts.period(_label(label or str(parts.years[0])), self._calendar)

    def _within(self, column: PeriodParts, both: PeriodParts, day: tuple[int, int]) -> PeriodParts:
        """A row "At 1 April" under a year that ends in March 2023 is of April 2022."""
        last = column.day or (self._calendar.end_month, 0)
        year = both.years[0] + (self._calendar.named_for_start and not column.day)
        return PeriodParts((year - (day[0] > last[0]),), day, both.quarter, both.months)

    @staticmethod
    def _names_one_day(around: PeriodParts) -> bool:
        """ "January 1, 2023 and January 2, 2022" over "2022" and "2021" dates neither column."""
        return around.day is not None and (not around.years or around.day[1] >= 30)


def dates_of_rows(paths: Sequence[tuple[str, ...]]) -> list[str]:
    """What dates each row: its labels, or else the two balances that it moves between."""
    dates = [_dates_in(path) for path in paths]
    for first, last, span in _roll_forwards(paths):
        dates[first:last] = [own or span for own in dates[first:last]]
    return dates


@lru_cache(maxsize=4096)
def _of_column(path: tuple[str, ...]) -> PeriodParts:
    """A header's lines complete each other, but "First quarter" under "Year ended" is a quarter."""
    parts = read_parts(" ".join(path).replace("_", " "))
    lengths = [level for level in map(read_parts, path) if level.quarter or level.months]
    return PeriodParts(parts.years, parts.day).or_else(lengths[-1]) if lengths[1:] else parts


def _dates_in(path: tuple[str, ...]) -> str:
    """The innermost year, with the labels that complete it: "Q1", "Three months ended"."""
    dated = [label for label in reversed(path) if _is_dated(label)]
    further_years = [label for label in dated if read_parts(label).years][1:]
    return " ".join(label for label in dated if label not in further_years)


def _roll_forwards(paths: Sequence[tuple[str, ...]]) -> Iterator[tuple[int, int, str]]:
    days = ((at, read_parts(path[-1]).end) for at, path in enumerate(paths) if _is_balance(path))
    for (above, opening), (below, closing) in pairwise((at, day) for at, day in days if day):
        if timedelta(weeks=3) < closing - opening <= _LONGEST_YEAR:
            is_first_day = opening.day == 1 and (closing + _DAY).day == 1
            yield above + 1, below, f"{opening if is_first_day else opening + _DAY} to {closing}"


def _is_ledger(row_dates: Sequence[str]) -> bool:
    """Whether rows are of days or months. There, 3 January is not the end of a 53-week year."""
    bare = map(read_parts, filter(is_period, set(row_dates)))
    days = sorted({parts.end for parts in bare if parts.end and not parts.months})
    # The day after a closing balance is the next opening one.
    gaps = (later - day for day, later in pairwise(days) if (later.day, later - day) != (1, _DAY))
    return any(gap <= _LONGEST_MONTH for gap in gaps) or any(7 < day.day < 22 for day in days)


def _is_balance(path: tuple[str, ...]) -> bool:
    return bool(path) and _is_dated(path[-1]) and read_parts(path[-1]).months is None


@lru_cache(maxsize=8192)
def _is_dated(label: str) -> bool:
    if (parts := read_parts(label)) == PeriodParts():
        return False
    return is_period(without_units(label)) or bool(_BALANCE.match(label) and len(parts.years) == 1)


@lru_cache(maxsize=1024)
def _label(text: str) -> str:
    return " ".join(re.sub(r"\(\s*\)", "", without_units(text)).split())


def _unambiguous(caption: str) -> PeriodParts:
    """What a caption says of the period, less what it says twice: "three and six months"."""
    parts = read_parts(caption)
    halves = [read_parts(half) for half in re.split(r"\b(?:and|und)\b", caption)]
    if len({half.day for half in halves if half.day}) > 1:
        parts = replace(parts, day=None)
    lengths = {half.months for half in halves if half.months}
    if len(lengths) > 1 or re.search(r"\b(?:three|quarter)\b[\w -]{0,16}\band\b", caption, re.I):
        parts = replace(parts, months=None, days=None, quarter=None)
    return parts
