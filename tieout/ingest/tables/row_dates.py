"""What dates a row: its own label, its groups', or the balances above and below it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import timedelta
from functools import cache, lru_cache
from itertools import pairwise

from tieout.ingest.tables.column_dates import is_numbered_part, span_between
from tieout.text.date_spelling import MONTH, MONTHS, month_named
from tieout.text.periods import PeriodParts, is_period, names_fiscal_year, read_dating, read_parts
from tieout.text.units import without_units

BALANCE = re.compile(
    r"(?:(?:beginning|ending|opening|closing) )?balances?\b|saldo\b|stand\b"
    r"|[^\d]{0,80}\b(?:at|as of|am|zum) [\w., ]{6,20}\d{4}$|as (?:of|at) "
    r"|[^\d]{0,40}\b(?:outstanding|(?:non-?|un)vested|exercisable)\b[^\d]{0,30}"
    r"(?: on|,| [-–—]) [\w., ]{6,20}\d{4}$",
    re.I,
)
# "Goodwill, January 1, 2023" is a balance where "Goodwill" comes again with another date.
_NAME_AND_DAY = re.compile(
    rf"(?P<name>\D{{3,80}}?)(?:,| ?[-–—:]| at| as of| as at| on) ?"
    rf"(?P<day>(?:{MONTH}\.? \d\d?|\d\d? {MONTH})(?:,? \d{{4}})?)",
    re.I,
)
_EVENT = re.compile(r"\b(?:due|matur|expir|issue|paid|payable|declared|grant|dividend|end)", re.I)
NAMED_BALANCE = "Balance at "
_OPENING = re.compile(r"beginning|opening", re.I)
_LONGEST_MONTH = timedelta(days=31)
_DAY = timedelta(days=1)


def dates_of_rows(paths: Sequence[tuple[str, ...]]) -> list[str]:
    """What dates each row: its labels, or else the two balances that it moves between."""
    paths = _with_plain_balances(_without_account_numbers(paths))
    dates = list(map(cache(_dates_in), paths))
    for first, last, span in _roll_forwards(paths):
        are_movements = not all(dates[first:last])
        dates[first:last] = [own or span for own in dates[first:last]]
        for at in (first - 1, last) if are_movements else ():
            dates[at] = dates[at] if BALANCE.match(dates[at]) else f"As of {dates[at]}"
    for first, last, span in _parts_of_years(paths):
        dates[first:last] = [own or span for own in dates[first:last]]
    return dates


@lru_cache(maxsize=8192)
def row_parts(text: str) -> PeriodParts:
    """What a row's text from `dates_of_rows` says. A month may stand by its name alone."""
    parts = read_dating(text)
    if not parts.day and (month := next(filter(None, map(month_named, text.split())), None)):
        return replace(parts, day=(month, 0))
    return parts


def _without_account_numbers(paths: Sequence[tuple[str, ...]]) -> Sequence[tuple[str, ...]]:
    """Among rows "1000" and "4000", a row "2020" is an account too."""
    numbers = {path[-1] for path in paths if path and len(path[-1]) == 4 and path[-1].isdigit()}
    if 2 * sum(map(is_period, numbers)) >= len(numbers):
        return paths
    return [path[:-1] if path and path[-1] in numbers else path for path in paths]


def _with_plain_balances(paths: Sequence[tuple[str, ...]]) -> Sequence[tuple[str, ...]]:
    """With "Balance at January 1" for each balance that is a name and a day."""
    labels = {path[-1] for path in paths if path and not _is_dated(path[-1])}
    found = [m for m in map(_NAME_AND_DAY.fullmatch, labels) if m and not _EVENT.search(m["name"])]
    names = Counter(match["name"].lower() for match in found)
    plain = {
        match.string: f"{NAMED_BALANCE}{match['day']}"
        for match in found
        if (names[match["name"].lower()] > 1 or BALANCE.match(match["name"]))
        and not _OPENING.match(match.string)
    }
    if not plain:
        return paths
    return [(*path[:-1], plain.get(path[-1], path[-1])) if path else path for path in paths]


def _dates_in(path: tuple[str, ...]) -> str:
    """The innermost year, with the labels that complete it: "Q1", "Three months ended"."""
    dated = [label for label in reversed(path) if _is_dated(label)]
    further_years = [label for label in dated if read_parts(label).years][1:]
    return " ".join(label for label in dated if label not in further_years)


def _roll_forwards(paths: Sequence[tuple[str, ...]]) -> Iterator[tuple[int, int, str]]:
    days = ((at, read_parts(path[-1]).end) for at, path in enumerate(paths) if _is_balance(path))
    span = ""
    for (above, opening), (below, closing) in pairwise((at, day) for at, day in days if day):
        # Rows between a closing balance and the next opening one, such as a dividend a share,
        # are of the period just closed.
        is_between = _OPENING.match(paths[below][-1]) and not _OPENING.match(paths[above][-1])
        if not is_between:
            days_moved = (span_between(opening, closing) or PeriodParts()).days
            span = f"{closing - _DAY * (days_moved - 1)} to {closing}" if days_moved else ""
        if span:
            yield above + 1, below, span


def _parts_of_years(paths: Sequence[tuple[str, ...]]) -> Iterator[tuple[int, int, str]]:
    """Between balances at January 1 and June 30, whose year is the column's, are six months."""
    rows = [(at, read_parts(path[-1])) for at, path in enumerate(paths) if _is_balance(path)]
    days = [(at, parts.day) for at, parts in rows if parts.day and not parts.years]
    for (above, opening), (below, closing) in zip(days[::2], days[1::2], strict=False):
        months = (closing[0] - opening[0] + (opening[1] == 1)) % 12
        if months in (3, 6, 9) and closing[1] > 1 and BALANCE.match(paths[below][-1]):
            yield above + 1, below, f"{months} months ended {MONTHS[closing[0] - 1]} {closing[1]}"


def is_ledger(row_dates: Iterable[str]) -> bool:
    """Whether rows are of days or months. There, 3 January is not the end of a 53-week year."""
    bare = map(
        read_parts, (text for text in row_dates if is_period(text) and not BALANCE.match(text))
    )
    days = sorted({parts.end for parts in bare if parts.end and not parts.months})
    # The day after a closing balance is the next opening one.
    gaps = (later - day for day, later in pairwise(days) if (later.day, later - day) != (1, _DAY))
    return any(gap <= _LONGEST_MONTH for gap in gaps) or any(7 < day.day < 22 for day in days)


def _is_balance(path: tuple[str, ...]) -> bool:
    return bool(path) and _is_dated(path[-1]) and read_parts(path[-1]).months is None


@lru_cache(maxsize=8192)
def _is_dated(label: str) -> bool:
    if (parts := read_parts(label)) == PeriodParts():
        return bool(month_named(label))
    is_fiscal_month = month_named(label.partition(" ")[0]) and names_fiscal_year(label)
    if len(label) < 24 and (is_fiscal_month or is_numbered_part(label)):
        return True
    is_balance = BALANCE.match(label) and (len(parts.years) == 1 or label.startswith(NAMED_BALANCE))
    return is_period(without_units(label)) or bool(is_balance)
