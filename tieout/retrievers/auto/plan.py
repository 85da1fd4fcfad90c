"""A question, read against a corpus: what to look for, and in which reports above all."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from tieout.domain.search import Scope
from tieout.retrievers.auto.catalogue import Catalogue, Report
from tieout.retrievers.auto.inquiry import Inquiry, inquiry_of, narrower_inquiries
from tieout.retrievers.auto.issuers import issuers_named
from tieout.retrievers.auto.products import product_shares
from tieout.retrievers.auto.report_types import PERIODIC, types_named
from tieout.retrievers.auto.shares import Share, shares_of
from tieout.retrievers.auto.timing import UNDATED, Timing, fit, timing_of
from tieout.retrievers.hybrid import Hybrid
from tieout.retrievers.layered import LayeredView
from tieout.text.glossary import Glossary

_LONGEST_QUESTION = 3000
_MOST_LEADING = 12
_LEADING_A_SHARE = 3
_LEAST_LEADING_FIT = 0.62
_HITS_TO_GUESS_FROM = 30
_MONTH_NAMES = (
    "january february march april may june july august september october november december"
).split()


class Plan(NamedTuple):
    """`names` are the companies as written; with none, the shares' issuers are guesses.

    `also` are phrases to match besides the inquiry's, with their weights. `parts` are searched
    for on their own, so that a long second clause does not drown the first.
    """

    inquiry: Inquiry
    shares: list[Share]
    names: list[str]
    also: dict[str, float]
    timing: Timing
    is_sure_of_names: bool = False
    parts: Sequence[Inquiry] = ()

    @property
    def leading(self) -> list[Report]:
        """The reports that get a search of their own."""
        most = 1 if len(self.shares) > 2 else _LEADING_A_SHARE * (1 if self.names else 2)
        ranked = [list(share.fits.items()) for share in self.shares]
        turns = (fits[at] for at in range(most) for fits in ranked if at < len(fits))
        found = dict.fromkeys(report for report, own in turns if own >= _LEAST_LEADING_FIT)
        return list(found)[:_MOST_LEADING]


def plan_of(
    question: str, scope: Scope, catalogue: Catalogue, glossary: Glossary, view: LayeredView
) -> Plan | None:
    """None if it names no company, product, period, type of report or line item."""
    reports, question = catalogue.within(scope), question[:_LONGEST_QUESTION]
    # Among an encyclopaedia's articles, a name or a year is a subject and leads on to others.
    if 2 * sum(report.is_described for report in reports) <= len(reports):
        reports = [report for report in reports if report.types or report.document.pages > 1]
    named = issuers_named(question, reports, catalogue, glossary, view)
    timing, types = timing_of(named.rest), types_named(named.rest)[0]
    inquiry = inquiry_of(named.rest, glossary)
    if not inquiry.words:
        rest = " ".join(inquiry.statements) or question
        inquiry = inquiry._replace(text=rest, words=tuple(rest.lower().split()))
    is_of_accounts = bool(inquiry.items or inquiry.statements or types & PERIODIC)
    if named.companies:
        companies = ([report for report in reports if report in own] for own in named.companies)
        by_company = (
            product_shares(own, named.rest, timing, is_of_accounts) or shares_of(own, timing, types)
            for own in companies
        )
        shares = _in_turns(list(by_company))
    elif products := product_shares(reports, question, timing, is_of_accounts):
        shares = products
    elif reports and (_has_an_item(inquiry, reports) or _is_covered(reports, timing, types)):
        shares = _guessed(question, reports, timing, types, scope, view)
    elif inquiry.is_in_users_glossary or (catalogue.within(scope) and inquiry.is_figures > 0.5):
        return Plan(inquiry, [Share({})], [], {}, timing)
    else:
        return None
    also = _dates(timing, shares)
    if len(named.companies) > 1 and not named.are_compared:
        also |= dict.fromkeys(named.written, 0.5)  # One may be what the other's report speaks of.
    parts = narrower_inquiries(named.rest, inquiry, glossary)
    return Plan(inquiry, shares, named.written, also, timing, named.is_sure, parts)


def _has_an_item(inquiry: Inquiry, reports: Sequence[Report]) -> bool:
    """Within one company's reports, any entry of the glossary is enough to go on."""
    is_one_company = len({report.issuer for report in reports}) == 1
    return bool(inquiry.items or inquiry.statements or (inquiry.related and is_one_company))


def _is_covered(reports: Sequence[Report], timing: Timing, types: frozenset[str]) -> bool:
    dated = [report for report in reports if report.periods]
    fits = (fit(report, parts, timing) for parts in timing.periods for report in dated)
    is_dated = bool(dated and timing.latest) or any(own >= UNDATED for own in fits)
    return is_dated or any(report.types & types for report in reports)


def _in_turns(by_company: Sequence[Sequence[Share]]) -> list[Share]:
    """Each company has the same claim, however many periods it has."""
    turns = [
        (at, share._replace(weight=share.weight / sum(s.weight for s in shares)))
        for shares in by_company
        for at, share in enumerate(shares)
    ]
    return [share for _, share in sorted(turns, key=lambda turn: turn[0])]


def _guessed(
    question: str,
    reports: Sequence[Report],
    timing: Timing,
    types: frozenset[str],
    scope: Scope,
    view: LayeredView,
) -> list[Share]:
    """With no company named, all compete within each share, and plain search says who leads."""
    by_issuer = defaultdict(list)
    for report in reports:
        by_issuer[report.issuer].append(report)
    if len(by_issuer) == 1:
        return shares_of(reports, timing, types)
    hits = Hybrid().retrieve(question, k=_HITS_TO_GUESS_FROM, scope=scope, corpus=view)
    issuers = {report.name: report.issuer for report in reports}
    likely = dict.fromkeys(issuers[hit.document] for hit in hits if hit.document in issuers)
    if timing.is_across and likely:
        return shares_of(by_issuer[next(iter(likely))], timing, types)
    ranked = [report for issuer in {**likely, **by_issuer} for report in by_issuer[issuer]]
    if timing.periods:
        return shares_of(ranked, timing._replace(is_range=False, is_since=False), types)
    fits: dict[Report, float] = {}
    for issuer in {**likely, **by_issuer}:
        fits |= shares_of(by_issuer[issuer], timing, types)[0].fits
    return [Share(dict(sorted(fits.items(), key=lambda pair: -pair[1])))]


def _dates(timing: Timing, shares: Sequence[Share]) -> dict[str, float]:
    """The periods as words to match, where the preferred reports are not simply about them."""
    own = [period for share in shares for period in share.best.periods[:1]]
    phrases = {}
    for parts in timing.periods:
        if all(period.fiscal_year != parts.years[0] for period in own) or timing.is_forecast:
            phrases[str(parts.years[0])] = 1.0
        if parts.quarter and all(period.quarter != parts.quarter for period in own):
            ordinal = ("first", "second", "third", "fourth")[parts.quarter - 1]
            phrases |= {f"{ordinal} quarter": 0.7, f"q{parts.quarter}": 0.7}
        if (day := parts.end) and all(period.end != day for period in own):
            phrases[f"{_MONTH_NAMES[day.month - 1]} {day.day} {day.year}"] = 0.5
    return phrases
