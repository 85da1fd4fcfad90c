"""Each cell's period: from its column, else from its row, else from the table's caption."""

import re
from dataclasses import replace

from tieout.domain.period import FiscalCalendar, Period
from tieout.text.periods import PeriodParts, is_period, read_parts
from tieout.text.units import without_units

_BALANCE = re.compile(r"balances?\b", re.I)


class PeriodFinder:
    def __init__(self, corner: str, caption: str, calendar: FiscalCalendar) -> None:
        self._calendar = calendar
        self._around = read_parts(corner).or_else(_unambiguous(caption))
        self._found: dict[tuple[str, str], Period | None] = {}

    def period(self, row_path: tuple[str, ...], column_path: tuple[str, ...]) -> Period | None:
        dated = (label for label in reversed(row_path) if _is_dated(label))
        key = (next(dated, ""), " ".join(column_path))
        if key not in self._found:
            self._found[key] = self._read(*key)
        return self._found[key]

    def _read(self, row: str, column: str) -> Period | None:
        in_row, in_column = read_parts(row), read_parts(column)
        if _BALANCE.match(row) and in_row.years and not in_column.years:
            return in_row.period(row, self._calendar)
        own, around = in_column.or_else(in_row), self._around
        if own.years and not own.day and not self._names_one_day(around):
            around = replace(around, day=None)
        parts = own.or_else(around)
        if not parts.years:
            return None
        label = column if in_column.years else row if in_row.years else str(parts.years[0])
        return parts.period(
            " ".join(without_units(label).replace("()", "").split()), self._calendar
        )

    @staticmethod
    def _names_one_day(around: PeriodParts) -> bool:
        """ "January 1, 2023 and January 2, 2022" over "2022" and "2021" dates neither column."""
        return around.day is not None and (not around.years or around.day[1] >= 30)


def _is_dated(label: str) -> bool:
    return is_period(without_units(label)) or bool(
        _BALANCE.match(label) and read_parts(label).years
    )


def _unambiguous(caption: str) -> PeriodParts:
    """What a caption says of the period, less what it says twice: "three and six months"."""
    parts = read_parts(caption)
    halves = [read_parts(half) for half in re.split(r"\band\b", caption)]
    if len({half.day for half in halves if half.day}) > 1:
        parts = replace(parts, day=None)
    lengths = {half.months for half in halves if half.months}
    if len(lengths) > 1 or re.search(r"\b(?:three|quarter)\b[\w -]{0,16}\band\b", caption, re.I):
        parts = replace(parts, months=None, days=None, quarter=None)
    return parts
