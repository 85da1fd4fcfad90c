"""The periods that a question names, and how well a report covers one."""

import re
from dataclasses import replace
from typing import NamedTuple

from tieout.domain.period import Period
from tieout.retrievers.auto.catalogue import Report
from tieout.retrievers.auto.report_types import EVENT, INTERIM, RELEASE
from tieout.text.date_spelling import respelled
from tieout.text.period_pieces import without_pieces
from tieout.text.periods import PeriodParts, mentioned_periods

UNDATED = 0.65
_UNRELATED = 0.2
_MOST_PERIODS = 12
_DAYS_APART = 7

_SPANS = r"(?:quarters|periods|years|reports|filings|10-?[qk]['’]?s)"
_LATEST = re.compile(
    r"\b(?:(?P<sure>latest|most recent(?:ly)?|newest)|(?:last|current|this)(?= (?:fiscal )?"
    r"(?:quarter|year)\b))(?: (?:fiscal |reported )?(?P<span>quarter|year|period)\b)?",
    re.I,
)
# These ask for several reports unless the question names just one.
_TREND = re.compile(
    r"\b(?:trend(?:s|ed|ing)?|evolved?|historical(?:ly)?|fluctuated"
    r"|(?:quarterly|interim|annual) (?:reports|filings)|the (?:quarters|periods)|(?:per|by) quarter"
    r"|(?:how )?ha(?:s|ve)(?= .{0,80}\b(?:changed|varied|developed|grown|moved|shifted)\b))\b",
    re.I,
)
_ACROSS = re.compile(
    r"\b(?:over time|im zeitverlauf|(?:quarter|year)[- ](?:to|by)[- ](?:quarter|year)"
    r"|from one (?:quarter|period|year) to (?:the next|another)|(?:previous|prior|earlier) ones"
    r"|(?:each|every) (?:of the )?(?:report(?:ed|ing) )?(?:quarter|period|year|report|filing)s?"
    r"|(?:over|across|throughout) the report(?:ed|ing) period"
    r"|(?:across|over|between|throughout|these|those|all|previous|prior|earlier|past|preceding"
    rf"|recent|reported|provided|other|last) (?:(?:the|few|several|two|three|four|five|\d) ){{0,2}}"
    rf"(?:(?:fiscal|quarterly|annual|reporting) )?{_SPANS}|10-?[qk]s)\b",
    re.I,
)
_QUARTER_BEFORE = re.compile(r"\b(?:previous|prior|preceding) (?:quarter|10-?q|report)\b", re.I)
_FORECAST = re.compile(
    r"\b(?!expected (?:credit|loss|return|rate|term|life|volatility)|projected benefit)"
    r"(?:expect\w*|guidance|guid(?:ed?|ing)|outlook|forecast\w*|project(?:ed|ing|ions?)"
    r"|anticipat\w+|plan(?:s|ned|ning)? (?:to|for|on)|will|going to|prognose|erwartet)\b",
    re.I,
)
# Such a year tells one bond or law from another, and says nothing of the report.
_OF_A_THING = re.compile(
    r"\b(?:due|matur\w+|expir\w+|act of)(?: in| on)? (?:19|20)\d\d\b"
    r"|\b(?:19|20)\d\d (?:notes|plan)\b",
    re.I,
)
_RANGE = re.compile(
    r"(?:(?:19|20)\d\d ?(?:[-–—/]|to|through|until|bis) ?|between (?:\w+ ){0,2}(?:FY ?)?\d{4} and )"
    r"(?:Q\d |fiscal )?(?:FY ?)?(?:19|20)\d\d",
    re.I,
)
_SINCE = re.compile(r"\bsince (?:Q\d |fiscal )?(?:FY ?)?(?:19|20)\d\d", re.I)
_FISCAL = re.compile(r"\bFY|fiscal", re.I)


class Timing(NamedTuple):
    """`latest` is "quarter", "year" or "report". `is_fiscal` rules out the calendar's quarters."""

    periods: tuple[PeriodParts, ...]
    latest: str | None
    is_across: bool
    is_range: bool
    is_since: bool
    with_previous: bool
    is_forecast: bool
    is_fiscal: bool


def timing_of(question: str) -> Timing:
    text = respelled(_OF_A_THING.sub(" ", question))
    clauses = re.split(r"[?;]|(?<=\d),(?! ?(?:19|20)\d\d)|\.\s+(?=[A-Z])", text)
    found = [parts for clause in clauses for parts in mentioned_periods(clause)]
    periods = [parts for parts in found if parts.years]
    # "In FY2023, what were second-quarter sales?"
    if len(periods) == 1 and (quarter := next((p.quarter for p in found if p.quarter), None)):
        periods = [replace(periods[0], quarter=quarter)]
    periods = list(dict.fromkeys(periods))[:_MOST_PERIODS]
    latest = _LATEST.search(text)
    # Beside a period, "last year" and "the latest deal" are relative to that.
    if periods and latest and not (latest["sure"] and latest["span"]):
        latest = None
    is_trend = len(periods) + bool(latest) != 1 and _TREND.search(text)
    return Timing(
        periods=tuple(periods),
        latest=latest and (latest["span"] or "report").lower(),
        is_across=bool(is_trend or _ACROSS.search(text)),
        is_range=bool(_RANGE.search(text)),
        is_since=bool(_SINCE.search(text)),
        with_previous=bool(_QUARTER_BEFORE.search(text)),
        is_forecast=bool(_FORECAST.search(text)),
        is_fiscal=bool(_FISCAL.search(text)),
    )


def without_timing(text: str) -> str:
    kept = " ".join(_OF_A_THING.findall(text))
    text = respelled(_OF_A_THING.sub(" ", text))
    for pattern in (_ACROSS, _TREND, _LATEST):
        text = pattern.sub(" ", text)
    text = re.sub(r"\b(?:fiscal(?: years?)?|FY|year[- ]end|as of)\b", " ", text, flags=re.I)
    return f"{without_pieces(text)} {kept}"


def fit(report: Report, parts: PeriodParts, timing: Timing) -> float:
    """1 for the period's own report, and less for one that has it as a comparative or forecast."""
    profile = report.document.profile
    asked = parts.period("", profile.calendar)
    if asked is None or not report.periods:
        return UNDATED
    ends = [own.end for own in report.periods if own.end]
    if parts.end and any(abs((parts.end - end).days) <= _DAYS_APART for end in ends):
        return 1.0
    fits = [_fit(own, asked, report.types, timing.is_forecast) for own in report.periods]
    # Where the profile and the file's name disagree, only "fiscal" says which the question means.
    if len(fits) == 2:
        doubted = 1 if timing.is_fiscal or parts.day else 0
        fits[doubted] -= 0.1 * (fits[doubted] > fits[1 - doubted])
    # One that is dated that very day comes first.
    return max(fits) - 0.05 * bool(parts.end)


def _fit(own: Period, asked: Period, types: frozenset[str], is_forecast: bool) -> float:
    later = own.fiscal_year - asked.fiscal_year
    closes_year = _last_quarter(own) == 4 and INTERIM not in types
    is_accounts = closes_year and not own.is_interim and not types & {EVENT, RELEASE}
    distant = _UNRELATED - 0.01 * min(abs(later), 15)
    if EVENT in types and RELEASE not in types:
        is_same = later == 0 and asked.is_interim and _last_quarter(own) == _last_quarter(asked)
        return 0.9 if is_same else {0: 0.8, 1: 0.5, -1: 0.4}.get(later, distant)
    if asked.is_interim:
        quarters = 4 * later + _last_quarter(own) - _last_quarter(asked)
        if quarters == 0:
            return 0.9 if is_accounts else 1.0
        if quarters == -1 and is_forecast:
            return 1.0
        return 0.65 if quarters == 4 else 0.55 if later == 0 else 0.4 if later == 1 else distant
    if is_forecast and later in (-1, 0):
        return (1.0 if closes_year else 0.5) if later else 0.9
    if closes_year:
        return {0: 1.0, 1: 0.65, 2: 0.55, -1: 0.35}.get(later, distant) - 0.1 * (not is_accounts)
    return {0: 0.55 + 0.02 * _last_quarter(own), 1: 0.4}.get(later, distant)


def _last_quarter(period: Period) -> int:
    return period.quarter or max(1, (period.months or 12) // 3)
