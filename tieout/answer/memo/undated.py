"""Words of time with no year, such as "in Q2", which the period looked for may not answer to."""

import re
from collections.abc import Iterator, Sequence

from tieout.domain.period import Period

_ORDINALS = ("first", "second", "third", "fourth")
_MONTHS = {"three": 3, "six": 6, "nine": 9, "twelve": 12}
_QUARTER = re.compile(rf"\b(?:Q([1-4])|({'|'.join(_ORDINALS)})[- ]quarter)\b", re.I)
_LENGTH = re.compile(rf"\b(?:({'|'.join(_MONTHS)})[- ]months?|(?:first|second)[- ]half)\b", re.I)
_YEAR_END = re.compile(r"\byear[- ]end\b", re.I)
_ANOTHER = re.compile(
    r"\b(?:(?:prior|previous|preceding) quarter|quarter[- ]o(?:ver|n)[- ]quarter|sequentially)\b"
    r"|^(?:in|at|for) the (?:prior|previous|preceding)[- ]year\b(?=[^,]*,)",
    re.I,
)


def unmet(words: str, periods: Sequence[Period]) -> str | None:
    """The first of those words that none of the cited cells' periods bears out."""
    return next(_unmet(words, periods), None) if periods else None


def _unmet(words: str, periods: Sequence[Period]) -> Iterator[str]:
    days = [period for period in periods if period.end and not period.months]
    quarters = {period.quarter for period in periods} | {day.quarter or 4 for day in days}
    for said in _QUARTER.finditer(words):
        if int(said[1] or _ORDINALS.index(said[2].lower()) + 1) not in quarters:
            yield said[0]
    lengths = {period.months or (3 if period.quarter else 12) for period in periods}
    for said in _LENGTH.finditer(words):
        if not days and _MONTHS.get((said[1] or "").lower(), 6) not in lengths:
            yield said[0]
    if all(period.quarter not in (None, 4) for period in periods):
        yield from _YEAR_END.findall(words)
    yield from _ANOTHER.findall(words)
