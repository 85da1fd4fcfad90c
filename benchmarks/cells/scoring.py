"""One rule for every reader: a cell is right if its value, row label and column all are."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from decimal import Decimal

from tieout.domain.document import Box, Cell

_FIGURE = re.compile(r"\$?(?P<minus>[(−-])?\$?(?P<digits>\d[\d,]*(?:\.\d+)?|\.\d+)%?\)?%?")
_FOOTNOTE = re.compile(r"\((?:\d|[a-z])\)|(?<=[a-z)]{2})\d$")
_DASH = re.compile(r"\$?[—–-]%?")


@dataclass(frozen=True)
class Column:
    """In words: `needed` tell it from its neighbours, and `rivals` are theirs alone."""

    needed: frozenset[str]
    lowest: frozenset[str]
    allowed: frozenset[str]
    rivals: frozenset[str]


@dataclass(frozen=True)
class Meaning:
    unit: str | None
    scale: int
    start: date | None
    end: date


@dataclass(frozen=True)
class Expected:
    """`labels` has more than one entry where the source does not show whether a line wraps."""

    page: int
    labels: tuple[str, ...]
    column: Column
    value: Decimal | None
    is_primary: bool = True
    point: tuple[float, float] | None = None
    meaning: Meaning | None = None


@dataclass(frozen=True)
class Found:
    """A cell as a reader gives it. A dash has no value."""

    page: int
    label: str
    header: str
    value: Decimal | None
    box: Box
    cell: Cell | None = None


@dataclass(frozen=True)
class Verdict:
    """`fault` is empty for a right cell. A "header" is near, but is incomplete or has strays."""

    expected: Expected
    found: Found | None
    fault: str


_FAULTS = ("", "header", "column", "label", "value", "missed")


def words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"[a-z]+|\d+", _FOOTNOTE.sub("", text.lower())))


def columns_of(paths: Sequence[Sequence[str]]) -> list[Column]:
    """From each column's headers, outermost first."""
    own = [words(" ".join(path)) for path in paths]
    shared = frozenset.intersection(*own) if len(own) > 1 else frozenset()
    everything = frozenset().union(*own)
    return [
        Column(mine - shared, words("".join(path[-1:])) - shared, mine, everything - mine)
        for path, mine in zip(paths, own, strict=True)
    ]


def printed_value(text: str) -> Decimal | None:
    match = _FIGURE.fullmatch("".join(text.split()))
    if not match:
        return None
    return Decimal(match["digits"].replace(",", "")) * (-1 if match["minus"] else 1)


def is_dash(text: str) -> bool:
    return bool(_DASH.fullmatch("".join(text.split())))


def judge(truth: Sequence[Expected], cells: Sequence[Found]) -> Iterator[Verdict]:
    """A cell that is found right is used up, so that it cannot stand for two."""
    pages = {expected.page for expected in truth}
    unused = [cell for cell in cells if cell.page in pages]
    for expected in truth:
        verdicts = (Verdict(expected, c, _fault(expected, c)) for c in _near(expected, unused))
        missed = Verdict(expected, None, "missed")
        best = min(verdicts, key=lambda verdict: _FAULTS.index(verdict.fault), default=missed)
        if best.found and best.fault in ("", "header"):
            unused.remove(best.found)
        yield best


def has_period(cell: Cell, meaning: Meaning) -> bool:
    """The same last day and length. A bare year passes only for a year, or for its end."""
    if (period := cell.period) is None:
        return False
    months = round((meaning.end - meaning.start).days / 30.4) if meaning.start else None
    if period.end is None:
        is_year = not period.is_interim and months in (None, 12)
        return is_year and period.fiscal_year == meaning.end.year
    has_length = period.months == months or (period.months is None and months == 12)
    return period.end == meaning.end and (has_length or months is None)


def _near(expected: Expected, cells: Sequence[Found]) -> list[Found]:
    on_page = (cell for cell in cells if cell.page == expected.page)
    if expected.point is None:
        return [cell for cell in on_page if cell.value == expected.value]
    x, y = expected.point
    return [c for c in on_page if c.box.left <= x <= c.box.right and c.box.top <= y <= c.box.bottom]


def _fault(expected: Expected, found: Found) -> str:
    header, column = words(found.header), expected.column
    if found.value != expected.value:
        return "value"
    if _squashed(found.label) not in map(_squashed, expected.labels):
        return "label"
    if not column.lowest <= header or header & column.rivals:
        return "column"
    return "" if column.needed <= header <= column.allowed else "header"


def _squashed(label: str) -> str:
    """The sources lose spaces and punctuation, and keep footnote marks."""
    return re.sub(r"[^a-z\d]", "", _FOOTNOTE.sub("", "".join(label.lower().split()).rstrip(":")))
