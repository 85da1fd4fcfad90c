"""The parts into which a question splits, one for each company and period that it compares."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tieout.retrievers.auto.catalogue import Report
from tieout.retrievers.auto.report_types import ANNUAL, EVENT, INTERIM, RELEASE
from tieout.retrievers.auto.timing import UNDATED, Timing, fit

_MOST_REPORTS_IN_A_TREND = 8
_OF_ANOTHER_TYPE, _OF_NO_TYPE = 0.45, 0.15
_A_REPORT_OLDER = 0.04
# A later report prints this period too, so it needs fewer hits of its own.
_COMPARATIVE = 0.4


class Share(NamedTuple):
    """How well each of a company's reports fits, the best first with 1, and its claim on hits."""

    fits: dict[Report, float]
    weight: float = 1.0

    @property
    def best(self) -> Report:
        return next(iter(self.fits))


def shares_of(reports: Sequence[Report], timing: Timing, types: frozenset[str]) -> list[Share]:
    """For one company's reports, which come with the latest first."""
    penalties = {report: _type_penalty(report, types) for report in reports}
    least = min(penalties.values())
    of_the_type = [report for report in reports if penalties[report] == least]

    def share(fits: dict[Report, float], weight: float = 1.0) -> Share:
        ranked = sorted(reports, key=lambda report: penalties[report] - fits[report])
        best = fits[ranked[0]] - penalties[ranked[0]]
        return Share({r: 1 + fits[r] - penalties[r] - best for r in ranked}, weight)

    def only(report: Report, weight: float = 1.0) -> Share:
        return share({other: 1.0 if other is report else 0.3 for other in reports}, weight)

    dated = [share({r: fit(r, parts, timing) for r in reports}) for parts in timing.periods]
    if dated:
        shares = _distinct(sorted(dated, key=lambda own: own.best.until, reverse=True))
        if timing.latest and not timing.is_forecast and len(timing.periods) == 1:
            shares = _distinct([only(_latest(of_the_type, timing)), *shares])
        weight = 1.0 if timing.is_across else _COMPARATIVE
        shares += (only(report, weight) for report in _between(shares, of_the_type, timing))
        return shares if timing.is_across else list(_weighed(shares))
    if timing.is_across:
        series = [report for report in of_the_type if EVENT not in report.types] or of_the_type
        return [only(report) for report in series[:_MOST_REPORTS_IN_A_TREND]]
    if timing.latest:
        latest = only(_latest(of_the_type, timing))
        return [latest, *map(only, _between([latest], of_the_type, timing))]
    return [share(_by_age(reports))]


def _type_penalty(report: Report, types: frozenset[str]) -> float:
    if not types or report.types & types:
        return 0.0
    # A release is often filed as an 8-K.
    is_akin = types & {EVENT, RELEASE} and report.types & {EVENT, RELEASE}
    return _OF_NO_TYPE if is_akin or not report.types else _OF_ANOTHER_TYPE


def _by_age(reports: Sequence[Report]) -> dict[Report, float]:
    """An undated one, such as a product sheet, is as good as the latest."""
    days = sorted({report.until for report in reports if report.periods}, reverse=True)
    ages = {day: age for age, day in enumerate(days)}
    return {r: max(UNDATED, 1 - _A_REPORT_OLDER * ages.get(r.until, 0)) for r in reports}


def _latest(reports: Sequence[Report], timing: Timing) -> Report:
    periodic = [report for report in reports if report.periods and EVENT not in report.types]
    if timing.latest in ("quarter", "year"):
        is_interim = timing.latest == "quarter"
        periodic = [r for r in periodic if r.periods[0].is_interim == is_interim] or periodic
    return (periodic or reports)[0]


def _between(shares: Sequence[Share], reports: Sequence[Report], timing: Timing) -> list[Report]:
    """The reports that "from 2018 to 2022", "since 2020" or "the quarter before" leave unnamed."""
    named = [share.best for share in shares]
    first, last = named[-1], named[0]
    periodic = [r for r in reports if r not in named and r.types & last.types & {ANNUAL, INTERIM}]
    if timing.is_since:
        found = [report for report in periodic if report.until > first.until]
    elif len(named) > 1:
        is_filled = timing.is_range or timing.is_across
        found = [r for r in periodic if is_filled and first.until < r.until < last.until]
    elif timing.with_previous or (timing.is_across and INTERIM in last.types):
        found = [r for r in periodic if r.until < last.until][: 3 if timing.is_across else 1]
    else:
        found = []
    return found[:_MOST_REPORTS_IN_A_TREND]


def _distinct(shares: Sequence[Share]) -> list[Share]:
    """Two periods that lead to one report are one share."""
    by_report: dict[Report, Share] = {}
    for share in shares:
        by_report.setdefault(share.best, share)
    return list(by_report.values())


def _weighed(shares: Sequence[Share]) -> Iterator[Share]:
    latest = shares[0].best
    for share in shares:
        days = (latest.until - share.best.until).days
        reach = 2 if ANNUAL in latest.types else 1
        is_comparative = any(abs(days - 365 * years) < 20 for years in range(1, reach + 1))
        yield share._replace(weight=_COMPARATIVE) if is_comparative else share
