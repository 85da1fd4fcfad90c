"""What dates a row: its own label, its groups', or the balances above and below it."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import timedelta
from itertools import chain, pairwise, takewhile
from typing import NamedTuple

from tieout.ingest.tables.column_dates import Path, is_numbered_part, span_between
from tieout.text.date_spelling import MONTH, MONTHS, month_named
from tieout.text.periods import PeriodParts, is_period, names_fiscal_year, read_dating, read_parts
from tieout.text.units import without_units

BALANCE = re.compile(
    r"(?:(?:beginning|ending|opening|closing) )?balances?\b|saldo\b|stand\b"
    r"|as (?:of|at) |at |(?:\D|(?<=tier )\d|(?<=level )\d){0,80}\b(?:at|as of|am|zum) "
    r"(?:[\w., ]{6,20}\d{4}|\d\d?[./]\d\d?[./]\d\d(?:\d\d)?)$"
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
_OF_A_BALANCE = re.compile(r"(?:\w+ )?(?:exercisable|vested and|expected to vest)\b", re.I)
_SPAN_AT_END = re.compile(
    r"\b((?:\w+[ -](?:month|week)s?(?: period)?|year|quarter) ended .{6,20}\d{4})\)?$", re.I
)
_OPENING = re.compile(r"beginning|opening", re.I)
_LONGEST_MONTH = timedelta(days=31)
_DAY = timedelta(days=1)


class _Balance(NamedTuple):
    row: int
    label: str
    parts: PeriodParts


def dates_of_rows(paths: Sequence[Path]) -> list[str]:
    """What dates each row: its labels, or else the two balances that it moves between."""
    dating = _dating_labels(paths)
    dates = [_dates_in([dating[label] for label in path if label in dating]) for path in paths]
    ends = ((at, dating.get(path[-1])) for at, path in enumerate(paths) if path)
    balances = [_Balance(at, *end) for at, end in ends if end and end[1].months is None]
    for first, last, span in _roll_forwards(balances):
        for at in () if all(dates[first:last]) else (first - 1, last):
            dates[at] = dates[at] if BALANCE.match(dates[at]) else f"As of {dates[at]}"
        dates[first:last] = [own or span for own in dates[first:last]]
    for first, last, span in _parts_of_years(balances):
        dates[first:last] = [own or span for own in dates[first:last]]
    for balance in balances[-1:]:
        # "Exercisable" under the closing number of options is a part of that number.
        rest = range(balance.row + 1, len(paths)) if BALANCE.match(balance.label) else ()
        for at in takewhile(lambda at: paths[at] and _OF_A_BALANCE.match(paths[at][-1]), rest):
            dates[at] = dates[at] or dates[balance.row]
    return dates


def row_parts(text: str) -> PeriodParts:
    """What a row's text from `dates_of_rows` says. A month may stand by its name alone."""
    parts = read_dating(text)
    if not parts.day and (month := next(filter(None, map(month_named, text.split())), None)):
        return replace(parts, day=(month, 0))
    return parts


def span_named(label: str) -> str | None:
    """The end of a label such as "Profit for the year ended 31 March 2024"."""
    match = _SPAN_AT_END.search(label) if "nded " in label else None
    return match[1] if match and read_parts(match[1]).end else None


def is_ledger(dates: Iterable[PeriodParts]) -> bool:
    """Whether rows are of days or months. There, 3 January is not the end of a 53-week year."""
    days = sorted({parts.end for parts in dates if parts.end and not parts.months})
    # The day after a closing balance is the next opening one.
    gaps = (later - day for day, later in pairwise(days) if (later.day, later - day) != (1, _DAY))
    return any(gap <= _LONGEST_MONTH for gap in gaps) or any(7 < day.day < 22 for day in days)


def _dating_labels(paths: Sequence[Path]) -> dict[str, tuple[str, PeriodParts]]:
    """The labels that date their rows, each as it is to be read and with what it says."""
    labels = set(chain.from_iterable(paths))
    # Among rows "1000" and "4000", a row "2020" is an account too.
    numbers = {label for label in labels if len(label) == 4 and label.isdigit()}
    if 2 * sum(map(is_period, numbers)) < len(numbers):
        labels -= numbers
    dating = {label: (label, read_parts(label)) for label in labels if _is_dated(label)}
    own = {path[-1] for path in paths if path} - dating.keys()
    groups = {label for path in paths for label in path[:-1]} - dating.keys()
    spans = ((label, span) for label in groups if (span := span_named(label)))
    others = chain(_named_balances(own), spans)
    return dating | {label: (text, read_parts(text)) for label, text in others}


def _named_balances(labels: Iterable[str]) -> Iterator[tuple[str, str]]:
    """Each label that is a balance's name and a day, with "Balance at" and that day."""
    found = [m for m in map(_NAME_AND_DAY.fullmatch, labels) if m and not _EVENT.search(m["name"])]
    names = Counter(match["name"].lower() for match in found)
    for match in found:
        is_balance = names[match["name"].lower()] > 1 or BALANCE.match(match["name"])
        if is_balance and not _OPENING.match(match.string):
            yield match.string, f"{NAMED_BALANCE}{match['day']}"


def _dates_in(dated: Sequence[tuple[str, PeriodParts]]) -> str:
    """The innermost year, with the labels that complete it: "Q1", "Three months ended"."""
    outer = [at for at, (_, parts) in enumerate(dated) if parts.years][:-1]
    return " ".join(dated[at][0] for at in reversed(range(len(dated))) if at not in outer)


def _roll_forwards(balances: Sequence[_Balance]) -> Iterator[tuple[int, int, str]]:
    days = [(balance, end) for balance in balances if (end := balance.parts.end)]
    span = ""
    for (above, opening), (below, closing) in pairwise(days):
        # Rows between a closing balance and the next opening one, such as a dividend a share,
        # are of the period just closed.
        if _OPENING.match(above.label) or not _OPENING.match(below.label):
            days_moved = (span_between(opening, closing) or PeriodParts()).days
            span = f"{closing - _DAY * (days_moved - 1)} to {closing}" if days_moved else ""
        if span:
            yield above.row + 1, below.row, span


def _parts_of_years(balances: Sequence[_Balance]) -> Iterator[tuple[int, int, str]]:
    """Between balances at January 1 and June 30, whose year is the column's, are six months."""
    days = [(b, b.parts.day) for b in balances if b.parts.day and not b.parts.years]
    for (above, opening), (below, closing) in zip(days[::2], days[1::2], strict=False):
        months = (closing[0] - opening[0] + (opening[1] == 1)) % 12
        if months in (3, 6, 9) and closing[1] > 1 and BALANCE.match(below.label):
            span = f"{months} months ended {MONTHS[closing[0] - 1]} {closing[1]}"
            yield above.row + 1, below.row, span


def _is_dated(label: str) -> bool:
    if (parts := read_parts(label)) == PeriodParts():
        return bool(month_named(label))
    is_fiscal_month = month_named(label.partition(" ")[0]) and names_fiscal_year(label)
    if len(label) < 24 and (is_fiscal_month or is_numbered_part(label)):
        return True
    return is_period(without_units(label)) or bool(BALANCE.match(label) and len(parts.years) == 1)
