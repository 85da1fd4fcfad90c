"""What a table's dates show together: the order of day and month, and how long each period is."""

import re
from calendar import monthrange
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace

from tieout.domain.period import closing_month
from tieout.text.date_spelling import MONTH, month_named
from tieout.text.periods import PeriodParts

_IN_DIGITS = re.compile(r"(?<![\w./])(\d\d?)([-/.])(\d\d?)\2((?:19|20)\d\d|(?<=/)\d\d)\b(?!/)")
_MONTH_AND_YEAR = re.compile(rf"({MONTH}) (1[0-9]|2[0-7]|3[2-9])", re.I)
# A month of four or five whole weeks ends within these days of the calendar's.
_AROUND_MONTH_END = {0, *range(1, 8), *range(22, 32)}


def unambiguous_dates(texts: Collection[str]) -> dict[str, str]:
    """Each text whose date can be read in two ways, respelled, where the others show which."""
    return _days_in_order(texts) | _months_with_years(texts)


def _months_with_years(texts: Collection[str]) -> dict[str, str]:
    """ "Jan 24" beside "Feb 24" is a month of 2024, and no day."""
    found = [match for text in texts if (match := _MONTH_AND_YEAR.fullmatch(text))]
    months = {12 * int(match[2]) + (month_named(match[1]) or 0) for match in found}
    is_monthly = any(month + 1 in months for month in months)
    return {match[0]: f"{match[1]} 20{match[2]}" for match in found} if is_monthly else {}


def _days_in_order(texts: Collection[str]) -> dict[str, str]:
    """01/02/2024 is in January beside 01/15/2024."""
    found = {text: match for text in texts if (match := _IN_DIGITS.search(text))}
    firsts, seconds = ({int(match[at]) for match in found.values()} for at in (1, 3))
    is_day_first = max(firsts, default=0) > 12 or (firsts == {1} and len(seconds) > 2)
    is_month_first = max(seconds, default=0) > 12 or (seconds == {1} and len(firsts) > 2)
    if is_day_first == is_month_first:
        return {}

    def in_iso(match: re.Match[str]) -> str:
        day, month = (match[1], match[3]) if is_day_first else (match[3], match[1])
        year = match[4] if len(match[4]) == 4 else f"20{match[4]}"
        return f"{year}-{month:0>2}-{day:0>2}"

    open_ones = (text for text, match in found.items() if max(int(match[1]), int(match[3])) <= 12)
    return {text: _IN_DIGITS.sub(in_iso, text) for text in open_ones}


def spans_of(dates: Iterable[PeriodParts], step: int = 0) -> Mapping[PeriodParts, PeriodParts]:
    """The month or quarter that each date stands for, where dates follow each other at that step.

    `step` is in months, where a header says it. Dates that are all the first of a month begin
    their periods, and others end them.
    """
    bare = {parts for parts in dates if parts.day and not parts.months and not parts.years[1:]}
    # A quarter that comes with several dates only groups them.
    quarters = Counter((parts.years, parts.quarter) for parts in bare if parts.quarter)
    are_grouped = max(quarters.values(), default=0) > 1
    days = {parts: parts.day for parts in bare if parts.day and (are_grouped or not parts.quarter)}
    are_starts = all(day == 1 for _, day in days.values())
    months = {parts: _month_number(parts, are_starts) for parts in days}
    taken = set(months.values())
    are_days = any(day not in _AROUND_MONTH_END for _, day in days.values())
    # Without years, "January 1" and "December 31" would look like two months in a row.
    are_days |= not are_starts and any(day == 1 and not p.years for p, (_, day) in days.items())
    if are_days or len(taken) < len(months):
        return {parts: replace(parts, quarter=None) for parts in days if parts.quarter}

    # Where no year is given, January follows December.
    taken |= {month + turn for month in taken if month < 12 for turn in (-12, 12)}

    def is_in_run(month: int, step: int, least: int) -> bool:
        starts = (month - step * before for before in range(least))
        return any(all(start + step * n in taken for n in range(least)) for start in starts)

    is_monthly = any(is_in_run(month, 1, 2) for month in taken)
    spans = {}
    for parts, month in months.items():
        if step == 1 or is_in_run(month, 1, 2) or (is_monthly and not step and len(months) > 3):
            spans[parts] = _span(parts, month, 1, are_starts)
        elif step == 3 or is_in_run(month, 3, 3):
            spans[parts] = _span(parts, month, 3, are_starts)
    return spans


def _month_number(parts: PeriodParts, is_start: bool) -> int:
    assert parts.day
    if parts.end and not is_start:
        year, month = closing_month(parts.end)
    else:
        year, month = parts.years[0] if parts.years else 0, parts.day[0]
    return 12 * year + month - 1


def _span(parts: PeriodParts, first_month: int, months: int, is_start: bool) -> PeriodParts:
    if not is_start or not parts.years:
        return replace(parts, quarter=None, months=months)
    year, month = divmod(first_month + months - 1, 12)
    return PeriodParts((year,), (month + 1, monthrange(year, month + 1)[1]), months=months)
