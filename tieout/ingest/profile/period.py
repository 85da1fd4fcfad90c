"""The period that a document reports on, and the month in which its company's year ends."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date, timedelta
from itertools import pairwise

from tieout.domain.period import FiscalCalendar, closing_month
from tieout.ingest.profile.titles import REPORT_TITLE
from tieout.ingest.profile.wording import Wording
from tieout.ingest.readers import Declared
from tieout.ingest.tables.grid import Grid
from tieout.text.date_spelling import MONTH
from tieout.text.periods import PeriodParts, read_parts

_DATE = r"(?:[\d./-]{10}|(?:[A-Za-z]+\.? ?\d\d?|\d\d?(?:\.|st|th)? [^\W\d]+)(?: ?,? ?\d{4})?)"
_FULL_DATE = re.compile(
    rf"\b(?:{MONTH}\.? \d\d?(?:st|nd|rd|th)?,?|\d\d?(?:\.|st|nd|rd|th)? {MONTH}\.?,?) \d{{4}}\b",
    re.I,
)
_ENDED = rf"(?:end(?:ed|ing)|to) (?:on )?{_DATE}"
_YEAR_END = re.compile(
    rf"(?<!half[ -])\b(?:years?|(?:5[23]|fifty-t\w+)[ -]weeks?(?: period)?) {_ENDED}"
    rf"|exercice clos le {_DATE}",
    re.I,
)
# Our fiscal year ends on the last Saturday of September.
_YEAR_END_RULE = re.compile(
    r"\b(?:(?:fiscal|financial|accounting) year(?:[ -]end(?: is| date)?|(?: that| which)? ends)"
    rf"|balance date)\b[\w :|]{{0,45}}?\b(?:(?P<first>first) \w+ (?:in|of) )?(?P<month>{MONTH})\b"
    r"(?P<day> [1-7]\b)?",
    re.I,
)
_PERIOD_END = re.compile(
    r"\b(?:(?:half[ -])?year|(?:(?:first|second|third|fourth) )?quarter(?:ly period)?"
    rf"|[\w-]{{1,12}}[ -](?:months?|weeks?)(?: period)?) {_ENDED}",
    re.I,
)
_QUARTER_END = re.compile(
    rf"\b(?:(?:first|second|third|fourth)[ -]quarter|Q[1-4])\b[\w ,]{{0,24}}?"
    rf" \(?ended (?:on )?{_DATE}",
    re.I,
)
_AS_OF = re.compile(
    rf"\b(?:as (?:of|at|on)|stand|zum|(?:production |publication )date):? {_DATE}", re.I
)
_COMPARISON = re.compile(
    rf"\b(?:from|than|compared (?:to|with)|over) (?:in )?the {_PERIOD_END.pattern}", re.I
)
_FORECAST = re.compile(
    r"\d\d ?[EFBP]\b|(?i:estimate|forecast|guidance|outlook|budget|prognose|projected)"
)
_LOOKS_AHEAD = re.compile(r"\b(?:guid(?:ance|es)|outlook|expect\w*|forecasts?)\b", re.I)
# "... Results and Provides 2025 Guidance"
_SECOND_CLAUSE = re.compile(
    r"(?:[;,]| and| &) (?:provides|issues|raises|updates|initiates|reaffirms|announces|sets"
    r"|introduces|(?:\S+ ){1,3}(?:guidance|outlook))\b.*",
    re.I,
)
_RESULTS_FOR = re.compile(r"\b(?:announce|report|release)[sd]\b[^.]{0,60}?\bresults\b[^.]{0,70}")
_FISCAL_YEAR = re.compile(r"\bfiscal (?:year )?(20\d\d)\b")
_DAY_PAPERS = ("fact sheet", "key information document")
_LAST_WEEKS = timedelta(weeks=3)
_COVER_LINES = 8
_WIDEST_SHEET = 60
_LONGEST_TITLE = 160


def period_and_calendar(
    wording: Wording, declared: Declared, kind: str | None
) -> tuple[PeriodParts | None, FiscalCalendar | None]:
    """Either is None where the document does not settle it."""
    if kind in _DAY_PAPERS and (day := _dated(wording.opening) or _month_end(wording.opening)):
        return day, None
    issued = _day_of_issue(wording.opening)
    columns = list(_columns(wording, issued))
    stated = _declared_period(declared) or _stated_period(wording, issued)
    stated = stated or _latest_period(columns, issued) or _dated(wording.opening)
    if tagged := _declared_calendar(declared) or _tagged_calendar(wording.grids):
        return stated, tagged
    year_ends = _year_ends(wording)
    stated = stated and _with_its_day(stated, [*year_ends, *columns])
    month = _closing_month(wording, stated, year_ends, columns)
    if month is None:
        return stated, None
    calendar = FiscalCalendar(month, _is_named_for_start(wording, month, stated))
    if stated and stated.quarter and not stated.day:
        stated = _with_its_quarters_end(stated, calendar, wording, columns)
    return stated, calendar


def _declared_period(declared: Declared) -> PeriodParts | None:
    if not (end := declared.period_end):
        return None
    months = 3 if declared.quarter in (1, 2, 3) else 12
    return PeriodParts((end.year,), (end.month, end.day), months=months)


def _declared_calendar(declared: Declared) -> FiscalCalendar | None:
    if not (end := declared.period_end):
        return None
    calendar = FiscalCalendar(_after(_month_of(end), 3 * (4 - (declared.quarter or 4))))
    return replace(calendar, named_for_start=declared.fiscal_year == calendar.place(end)[0] - 1)


def _tagged_calendar(grids: Sequence[Grid]) -> FiscalCalendar | None:
    facts = (cell.xbrl for grid in grids for row in grid.rows for cell in row.cells if cell.xbrl)
    year_ends = (f.end for f in facts if f.start and f.end and 360 < (f.end - f.start).days < 372)
    month = _commonest(map(_month_of, year_ends))
    return FiscalCalendar(month) if month else None


def _columns(wording: Wording, issued: date | None) -> Iterator[PeriodParts]:
    """The periods that head columns, but for forecasts and the tables under a heading of them."""
    above = ""
    for block in wording.blocks:
        if not isinstance(block, Grid):
            above = block.text
        elif len(above) > _LONGEST_TITLE or not _LOOKS_AHEAD.search(above):
            # A report puts its own period first, and a sheet may run on to it from the left.
            heads = block.headers[1 : _WIDEST_SHEET if len(wording.grids) < 4 else 4]
            for at, head in enumerate(map(" ".join, heads)):
                parts = read_parts(head)
                if (at < 3 or parts.day or parts.quarter or issued) and not _FORECAST.search(head):
                    yield parts


def _day_of_issue(opening: Sequence[str]) -> date | None:
    """A date by itself on the cover, or in a release's dateline. A month's end may be a period."""
    for before, line in zip(["", *opening], opening[:_COVER_LINES], strict=False):
        found = _FULL_DATE.search(line, 0, 80)
        if not found or re.search(r"\b(?:end(?:ed|ing)|of|at|to|on)$", before, re.I):
            continue
        lead, rest = line[: found.start()], line[found.end() :]
        is_dateline = re.search(r"(?:^|[,(–—-] ?)$", lead) and re.match(r"\)? ?[–—(/-]", rest)
        day = read_parts(found[0]).end
        if day and (is_dateline or (found[0] == line and 7 < day.day < 24)):
            return day
    return None


def _dated(opening: Sequence[str]) -> PeriodParts | None:
    """A fact sheet has no period, but is "as of" a day."""
    days = map(read_parts, _AS_OF.findall("\n".join(opening)))
    return next((parts for parts in days if parts.end), None)


def _month_end(opening: Sequence[str]) -> PeriodParts | None:
    days = (read_parts(found[0]) for found in _FULL_DATE.finditer("\n".join(opening[:3])))
    return next((parts for parts in days if parts.end and parts.end.day >= 28), None)


def _stated_period(wording: Wording, issued: date | None) -> PeriodParts | None:
    """From a phrase such as "year ended 31 March 2024" near the start, or else from the title."""
    # Further down, a long paragraph is likelier to mention last year's report than this one.
    cover = [text for at, text in enumerate(wording.opening) if at < 5 or len(text) < 250]
    sentences = re.split(r"(?<=\.) (?=[A-Z])|• ", _COMPARISON.sub("", " ".join(cover)))
    phrases = (
        found[0]
        for sentence in sentences
        for found in _PERIOD_END.finditer(sentence)
        if "ended" in found[0].lower() or not _LOOKS_AHEAD.search(sentence)
    )
    ended = [parts for parts in map(read_parts, phrases) if _is_over(parts, issued)]
    titled = next((p for p in map(_in_title, _titles(wording)) if _is_over(p, issued)), None)
    if titled:
        # An earlier year than the title's is a comparative, but a quarter may end in one.
        earliest = titled.years[0] - bool(titled.quarter or titled.months in (6, 9))
        ended = [parts for parts in ended if parts.years[0] >= earliest]
    return next(iter(ended), titled)


def _titles(wording: Wording) -> Iterator[str]:
    """A title may be set in two lines, and a release may have it only in its first sentence."""
    headings = [text[: 2 * _LONGEST_TITLE] for text in wording.headings[:3]]
    short = [line for line in wording.opening[:3] if len(line) < _LONGEST_TITLE]
    pairs = (f"{first} {second}" for first, second in pairwise(short))
    for line in (*headings, *short, *pairs):
        is_continued = re.match(r"[a-z]+ [a-z]", line)
        is_ahead = (
            _LOOKS_AHEAD.search(_SECOND_CLAUSE.sub("", line)) and "result" not in line.lower()
        )
        if REPORT_TITLE.search(line) and not (is_continued or is_ahead or " Act " in line.title()):
            yield line
    yield from _RESULTS_FOR.findall(" ".join(wording.opening[:12]))


def _in_title(title: str) -> PeriodParts:
    """A title's day is its day of issue, unless it closes a month or a named period."""

    def kept(found: re.Match[str]) -> str:
        is_end = re.search(
            r"\b(?:end(?:ed|ing)|of|at|to|zum|au|bis)\W*$", title[: found.start()], re.I
        )
        day = read_parts(found[0]).day
        return found[0] if is_end or (day and day[1] >= 28 and not has_quarter) else ""

    title = re.sub(r"(?<=\w)- ", " ", title)
    has_quarter = bool(read_parts(title).quarter)
    parts = read_parts(_FULL_DATE.sub(kept, _SECOND_CLAUSE.sub("", title)))
    if parts.quarter and parts.day and not parts.day[1] and len(parts.years) == 1:
        return replace(parts, day=None, months=None)
    return replace(parts, months=None) if parts.quarter and parts.months == 12 else parts


def _is_over(parts: PeriodParts, issued: date | None) -> bool:
    """Whether it is one period, and not one that ends after the document came out."""
    return len(parts.years) == 1 and not (issued and parts.end and parts.end >= issued)


def _latest_period(columns: Sequence[PeriodParts], issued: date | None) -> PeriodParts | None:
    """A release has no cover, but its tables keep coming back to the period that it reports."""
    dated = Counter(parts for parts in columns if _is_over(parts, issued))
    if issued:
        # A model's columns run on into years to come.
        bare = [p for p in dated if p == PeriodParts(p.years) and p.years[0] >= issued.year]
        dated -= Counter({parts: dated[parts] for parts in bare if _runs_on(columns, issued)})
    years = Counter(parts.years for parts in dated.elements())
    usual = [parts for parts in dated if years[parts.years] * 3 > max(years.values())]

    def order(parts: PeriodParts) -> tuple[object, ...]:
        is_year = parts.months == 12
        return parts.years, is_year, parts.quarter or 0, parts.day or (0, 0), dated[parts]

    return max(usual, key=order, default=None)


def _runs_on(columns: Sequence[PeriodParts], issued: date) -> bool:
    return any(parts.years and parts.years[0] > issued.year for parts in columns)


def _year_ends(wording: Wording) -> list[PeriodParts]:
    passages = wording.near(
        ["years? (?:end|to )", "weeks?(?: period)? (?:end|to )", "exercice clos"], 20, 60
    )
    return [read_parts(found) for text in passages for found in _YEAR_END.findall(text)]


def _with_its_day(stated: PeriodParts, others: Sequence[PeriodParts]) -> PeriodParts:
    """ "Annual Report 2022" is of the year whose end the report keeps giving."""
    if stated.day or stated.quarter or stated.months not in (None, 12):
        return stated
    ends = Counter(parts.end for parts in others if parts.end and parts.months == 12)
    year = stated.years[0]
    near = [end for end in ends if end.year == year or (end.year == year + 1 and end.month < 3)]
    often = [end for end in near if 2 * ends[end] >= max(ends.values())]
    if end := max(often, default=None):
        return PeriodParts((end.year,), (end.month, end.day), months=12)
    return stated


def _with_its_quarters_end(
    stated: PeriodParts, calendar: FiscalCalendar, wording: Wording, columns: Sequence[PeriodParts]
) -> PeriodParts:
    passages = wording.near(["(?:quarter|months|weeks) ended"], 20, 40)
    said = (read_parts(found) for text in passages for found in _PERIOD_END.findall(text))
    ends = Counter(parts.end for parts in (*said, *columns) if parts.end)
    own = (
        end
        for end, _ in ends.most_common()
        if calendar.place(end) == (*stated.years, stated.quarter)
    )
    end = next(
        (end for end in own if calendar.place(end + _LAST_WEEKS) != calendar.place(end)), None
    )
    return PeriodParts((end.year,), (end.month, end.day), stated.quarter, 3) if end else stated


def _closing_month(
    wording: Wording,
    stated: PeriodParts | None,
    year_ends: Sequence[PeriodParts],
    columns: Sequence[PeriodParts],
) -> int | None:
    """By the first kind of evidence that there is."""
    if stated and stated.day and stated.months == 12:
        return _month_in(stated)
    whole_years = [parts for parts in columns if parts.months == 12 and not parts.quarter]
    return (
        _commonest(map(_month_in, year_ends))
        or _commonest(_by_rule(wording))
        or _commonest(_by_quarters(wording, stated, columns))
        or _commonest(map(_month_in, whole_years))
        or _commonest(_by_year_to_date([stated] if stated else [], columns))
        or _by_balances(wording, stated, columns)
    )


def _by_rule(wording: Wording) -> Iterator[int]:
    for text in wording.near(["al year", "accounting year", "balance date"], 10, 100):
        for found in _YEAR_END_RULE.finditer(text):
            if month := _month_in(read_parts(f"{found['month']} 2000")):
                yield _after(month, -1) if found["first"] or found["day"] else month


def _by_quarters(
    wording: Wording, stated: PeriodParts | None, columns: Sequence[PeriodParts]
) -> Iterator[int]:
    """A second quarter that ends in December is of a year that ends in June."""
    passages = wording.near(["quarter", "q[1-4]"], 10, 70)
    said = [read_parts(found) for text in passages for found in _QUARTER_END.findall(text)]
    for parts in (*said, *columns, *([stated] if stated else [])):
        if parts.quarter and (month := _month_in(parts)):
            yield _after(month, 12 - 3 * parts.quarter)


def _by_year_to_date(*periods: Sequence[PeriodParts]) -> Iterator[int]:
    for parts in (parts for own in periods for parts in own):
        if parts.months in (6, 9) and (month := _month_in(parts)):
            yield _after(month, 12 - parts.months)


def _by_balances(
    wording: Wording, stated: PeriodParts | None, columns: Sequence[PeriodParts]
) -> int | None:
    """Annual accounts have all their days in one month. Interim ones add the last year's end."""
    days = [parts for parts in columns if parts.day and parts.months is None]
    if columns and all(parts == PeriodParts(parts.years) for parts in columns):
        # Columns of bare years are "as at" the day that ends the year.
        passages = wording.near(["as (?:of|at|on) ", "zum "], 0, 40)
        as_of = (read_parts(found) for text in passages for found in _AS_OF.findall(text))
        closing = [stated] if stated and not stated.quarter and not stated.months else []
        return _commonest(map(_month_in, (*closing, *as_of)))
    months = Counter(filter(None, map(_month_in, days)))
    if stated and (stated.quarter or stated.months in (3, 6, 9)):
        latest = max((parts.end for parts in days if parts.end), default=None)
        own = _month_in(stated) or (latest and _month_of(latest))
        if stated.quarter and own and not stated.day:
            return _after(own, 12 - 3 * stated.quarter)
        others = [month for month in months if month != own]
        return others[0] if len(others) == 1 else None
    month, count = next(iter(months.most_common(1)), (None, 0))
    years = {parts.years for parts in days if _month_in(parts) == month}
    is_lone_day = len(months) == 1 and any(parts.end for parts in days)
    is_annual = len(years) > 1 or is_lone_day or (stated and stated.months == 12)
    return month if is_annual and 3 * count > 2 * months.total() else None


def _is_named_for_start(wording: Wording, month: int, stated: PeriodParts | None) -> bool:
    """Retailers close in January, and some name that year for the eleven months before."""
    if month > 2 or not stated or not stated.end:
        return False
    year = FiscalCalendar(month).place(stated.end)[0]
    titled = (parts for parts in map(_in_title, _titles(wording)) if not parts.day)
    if named := next((parts.years[0] for parts in titled if len(parts.years) == 1), None):
        return named == year - 1
    mentions = Counter(map(int, _FISCAL_YEAR.findall(wording.lowered)))
    return mentions[year - 1] > 2 * mentions[year]


def _month_in(parts: PeriodParts) -> int | None:
    return parts.day and _month_of(date(2000, parts.day[0], min(parts.day[1], 28) or 28))


def _month_of(day: date) -> int:
    return closing_month(day)[1]


def _after(month: int, months: int) -> int:
    return (month + months - 1) % 12 + 1


def _commonest(months: Iterable[int | None]) -> int | None:
    return next((month for month, _ in Counter(filter(None, months)).most_common(1)), None)
