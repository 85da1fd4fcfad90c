"""Whose document this is and for which period, from its own words."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from tieout.domain.document import Heading, Profile
from tieout.domain.period import FiscalCalendar, closing_month
from tieout.ingest.readers import RawBlock
from tieout.ingest.tables.grid import Grid
from tieout.text.names import legal_names, name_words
from tieout.text.periods import PeriodParts, read_parts

_OPENING_BLOCKS = 40
_REGISTRANT = re.compile(r"\(?exact name of (?:the )?registrant", re.I)
_LISTED = re.compile(r"((?:[A-Z0-9][\w.,’'-]* (?:& )?){1,5})\((?:NYSE|NASDAQ|Nasdaq|LSE|TSX)\b")
_DATE = r"(?:[A-Za-z]+\.? ?\d\d?|\d\d? [A-Za-z]+)(?: ?,? ?\d{4})?"
_YEAR_END = re.compile(rf"\b(?:years?|5[23] weeks) (?:end(?:ed|ing)|to) (?:on )?{_DATE}", re.I)
_PERIOD_END = re.compile(
    rf"\b(?:year|quarter(?:ly period)?|\w+ (?:months|weeks)) (?:end(?:ed|ing)|to) (?:on )?{_DATE}",
    re.I,
)
_FISCAL_YEAR = re.compile(r"\bfiscal (?:year )?(20\d\d)\b", re.I)


def read_profile(blocks: Sequence[RawBlock]) -> Profile:
    texts = [_text(block) for block in blocks]
    opening = texts[:_OPENING_BLOCKS]
    headings = [block.text for block in blocks[:_OPENING_BLOCKS] if isinstance(block, Heading)]
    everything = "\n".join(texts)
    stated = _stated_period(opening, headings, blocks)
    calendar = _calendar(everything, stated, blocks)
    period = stated and stated.period("", calendar)
    return Profile(
        title=next(iter(headings), ""),
        company=_company(opening, everything),
        period=period and replace(period, label=period.name),
        calendar=calendar,
    )


def _text(block: RawBlock) -> str:
    if not isinstance(block, Grid):
        return block.text
    return "\n".join(" ".join(path) for path in block.headers)


def _company(opening: Sequence[str], everything: str) -> str | None:
    """The registrant of a filing, the issuer of a release, else the name most often written."""
    for before, text in zip(["", *opening], opening, strict=False):
        if found := _REGISTRANT.search(text):
            name = text[: found.start()].strip() or before
            if 0 < len(name) < 80 and not re.search(r"\d{3}|commission", name, re.I):
                return name
    if listed := _LISTED.search("\n".join(opening)):
        return listed[1].strip()
    names = legal_names(everything)
    counts = Counter(map(name_words, names))
    for name in legal_names("\n".join(opening[:5])):
        counts[name_words(name)] += len(names)
    if not counts:
        return None
    likeliest, count = counts.most_common(1)[0]
    return next(name for name in names if name_words(name) == likeliest) if count > 1 else None


def _stated_period(
    opening: Sequence[str], headings: Sequence[str], blocks: Sequence[RawBlock]
) -> PeriodParts | None:
    candidates = [*_PERIOD_END.findall(" ".join(opening)), *headings[:3]]
    stated = (parts for parts in map(read_parts, candidates) if len(parts.years) == 1)
    if parts := next(stated, None):
        return parts
    # A release has no cover, but its tables lead with the period that it reports.
    leading = Counter(
        parts
        for block in blocks
        if isinstance(block, Grid)
        and len((parts := read_parts(" ".join(block.headers[1]))).years) == 1
    )
    if not leading:
        return None
    commonest = leading.most_common(1)[0][0]
    return max(
        (parts for parts in leading if parts.years == commonest.years),
        key=lambda parts: (parts.months == 12, leading[parts]),
    )


def _calendar(
    everything: str, stated: PeriodParts | None, blocks: Sequence[RawBlock]
) -> FiscalCalendar:
    if stated and stated.end and stated.months == 12:
        ends = [stated]
    else:
        ends = [read_parts(text) for text in _YEAR_END.findall(everything)] or [
            read_parts(" ".join(path))
            for block in blocks
            if isinstance(block, Grid)
            for path in block.headers
        ]
    days = [replace(parts, years=(2000,)).end for parts in ends if parts.months in (None, 12)]
    months = Counter(closing_month(day)[1] for day in days if day)
    if stated and stated.end and stated.months != 12 and len(months) > 1:
        del months[closing_month(stated.end)[1]]
    calendar = FiscalCalendar(months.most_common(1)[0][0] if months else 12)
    if calendar.end_month > 2 or not stated or not stated.end:
        return calendar
    # Retailers close in January, and some name that year for the eleven months before.
    year = calendar.place(stated.end)[0]
    mentions = Counter(map(int, _FISCAL_YEAR.findall(everything)))
    return replace(calendar, named_for_start=mentions[year - 1] > 2 * mentions[year])
