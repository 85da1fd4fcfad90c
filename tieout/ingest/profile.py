"""A document's title, issuer, period and fiscal calendar, from its own words."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from tieout.domain.document import Heading, Profile
from tieout.domain.period import FiscalCalendar, closing_month
from tieout.ingest.issuer import REPORT_TITLE, issuer_of
from tieout.ingest.readers import RawBlock
from tieout.ingest.tables.grid import Grid
from tieout.text.periods import PeriodParts, read_parts

_OPENING_LINES = 40
_DATE = r"(?:[A-Za-z]+\.? ?\d\d?|\d\d? [A-Za-z]+)(?: ?,? ?\d{4})?"
_YEAR_END = re.compile(rf"\b(?:years?|5[23] weeks) (?:end(?:ed|ing)|to) (?:on )?{_DATE}", re.I)
_PERIOD_END = re.compile(
    rf"\b(?:year|quarter(?:ly period)?|\w+ (?:months|weeks)) (?:end(?:ed|ing)|to) (?:on )?{_DATE}",
    re.I,
)
_FISCAL_YEAR = re.compile(r"\bfiscal (?:year )?(20\d\d)\b", re.I)


def read_profile(blocks: Sequence[RawBlock]) -> Profile:
    texts = [text for block in blocks for text in _texts(block)]
    opening, everything = texts[:_OPENING_LINES], "\n".join(texts)
    headings = [block.text for block in blocks[:_OPENING_LINES] if isinstance(block, Heading)]
    grids = [block for block in blocks if isinstance(block, Grid)]
    columns = [read_parts(" ".join(path)) for grid in grids for path in grid.headers[1:4]]
    stated = _stated_period(opening, headings) or _latest_period(columns)
    calendar = _calendar(everything, stated, columns)
    period = stated.period("", calendar) if stated else None
    return Profile(
        title=next(iter(headings), ""),
        company=issuer_of(opening, everything),
        period=period and replace(period, label=period.name),
        calendar=calendar,
    )


def _texts(block: RawBlock) -> list[str]:
    if not isinstance(block, Grid):
        return [block.text]
    return [*(" ".join(path) for path in block.headers if path), *(row.label for row in block.rows)]


def _stated_period(opening: Sequence[str], headings: Sequence[str]) -> PeriodParts | None:
    titles = [
        text for text in headings[:3] if REPORT_TITLE.search(text) and " Act " not in text.title()
    ]
    # Further down, a long paragraph is likelier to mention last year's report than this one.
    cover = [text for index, text in enumerate(opening) if index < 5 or len(text) < 250]
    stated = map(read_parts, [*_PERIOD_END.findall(" ".join(cover)), *titles])
    return next((parts for parts in stated if len(parts.years) == 1), None)


def _latest_period(columns: Sequence[PeriodParts]) -> PeriodParts | None:
    """A release has no cover, but its tables keep coming back to the period that it reports."""
    dated = Counter(parts for parts in columns if len(parts.years) == 1)
    years = Counter(parts.years for parts in dated.elements())
    usual = [parts for parts in dated if years[parts.years] * 3 > max(years.values())]

    def order(parts: PeriodParts) -> tuple[object, ...]:
        return (
            parts.years,
            parts.months == 12,
            parts.quarter or 0,
            parts.day or (0, 0),
            dated[parts],
        )

    return max(usual, key=order, default=None)


def _calendar(
    everything: str, stated: PeriodParts | None, columns: Sequence[PeriodParts]
) -> FiscalCalendar:
    if stated and stated.end and stated.months == 12:
        ends = [stated]
    else:
        ends = [read_parts(text) for text in _YEAR_END.findall(everything)] or list(columns)
    days = [
        date(2000, p.day[0], min(p.day[1], 28) or 28)
        for p in ends
        if p.day and p.months in (None, 12)
    ]
    months = Counter(closing_month(day)[1] for day in days)
    if stated and stated.end and stated.months != 12 and len(months) > 1:
        del months[closing_month(stated.end)[1]]
    calendar = FiscalCalendar(months.most_common(1)[0][0] if months else 12)
    if calendar.end_month > 2 or not stated or not stated.end:
        return calendar
    # Retailers close in January, and some name that year for the eleven months before.
    year = calendar.place(stated.end)[0]
    mentions = Counter(map(int, _FISCAL_YEAR.findall(everything)))
    return replace(calendar, named_for_start=mentions[year - 1] > 2 * mentions[year])
