"""Each cell's period: from its column, else from its row, else from the table's caption."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from functools import cache, lru_cache
from itertools import chain, pairwise
from typing import NamedTuple

from tieout.domain.document import PATH_SEPARATOR
from tieout.domain.fact import Source
from tieout.domain.period import FiscalCalendar, Period, closing_month
from tieout.ingest.tables.column_dates import (
    UNDATED,
    Path,
    dates_of_columns,
    is_numbered_part,
    is_to_date,
)
from tieout.ingest.tables.row_dates import BALANCE, NAMED_BALANCE, is_ledger, row_parts, span_named
from tieout.ingest.tables.spacing import spans_of, unambiguous_dates
from tieout.ingest.tables.timing import Timing, timing_of
from tieout.text.periods import PeriodParts, names_fiscal_year, read_dating, read_parts
from tieout.text.units import without_units

# These say when something began or falls due, and not what period its figures are of.
_OTHER_DATES = re.compile(
    r"\b(?:inception|launch(?:ed)?|since|due)(?: date)?:? [\w ,./-]{0,14}\d{4}[\d-]*"
    r"|\b\d{4}(?-i: [A-Z][\w.]+){0,4} (?-i:Plan|Program(?:me)?|Notes|Act)\b",
    re.I,
)
_DATES_A_TITLE = re.compile(r"\b(?:as (?:at|of|on)|ended|ending|zum|vom)\b", re.I)
_VINTAGES = re.compile(r"\bvintage|\borigination\b|\byear originated\b", re.I)
_STEPS = {1: re.compile(r"\b(?:month|monat)\b", re.I), 3: re.compile(r"\bquart(?:er|al)\b", re.I)}
# Its rows are of several years, whatever day its title names.
_OVER_YEARS = re.compile(r"changes in (?:\S+ )?equity", re.I)


class _Found(NamedTuple):
    period: Period
    source: Source


class _Around(NamedTuple):
    """What a table's corner, caption and title say. `title_years` complete a "Q1" or a "Jan"."""

    parts: PeriodParts
    source: Source
    is_fiscal: bool
    title_years: tuple[int, ...]


class PeriodFinder:
    """`row_dates` are the rows' texts from `dates_of_rows`, and `row_labels` their labels."""

    def __init__(
        self,
        headers: Sequence[Path],
        row_dates: Sequence[str],
        caption: str,
        calendar: FiscalCalendar,
        title: str = "",
        row_labels: Sequence[str] = (),
    ) -> None:
        self._calendar, self._headers = calendar, headers
        corner = " ".join(headers[0])
        self._around = _around(corner, caption, title)
        is_by_vintage = _VINTAGES.search(" ".join([corner, caption, *row_labels[:2]]))
        self._is_by_vintage = bool(is_by_vintage and self._around.parts.end)

        self._respelled = unambiguous_dates({*row_dates, *chain(*headers)})
        paths = [tuple(self._respelled.get(text, text) for text in path) for path in headers[1:]]
        self._columns = [UNDATED, *dates_of_columns(paths, self._around.parts, calendar)]
        self._places = _places(headers, self._columns)
        self._wraps = _wraps(self._columns)
        self._column_spans = spans_of(filter(None, self._columns))

        self._row_parts = cache(row_parts)
        rows = {self._respelled.get(text, text) for text in row_dates}
        self._has_part_years = any(self._row_parts(text).months in (3, 6, 9) for text in rows)
        bare_rows = [self._row_parts(text) for text in rows if not BALANCE.match(text)]
        self._is_ledger = is_ledger(bare_rows)
        self._row_spans = spans_of(bare_rows, _step(corner))
        has_spans = self._row_spans or self._column_spans
        self._usual_timing = _usual_timing(title, row_labels) if has_spans else None
        self._cached = cache(self._read)

    def period(
        self, row_dates: str, row_label: str, column: Path, place: int | None = None
    ) -> Period | None:
        """`place` is the column's number, which tells apart columns that have the same header."""
        found = self._find(row_dates, row_label, place or self._places[column])
        return found.period if found else None

    def source(
        self, row_dates: str, row_label: str, column: Path, place: int | None = None
    ) -> Source | None:
        """Where the period's year was found. None where there is no period."""
        found = self._find(row_dates, row_label, place or self._places[column])
        return found.source if found else None

    def _find(self, row_dates: str, row_label: str, place: int | None) -> _Found | None:
        if place is None:
            return None
        timing = timing_of(row_label)
        found = self._cached(row_dates, place, timing)
        if not found and (span := span_named(row_label)):
            return self._cached(span, place, timing)
        # "2022 as reported" lends its year to a column "Three months ended June 30,".
        if not found and (in_column := self._columns[place]) and in_column.day:
            years = read_parts(row_label).years
            return self._cached(str(years[0]), place, timing) if len(years) == 1 else None
        return found

    def _read(self, printed_row: str, place: int, of_row: Timing | None) -> _Found | None:
        row, column = self._respelled.get(printed_row, printed_row), " ".join(self._headers[place])
        in_row, in_column = self._row_parts(row), self._columns[place]
        if in_column is None or is_numbered_part(row):
            return None
        if self._is_by_vintage and not in_column.day:
            in_row, in_column = in_row if in_row.end else UNDATED, UNDATED
        timing = timing_of(column) or of_row or self._usual_timing
        if not in_column.has_length:
            in_row = self._spanned(in_row, self._row_spans.get(in_row), timing)
        if not in_row.has_length:
            in_column = self._spanned(in_column, self._column_spans.get(in_column), timing)
        is_balance = bool(BALANCE.match(row))
        if in_row.end and (not in_column.years or (is_balance and self._opens(in_row, in_column))):
            is_day = is_balance or timing == "closing" or self._is_ledger
            period = self._of_dated_row(printed_row, in_row, in_column, is_day=is_day)
            return _Found(period, "row") if period else None

        if (parts := self._completed(in_row, in_column, row, column)) is None:
            return None
        if timing == "closing" and parts.day and parts.months != 1:
            parts = PeriodParts(parts.years, parts.day)
        elif parts.day and not in_column.or_else(in_row).months and is_to_date(f"{column} {row}"):
            parts = self._to_date(parts.years, parts.day)
        label = column if read_parts(column).years else printed_row if in_row.years else ""
        if (period := parts.period(_label(label), self._calendar)) is None:
            return None
        if not label:
            name = period.name if period.months == 1 else str(parts.years[0])
            period = replace(period, label=name)
        own: Source | None = "column" if in_column.years else "row" if in_row.years else None
        return _Found(period, own or self._around.source)

    def _spanned(
        self, parts: PeriodParts, span: PeriodParts | None, timing: Timing | None
    ) -> PeriodParts:
        """A date among months or quarters is one of them, unless it is a quarter's last balance."""
        if span is None or span.day is None:
            return parts
        closes_quarter = span.day == parts.day and not (span.day[0] - self._calendar.end_month) % 3
        is_day = timing in ("balance", "closing") and (span.months == 3 or closes_quarter)
        return replace(parts, quarter=None) if is_day else span

    def _opens(self, in_row: PeriodParts, in_column: PeriodParts) -> bool:
        """Whether a row's date is in the year before that of all the columns."""
        is_alone = all(not parts or parts.years in ((), in_column.years) for parts in self._columns)
        return is_alone and in_column.years == (in_row.years[0] + 1,)

    def _of_dated_row(
        self, row: str, in_row: PeriodParts, in_column: PeriodParts, *, is_day: bool
    ) -> Period | None:
        length = UNDATED if is_day else in_column.or_else(self._around.parts)
        found = in_row.or_else(length).period(_label(row), self._calendar)
        if found and in_row.end and self._is_ledger and not found.months:
            year, quarter = self._calendar.place(in_row.end.replace(day=15))
            return replace(found, fiscal_year=year, quarter=quarter)
        return found

    def _completed(
        self, in_row: PeriodParts, in_column: PeriodParts, row: str, column: str
    ) -> PeriodParts | None:
        """The column's parts with the row's, and with the caption's. None without one year."""
        own, around = in_column.or_else(in_row), self._around.parts
        if own.months == 12 and in_row.months == 1:
            own = in_row.or_else(own)
        elif own.months == 12 and in_row.quarter:
            own = replace(own, quarter=in_row.quarter, months=in_row.months, days=None)
        if own.years and not own.day and not _names_one_day(around):
            around = replace(around, day=None)
        is_by_name = own.day[1] == 0 if own.day else own.has_length
        if is_by_name and not around.years:
            around = replace(around, years=self._around.title_years)
        parts = own.or_else(around)
        if len(parts.years) != 1:
            return None
        if in_row.day and not in_row.years and not in_row.has_length:
            return self._of_rows_day(row, in_row.day, in_column.or_else(around), parts)
        if own.day and not own.years and around.end and (is_by_name or own.months in (1, 3)):
            return self._within(around, parts, own.day)
        is_fiscal = names_fiscal_year(f"{column} {row}") if own.years else self._around.is_fiscal
        if self._wraps and in_column.day and self._calendar.end_month == 12:
            return None
        if parts.day and (is_fiscal or self._wraps) and not around.end:
            return self._within(UNDATED, parts, parts.day)
        return parts

    def _of_rows_day(
        self, row: str, day: tuple[int, int], column: PeriodParts, both: PeriodParts
    ) -> PeriodParts:
        """A row gives the day, and its column the year."""
        closes_year = self._calendar.ends_year(date(2000, day[0], min(day[1] or 28, 28)))
        is_placed = column.day or column.months or self._has_part_years or closes_year
        if NAMED_BALANCE in row and not is_placed:
            # The year may as well end on that day, in a file that does not say when its year ends.
            return column
        within = self._within(column, both, day)
        return PeriodParts(within.years, day) if BALANCE.match(row) else within

    def _to_date(self, years: tuple[int, ...], day: tuple[int, int]) -> PeriodParts:
        month = closing_month(date(2000, day[0], min(day[1] or 28, 28)))[1]
        return PeriodParts(years, day, months=(month - self._calendar.end_month - 1) % 12 + 1)

    def _within(self, column: PeriodParts, both: PeriodParts, day: tuple[int, int]) -> PeriodParts:
        """A row "At 1 April" under a year that ends in March 2023 is of April 2022."""
        last = column.day or (self._calendar.end_month, 0)
        year = both.years[0] + (self._calendar.named_for_start and not column.day)
        # A year of whole weeks may run into the month after its last.
        is_overrun = not column.day and 0 < day[1] <= 7 and both.has_length
        month = (day[0] - 2) % 12 + 1 if is_overrun else day[0]
        year += (is_overrun and day[0] == 1) - (month > last[0])
        return replace(both, years=(year,), day=day)


def _around(corner: str, caption: str, title: str) -> _Around:
    """The nearest lines of a title count where they say "as at" or "ended"."""
    corner, caption, title = (_OTHER_DATES.sub(" ", text) for text in (corner, caption, title))
    parts = read_dating(corner).or_else(_unambiguous(caption))
    if parts.years:
        return _Around(parts, "caption", names_fiscal_year(f"{corner} {caption}"), ())
    lines = title.split(PATH_SEPARATOR)
    dated = next(filter(_DATES_A_TITLE.search, reversed(lines[-2:])), None)
    if dated and not _OVER_YEARS.search(title):
        parts = parts.or_else(_unambiguous(dated))
    return _Around(parts, "heading", names_fiscal_year(lines[-1]), read_parts(lines[-1]).years)


def _names_one_day(around: PeriodParts) -> bool:
    """ "January 1, 2023 and January 2, 2022" over "2022" and "2021" dates neither column."""
    return around.day is not None and (not around.years or around.day[1] >= 30)


def _places(headers: Sequence[Path], dates: Sequence[PeriodParts | None]) -> dict[Path, int | None]:
    """Each header's column. None where columns of different periods have that header."""
    places: dict[Path, int | None] = {}
    for at, path in enumerate(headers[1:], start=1):
        first = places.setdefault(path, at)
        if first is not None and dates[first] != dates[at]:
            places[path] = None
    return places


def _wraps(columns: Sequence[PeriodParts | None]) -> bool:
    """Whether January follows December under one year, which then is no calendar year."""
    months = [(parts.years, parts.day) for parts in columns if parts and parts.day]
    return any(
        (day, following) == ((12, 0), (years, (1, 0)))
        for (years, day), following in pairwise(months)
    )


def _step(corner: str) -> int:
    """The months of each row, where the header of their dates is "Month" or "Quarter"."""
    said = (months for months, name in _STEPS.items() if name.search(corner.replace("_", " ")))
    return 0 if read_parts(corner).months else next(said, 0)


def _usual_timing(title: str, row_labels: Sequence[str]) -> Timing | None:
    """What the title says that a table's figures are, or else most of its rows."""
    votes = Counter(filter(None, map(timing_of, set(row_labels))))
    by_rows: Timing | None = "balance" if votes["balance"] > 2 * votes["flow"] else None
    return timing_of(title.rpartition(PATH_SEPARATOR)[2]) or by_rows


@lru_cache(maxsize=1024)
def _label(text: str) -> str:
    return " ".join(re.sub(r"\(\s*\)", "", without_units(text)).split())


def _unambiguous(caption: str) -> PeriodParts:
    """What a caption says of the period, less what it says twice: "three and six months"."""
    parts = read_dating(caption)
    halves = [read_parts(half) for half in re.split(r"\b(?:and|und)\b", caption)]
    if len({half.day for half in halves if half.day}) > 1:
        parts = replace(parts, day=None)
    lengths = {half.months for half in halves if half.months}
    if len(lengths) > 1 or re.search(r"\b(?:three|quarter)\b[\w -]{0,16}\band\b", caption, re.I):
        parts = replace(parts, months=None, days=None, quarter=None)
    return parts
