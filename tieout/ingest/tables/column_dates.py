"""What dates a column: its own header, or the dated columns beside it."""

import re
from collections.abc import Container, Sequence
from dataclasses import replace
from datetime import date, timedelta
from functools import lru_cache
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple

from tieout.domain.period import FiscalCalendar, closing_month
from tieout.ingest.tables.spacing import spans_of
from tieout.text.date_spelling import month_named
from tieout.text.periods import PeriodParts, is_period, mentioned_periods, read_dating, read_parts
from tieout.text.units import without_units

Path = tuple[str, ...]
UNDATED = PeriodParts()

_THIS_YEAR = re.compile(r"(?:current|this) (?:year|period)|(?:berichts|geschäfts)jahr", re.I)
_LAST_YEAR = re.compile(r"(?:prior|previous|last) year|vorjahr|vj", re.I)
_COMPARED = re.compile(
    r"\b(?:vs|versus|compared? (?:to|with)|(?:change|growth) (?:from|on))\b", re.I
)
_CHANGE = re.compile(
    r"(?:(?:[$€£%]|percent(?:age)?|dollar|amount|total|in|of|y/?o?y|y(?:ea)?r\.?[- ](?:to|over|on)"
    r"[- ]y(?:ea)?r|reported)\W*)*(?:change|variance|growth|increase\W+decrease|inc\W+dec|\+/[-–]"
    r"|veränderung|[Δ∆])(?:\W*(?:percent|amount|dollars?|in))?\W*",
    re.I,
)
_TERMS = re.compile(
    r"(?:(?:effective|stated|annual|original|coupon|weighted[- ]average|estimated|useful) )*"
    r"(?:(?:interest |coupon )?rates?|coupon|principal(?: amount)?|face value|useful li(?:fe|ves)"
    r"|ownership(?: percentages?| interest)?)\W*",
    re.I,
)
_SHORT_YEAR = re.compile(r"(?<!\w)['’‘](\d\d)\b")
_WHOLE_YEAR = re.compile(r"FY|(?:(?:full|fiscal|total)[ -])?year|annual|(?:gesamt)?jahr", re.I)
_TOTAL = re.compile(r"(?:grand )?total|sum(?:me)?|gesamt", re.I)
_TO_DATE = re.compile(r"\b(?:YTD|year[- ]to[- ]date)\b", re.I)
# A week, or an accounting period by its number, is no part of the year that a period can name.
_UNPLACED = re.compile(
    r"(?<![\w&-])(?:(?:week|wk|KW|period)\.? ?|(?-i:[WP]))[0-5]?\d\b(?![.,/-]| [a-z]{3})", re.I
)
_LONGEST_YEAR = timedelta(weeks=53)
_DAY = timedelta(days=1)


class _Part(NamedTuple):
    """A month or a quarter. Its last month counts from the start of its fiscal year."""

    year: int | None
    last_month: int
    months: int | None


def dates_of_columns(
    paths: Sequence[Path], around: PeriodParts, calendar: FiscalCalendar
) -> list[PeriodParts | None]:
    """What each column says of its period, to be completed by its rows and by `around`.

    None is for a column whose period is not known, whatever they say.
    """
    dates = [None if is_numbered_part(" ".join(path)) else own_dates(path) for path in paths]
    columns = _Columns(paths, dates, around, calendar)
    columns.date_relative_years()
    columns.lend_lengths()
    columns.lend_years_to_quarters()
    columns.date_sums()
    columns.date_companions()
    columns.date_changes()
    columns.date_movements()
    columns.date_terms()
    return dates


@lru_cache(maxsize=4096)
def own_dates(path: Path) -> PeriodParts:
    """A header's lines complete each other, but "First quarter" under "Year ended" is a quarter."""
    parts = read_dating(" ".join(path).replace("_", " "))
    levels = list(map(read_parts, path))
    days = [level for level in levels if level.day]
    if days[1:] and parts.day == days[0].day and days[-1].end:
        return days[-1]
    if month := next(filter(None, (month_named(_bare(level)) for level in path)), None):
        return PeriodParts(parts.years, (month, 0)) if not parts.day else parts
    lengths = [level for level in levels if level.quarter or level.months]
    return PeriodParts(parts.years, parts.day).or_else(lengths[-1]) if lengths[1:] else parts


def is_to_date(text: str) -> bool:
    return bool(_TO_DATE.search(text))


def is_numbered_part(text: str) -> bool:
    """Whether a text names a week or an accounting period by its number, and by no date."""
    return bool(_UNPLACED.search(text)) and not read_parts(text).day


@lru_cache(maxsize=4096)
def _bare(level: str) -> str:
    return without_units(level).strip(" .()")


class _Columns:
    """Each method dates one kind of column from the others, in `dates`."""

    def __init__(
        self,
        paths: Sequence[Path],
        dates: list[PeriodParts | None],
        around: PeriodParts,
        calendar: FiscalCalendar,
    ) -> None:
        self._paths, self._dates, self._around, self._calendar = paths, dates, around, calendar
        self._texts = [" ".join(path) for path in paths]
        self._spans = spans_of(filter(None, dates))
        self._changes = {at for at, path in enumerate(paths) if _is_change(path)}

    def date_relative_years(self) -> None:
        """ "Prior year" is the year before the table's one dated column, or before its caption."""
        dated = {parts for parts in self._dates if parts and parts.years}
        this_year = dated.pop() if len(dated) == 1 else self._around
        for at, path in enumerate(self._paths if len(this_year.years) == 1 else ()):
            if any(_LAST_YEAR.fullmatch(_bare(level)) for level in path):
                self._dates[at] = replace(this_year.year_before(), days=None)
            elif any(_THIS_YEAR.fullmatch(_bare(level)) for level in path):
                self._dates[at] = this_year

    def lend_lengths(self) -> None:
        """ "Three months ended", centred over its dates, may not reach the first of them."""
        if len(self._paths) < 3 or [len(path) for path in self._paths[:2]] != [1, 2]:
            return
        (first, *others), head = self._dates, read_parts(self._paths[1][0])
        if not first or not first.end or first.months or not is_period(_bare(self._texts[0])):
            return
        are_earlier = all(parts and parts.end and parts.end < first.end for parts in others[:2])
        if are_earlier and head.months and not head.day and not head.years:
            self._dates[0] = first.or_else(head)

    def lend_years_to_quarters(self) -> None:
        """In "Q1, Q2, Q3, Q4, 2024" the year is that of the quarters before it."""
        for at, parts in enumerate(self._dates):
            if parts and at >= 4 and parts.years and not parts.day and not parts.quarter:
                quarters = [PeriodParts(quarter=quarter) for quarter in (1, 2, 3, 4)]
                if self._dates[at - 4 : at] == quarters:
                    self._dates[at - 4 : at] = [replace(q, years=parts.years) for q in quarters]

    def date_sums(self) -> None:
        """ "FY", "Total" and "YTD" after months or quarters are of those together."""
        dates = list(self._dates)
        for at, (path, own) in enumerate(zip(self._paths, dates, strict=True)):
            if not own or own.day or own.quarter or own.months not in (None, 12):
                continue
            name = next((level for level in path if _is_sum(level)), None)
            if name is None:
                continue
            # Under "Total" may stand "Actual" and "Budget".
            first = next(n for n in range(at, -1, -1) if not n or name not in self._paths[n - 1])
            run = self._parts_before(dates[:first], own)
            if is_to_date(name):
                self._dates[at] = self._to_date(own, run)
            elif _WHOLE_YEAR.fullmatch(_bare(name)) and run:
                self._dates[at] = PeriodParts(own.years or _years_of(run[-1:]), months=12)
            elif len(run) > 1:
                self._dates[at] = _sum_of(run, own)

    def date_companions(self) -> None:
        """The same column after each dated one, such as "% of sales", is of that one's period."""
        groups = [(key, [*run]) for key, run in groupby(range(len(self._dates)), self._has_year)]
        pairs = [(run, after) for (is_dated, run), (_, after) in pairwise(groups) if is_dated]
        ends = {tuple(self._paths[at][-1:] for at in after) for _, after in pairs}
        is_regular = all(len(run) == 1 for run, _ in pairs) and groups[:1] and groups[0][0]
        if is_regular and len(pairs) > 1 and len(ends) == 1 and not groups[-1][0]:
            for (dated,), after in pairs:
                for at in after:
                    if at not in self._changes and self._fits(at, dated):
                        self._dates[at] = self._dates[dated]

    def date_changes(self) -> None:
        """A change is of the later of the two periods that it compares."""
        dated = {at: parts for at, parts in enumerate(self._dates) if self._has_year(at)}
        for at in sorted(self._changes):
            if own := self._dates[at]:
                following = [parts for other, parts in dated.items() if other > at][:1]
                before = self._run_before(at, dated)
                compared = {*before, *filter(None, following if len(before) == 1 else ())}
                self._dates[at] = _of_change(self._texts[at], own, before, compared)

    def date_movements(self) -> None:
        """The columns between an opening balance and a closing one are of the time between."""
        days = [(at, parts.end) for at, parts in enumerate(self._dates) if parts and parts.end]
        for (first, opening), (last, closing) in pairwise(days):
            between = range(first + 1, last)
            if (span := span_between(opening, closing)) and not any(map(self._has_year, between)):
                for at in between:
                    if self._dates[at] == UNDATED:
                        self._dates[at] = span

    def date_terms(self) -> None:
        """A bond's rate, printed once before its amounts on two days, is stated as of the later."""
        dated = [at for at in range(len(self._dates)) if self._has_year(at)]
        periods = [parts for at in dated if (parts := self._dates[at])]
        if len({parts.months for parts in periods}) != 1:
            return
        for at, path in enumerate(self._paths[: dated[0]]):
            if self._dates[at] == UNDATED and any(_TERMS.fullmatch(_bare(level)) for level in path):
                self._dates[at] = max(periods, key=lambda parts: parts.order)

    def _has_year(self, at: int) -> bool:
        """Whether a column is dated by one year, which is not that of a comparison."""
        parts = self._dates[at]
        is_comparison = at in self._changes and _COMPARED.search(self._texts[at])
        return bool(parts and len(parts.years) == 1 and not is_comparison)

    def _fits(self, at: int, dated: int) -> bool:
        own, other = self._dates[at], self._dates[dated]
        return bool(own and other and own.months in (None, other.months))

    def _run_before(self, at: int, dated: Container[int]) -> list[PeriodParts]:
        """The periods of the nearest dated columns to the left, back to the last change."""
        run: list[PeriodParts] = []
        for other in range(at - 1, -1, -1):
            if other in self._changes and run:
                break
            if other in dated and other not in self._changes and (parts := self._dates[other]):
                run.append(parts)
        return list(dict.fromkeys(run))

    def _parts_before(self, dates: Sequence[PeriodParts | None], own: PeriodParts) -> list[_Part]:
        """The months or quarters that end these dates, as far as they are of a column's year."""
        run = [self._placed(parts) for parts in takewhile(self._is_part, reversed(dates)) if parts]
        fitting = (part for part in run[::-1] if not own.years or part.year in (None, *own.years))
        return list(dict.fromkeys(fitting))

    def _is_part(self, parts: PeriodParts | None) -> bool:
        is_named = parts and (parts.months or (parts.quarter and 3)) in (1, 3)
        return bool(is_named) or parts in self._spans

    def _placed(self, parts: PeriodParts) -> _Part:
        year = parts.years[0] if parts.years else None
        if not parts.day:
            return _Part(year, 3 * (parts.quarter or 1), parts.months or 3)
        day = parts.end if parts.end and parts.end.day > 1 else date(year or 1, parts.day[0], 15)
        month = (closing_month(day)[1] - self._calendar.end_month - 1) % 12 + 1
        return _Part(year and self._calendar.place(day)[0], month, parts.months)

    def _to_date(self, own: PeriodParts, run: Sequence[_Part]) -> PeriodParts | None:
        """Up to the last month or quarter beside it, or else to the caption's day."""
        placed = (self._placed(parts) for parts in self._dates if parts and self._is_part(parts))
        beside = run or [part for part in placed if part.year in own.years]
        if not beside:
            return own if self._around.day or self._around.months else None
        last = max(beside, key=lambda part: (part.year or 0, part.last_month))
        years, months = own.years or _years_of([last]), last.last_month
        return PeriodParts(years, quarter=1) if months == 3 else PeriodParts(years, months=months)


def _is_sum(level: str) -> bool:
    name = _bare(level)
    return bool(_WHOLE_YEAR.fullmatch(name) or _TOTAL.fullmatch(name)) or is_to_date(name)


def _years_of(run: Sequence[_Part]) -> tuple[int, ...]:
    return tuple({part.year for part in run if part.year})


def _sum_of(run: Sequence[_Part], own: PeriodParts) -> PeriodParts | None:
    """None unless the parts make up a quarter, or the year from its start."""
    usual = 1 if any(part.last_month % 3 for part in run) else 3
    months = {part.last_month - back for part in run for back in range(part.months or usual)}
    years, last = own.years or _years_of(run), max(months)
    if years[1:] or last - min(months) >= len(months):
        return None
    if len(months) == 3 and last % 3 == 0:
        return PeriodParts(years, quarter=last // 3)
    if len(months) == 12:
        return PeriodParts(years, months=12)
    return PeriodParts(years, months=last) if len(months) == last > 1 else None


def _of_change(
    header: str, own: PeriodParts, before: Sequence[PeriodParts], compared: set[PeriodParts]
) -> PeriodParts | None:
    """`before` are the periods to its left, and `compared` those that it may stand between."""
    named = [parts for parts in mentioned_periods(_SHORT_YEAR.sub(r"20\1", header)) if parts.years]
    if len(named) > 1:
        later = max(named, key=lambda parts: parts.order)
        printed = (parts for parts in before if later == PeriodParts(parts.years))
        return next(printed, later.or_else(replace(own, years=())))
    if named and not _COMPARED.search(header):
        return own
    # In "change from 2Q24" the named period is the earlier one.
    is_pair = len(compared) == 2 or (named and compared)
    if not is_pair or len({parts.months for parts in compared}) > 1:
        return None if named else own
    later = max(compared, key=lambda parts: parts.order)
    return later if later in before and (named or own.months in (None, later.months)) else None


def _is_change(path: Path) -> bool:
    is_named = any(_CHANGE.fullmatch(_bare(level)) for level in path)
    text = " ".join(path)
    return is_named or bool(_COMPARED.search(text) and re.search(r"\d\d", text))


def span_between(opening: date, closing: date) -> PeriodParts | None:
    """From one balance to the next. One of a month's first day is as that day began."""
    if not timedelta(weeks=3) < closing - opening <= _LONGEST_YEAR:
        return None
    is_first_day = opening.day == 1 and (closing + _DAY).day == 1
    return PeriodParts.between(opening if is_first_day else opening + _DAY, closing)
