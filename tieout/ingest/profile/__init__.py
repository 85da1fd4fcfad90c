"""A document's issuer, type, period and language: from the user, its tags, its words, its name."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from pathlib import PurePosixPath

from tieout.domain.document import Heading, Profile
from tieout.domain.overrides import Overrides
from tieout.domain.period import FiscalCalendar, Period, closing_month
from tieout.ingest.profile.currency import presentation_currency
from tieout.ingest.profile.document_type import document_type
from tieout.ingest.profile.issuer import REPORT_TITLE, issuer_of
from tieout.ingest.profile.wording import Wording
from tieout.ingest.readers import Declared, RawBlock, Reading
from tieout.ingest.tables.grid import Grid
from tieout.text.language import language_of
from tieout.text.periods import PeriodParts, read_parts

_OPENING_LINES = 40
_DATE = r"(?:[\d./-]{10}|(?:[A-Za-z]+\.? ?\d\d?|\d\d?(?:\.|st|th)? [^\W\d]+)(?: ?,? ?\d{4})?)"
_YEAR_END = re.compile(rf"\b(?:years?|5[23] weeks) (?:end(?:ed|ing)|to) (?:on )?{_DATE}", re.I)
_PERIOD_END = re.compile(
    rf"\b(?:year|quarter(?:ly period)?|\w+ (?:months|weeks)) (?:end(?:ed|ing)|to) (?:on )?{_DATE}",
    re.I,
)
_AS_OF = re.compile(
    rf"\b(?:as (?:of|at)|stand|zum|(?:production |publication )date):? {_DATE}",
    re.I,
)
_FUND_COSTS = re.compile(
    r"(?i:ongoing charges?|laufende kosten)|(?s:\b(?:ETF|[Ff]und)\b.{0,3000}[Ee]xpense ratio)"
)
_COMPARISON = re.compile(
    rf"\b(?:from|than|compared (?:to|with)|over) (?:in )?the {_PERIOD_END.pattern}", re.I
)
_FORECAST = re.compile(r"\d\d ?[EFBP]\b|(?i:estimate|forecast|guidance|outlook|budget|prognose)")
_FISCAL_YEAR = re.compile(r"\bfiscal (?:year )?(20\d\d)\b", re.I)


def read_profile(name: str, reading: Reading, overrides: Overrides) -> Profile:
    texts = [text for block in reading.blocks for text in _texts(block)]
    if reading.declared.is_collection:
        found = Profile(PurePosixPath(name).stem, type="collection")
    else:
        found = _described(re.sub(r"[_\W]+", " ", PurePosixPath(name).stem), reading, texts)
    period = found.period
    if overrides.period:
        period = _named_period(read_parts(overrides.period), found.calendar)
    return replace(
        found,
        company=overrides.company or found.company,
        type=overrides.type or found.type,
        period=period,
        language=overrides.language or language_of(texts),
    )


def _described(file_name: str, reading: Reading, texts: Sequence[str]) -> Profile:
    blocks, declared = reading.blocks, reading.declared
    opening, everything = texts[:_OPENING_LINES], "\n".join(texts)
    headings = [block.text for block in blocks[:_OPENING_LINES] if isinstance(block, Heading)]
    grids = [block for block in blocks if isinstance(block, Grid)]
    headers = (" ".join(path) for grid in grids for path in grid.headers[1:4])
    columns = [read_parts(header) for header in headers if not _FORECAST.search(header)]
    kind = declared.form or document_type(opening) or _fund_sheet(reading, everything)
    if kind in ("fact sheet", "key information document") and (stated := _dated(opening)):
        calendar = FiscalCalendar()
    else:
        stated = _declared_period(declared) or _stated_period(opening, headings)
        stated = stated or _latest_period(columns) or _dated(opening)
        tagged = _declared_calendar(declared) or _tagged_calendar(grids)
        calendar = tagged or _calendar(everything, stated, columns)
    return Profile(
        title=next(iter(headings), ""),
        company=declared.company or issuer_of(opening, everything, file_name),
        period=_named_period(stated or read_parts(file_name), calendar),
        calendar=calendar,
        type=kind or document_type([file_name]),
        currency=presentation_currency(Wording(blocks), kind),
    )


def _fund_sheet(reading: Reading, everything: str) -> str | None:
    """It seldom calls itself one, but is short and says what the fund costs."""
    return "fact sheet" if reading.pages <= 4 and _FUND_COSTS.search(everything) else None


def _named_period(parts: PeriodParts, calendar: FiscalCalendar) -> Period | None:
    period = parts.period("", calendar)
    return period and replace(period, label=period.name)


def _declared_period(declared: Declared) -> PeriodParts | None:
    if not (end := declared.period_end):
        return None
    months = 3 if declared.quarter in (1, 2, 3) else 12
    return PeriodParts((end.year,), (end.month, end.day), months=months)


def _declared_calendar(declared: Declared) -> FiscalCalendar | None:
    if not (end := declared.period_end):
        return None
    months_to_go = 3 * (4 - (declared.quarter or 4))
    calendar = FiscalCalendar((closing_month(end)[1] + months_to_go - 1) % 12 + 1)
    return replace(calendar, named_for_start=declared.fiscal_year == calendar.place(end)[0] - 1)


def _tagged_calendar(grids: Sequence[Grid]) -> FiscalCalendar | None:
    facts = (cell.xbrl for grid in grids for row in grid.rows for cell in row.cells if cell.xbrl)
    year_ends = (f.end for f in facts if f.start and f.end and 360 < (f.end - f.start).days < 372)
    months = Counter(closing_month(end)[1] for end in year_ends)
    return FiscalCalendar(months.most_common(1)[0][0]) if months else None


def _dated(opening: Sequence[str]) -> PeriodParts | None:
    """A fact sheet has no period, but is "as of" a day."""
    days = map(read_parts, _AS_OF.findall("\n".join(opening)))
    return next((parts for parts in days if parts.end), None)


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
    stated = map(read_parts, [*_PERIOD_END.findall(_COMPARISON.sub("", " ".join(cover))), *titles])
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
        if columns and ends == list(columns) and all(p == PeriodParts(p.years) for p in ends):
            # Columns of bare years are "as at" the day that ends the year.
            ends = [read_parts(text) for text in _AS_OF.findall(everything)]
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
