"""Each cell's period: from its column, else from its row, else from the table's caption."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, lru_cache

from tieout.domain.fact import Source
from tieout.domain.period import FiscalCalendar, Period
from tieout.ingest.tables.row_dates import BALANCE, is_ledger
from tieout.text.periods import PeriodParts, mentioned_periods, read_parts
from tieout.text.units import without_units

# These say when something began or falls due, and not what period its figures are of.
_OTHER_DATES = re.compile(
    r"\b(?:inception|launch(?:ed)?|since|due)(?: date)?:? [\w ,./-]{0,14}\d{4}[\d-]*"
    r"|\b\d{4}(?-i: [A-Z][\w.]+){0,4} (?-i:Plan|Program(?:me)?|Notes|Act)\b",
    re.I,
)
_COMPARISON = re.compile(r"\b(?:vs|versus)\b", re.I)
_THIS_YEAR = re.compile(r"(?:current|this) (?:year|period)|(?:berichts|geschäfts)jahr", re.I)
_LAST_YEAR = re.compile(r"(?:prior|previous|last) year|vorjahr|vj", re.I)


class PeriodFinder:
    def __init__(
        self,
        headers: Sequence[tuple[str, ...]],
        row_dates: Sequence[str],
        caption: str,
        calendar: FiscalCalendar,
    ) -> None:
        corner, self._columns = " ".join(headers[0]), headers[1:]
        self._is_ledger = is_ledger(row_dates)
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

    def source(self, row_dates: str, row_label: str, column: tuple[str, ...]) -> Source | None:
        """Where the period's year was found. None where there is no period."""
        if self.period(row_dates, row_label, column) is None:
            return None
        if _of_column(column).years or self._relative(column):
            return "column"
        return "row" if read_parts(row_dates).years or read_parts(row_label).years else "caption"

    def _read(self, row: str, column: tuple[str, ...]) -> Period | None:
        in_row, in_column = read_parts(row), self._relative(column) or _of_column(column)
        if _is_comparison(" ".join(column)):
            return None
        if in_row.end and not in_column.years:
            length = PeriodParts() if BALANCE.match(row) else in_column.or_else(self._around)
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

    def _relative(self, column: tuple[str, ...]) -> PeriodParts | None:
        """ "Prior year" is the year before the table's one dated column, or before its caption."""
        levels = [without_units(level).strip(" .()") for level in column]
        is_last_year = any(map(_LAST_YEAR.fullmatch, levels))
        if not is_last_year and not any(map(_THIS_YEAR.fullmatch, levels)):
            return None
        dated = {parts for parts in map(_of_column, self._columns) if parts.years}
        this_year = dated.pop() if len(dated) == 1 else self._around
        if len(this_year.years) != 1:
            return None
        return replace(this_year.year_before(), days=None) if is_last_year else this_year

    def _within(self, column: PeriodParts, both: PeriodParts, day: tuple[int, int]) -> PeriodParts:
        """A row "At 1 April" under a year that ends in March 2023 is of April 2022."""
        last = column.day or (self._calendar.end_month, 0)
        year = both.years[0] + (self._calendar.named_for_start and not column.day)
        return PeriodParts((year - (day[0] > last[0]),), day, both.quarter, both.months)

    @staticmethod
    def _names_one_day(around: PeriodParts) -> bool:
        """ "January 1, 2023 and January 2, 2022" over "2022" and "2021" dates neither column."""
        return around.day is not None and (not around.years or around.day[1] >= 30)


@lru_cache(maxsize=4096)
def _of_column(path: tuple[str, ...]) -> PeriodParts:
    """A header's lines complete each other, but "First quarter" under "Year ended" is a quarter."""
    parts = read_parts(" ".join(path).replace("_", " "))
    lengths = [level for level in map(read_parts, path) if level.quarter or level.months]
    return PeriodParts(parts.years, parts.day).or_else(lengths[-1]) if lengths[1:] else parts


def _is_comparison(header: str) -> bool:
    return bool(_COMPARISON.search(header)) and len(mentioned_periods(header)) > 1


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
