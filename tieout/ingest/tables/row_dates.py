"""What dates a row: its own label, its groups', or the balances above and below it."""

import re
from collections.abc import Iterator, Sequence
from datetime import timedelta
from functools import lru_cache
from itertools import pairwise

from tieout.text.periods import PeriodParts, is_period, read_parts
from tieout.text.units import without_units

BALANCE = re.compile(
    r"(?:(?:beginning|ending|opening|closing) )?balances?\b|saldo\b|stand\b"
    r"|[^\d]{0,80}\b(?:at|as of|am|zum) [\w., ]{6,20}\d{4}$|as (?:of|at) ",
    re.I,
)
_OPENING = re.compile(r"beginning|opening", re.I)
_LONGEST_YEAR = timedelta(weeks=53)
_LONGEST_MONTH = timedelta(days=31)
_DAY = timedelta(days=1)


def dates_of_rows(paths: Sequence[tuple[str, ...]]) -> list[str]:
    """What dates each row: its labels, or else the two balances that it moves between."""
    dates = [_dates_in(path) for path in paths]
    for first, last, span in _roll_forwards(paths):
        dates[first:last] = [own or span for own in dates[first:last]]
    return dates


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
            is_first_day = opening.day == 1 and (closing + _DAY).day == 1
            is_span = timedelta(weeks=3) < closing - opening <= _LONGEST_YEAR
            span = f"{opening if is_first_day else opening + _DAY} to {closing}" if is_span else ""
        if span:
            yield above + 1, below, span


def is_ledger(row_dates: Sequence[str]) -> bool:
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
    return is_period(without_units(label)) or bool(BALANCE.match(label) and len(parts.years) == 1)
