"""Request → each company's metric → its values by period."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import combinations
from typing import get_args

from tieout.answer.series.books import Books
from tieout.answer.series.joining import disagree
from tieout.answer.series.matching import best_matches, near_items
from tieout.answer.series.points import Printing, series_of
from tieout.answer.series.query import Query, read_query
from tieout.domain.errors import InputError, NotBuiltError
from tieout.domain.inventory import StoredDocument
from tieout.domain.metric import Frequency, Wording
from tieout.domain.search import Scope
from tieout.domain.series import Missing, Series, SeriesResult
from tieout.graph.metrics import MetricStore
from tieout.graph.store import Store
from tieout.text.names import name_words
from tieout.text.terms import terms

_LONGEST_REQUEST = 1000
_MOST_UNNAMED_COMPANIES = 30
_MOST_LISTED = 20


def find_series(
    question: str,
    store: Store,
    documents: Sequence[StoredDocument],
    as_of: date | str | None,
) -> SeriesResult:
    until, by_company = _day(as_of), _by_company(documents)
    if len(question) > _LONGEST_REQUEST:
        raise InputError(f"the request is longer than {_LONGEST_REQUEST:,} characters")
    query = read_query(question, list(by_company))
    if not terms(query.item):
        raise InputError('name a line item, as in "Nike revenue"')
    companies = query.companies or tuple(by_company)
    if not query.companies and len(companies) > _MOST_UNNAMED_COMPANIES:
        raise InputError(f"name a company: there are {len(companies):,}")
    scope = Scope(tuple(d.name for company in companies for d in by_company[company]))
    state = store.layers.state("metrics", scope)
    metrics = MetricStore(store.connection)
    books = {
        company: Books(
            metrics.wordings(by_company[company], terms(query.text), until), metrics.cells
        )
        for company in companies
    }
    # A correction takes a document's stamp and leaves its metrics.
    if state.state == "missing" and not any(own.wordings for own in books.values()):
        raise NotBuiltError(str(state))
    interim = {d.name for d in documents if d.profile.period and d.profile.period.is_interim}
    found = [
        outcome
        for company, own in books.items()
        for outcome in _of_company(query, company, own, interim, until)
    ]
    series = tuple(outcome for outcome in found if isinstance(outcome, Series))
    missing = [outcome for outcome in found if isinstance(outcome, Missing)]
    listed = _listed(list(by_company))
    if not query.companies and (series or len(companies) > 1):
        missing = [] if series else [_of_no_company(query, missing, listed)]
    missing += [
        Missing(n, f"no report is from {n!r}; there are: {listed}") for n in query.strangers
    ]
    warnings = () if state.state == "current" else (str(replace(state, state="stale")),)
    return SeriesResult(question, series, tuple(missing), warnings)


def _day(as_of: date | str | None) -> date:
    try:
        return date.max if as_of is None else date.fromisoformat(str(as_of)[:10])
    except ValueError:
        raise InputError(f"{as_of!r} is not a date; write it as 2023-12-31") from None


def _by_company(documents: Sequence[StoredDocument]) -> dict[str, list[StoredDocument]]:
    """A document that names no issuer stands for one itself."""
    grouped: dict[object, list[StoredDocument]] = defaultdict(list)
    for document in sorted(documents, key=lambda document: document.name):
        grouped[name_words(document.profile.company or "") or document.name].append(document)
    return {own[-1].profile.company or own[-1].name: own for own in grouped.values()}


def _listed(names: Sequence[str]) -> str:
    return "; ".join(names[:_MOST_LISTED]) + "; …" * (len(names) > _MOST_LISTED)


def _of_no_company(query: Query, missing: Sequence[Missing], listed: str) -> Missing:
    if all(not own.suggestions for own in missing):
        return Missing(None, f"no company has an item {query.item!r}; there are: {listed}")
    reason = f"{query.item!r} names no company of the corpus, and no item; there are: {listed}"
    near = dict.fromkeys(title for own in missing for title in own.suggestions[:1])
    return Missing(None, reason, tuple(near)[:5])


def _of_company(
    query: Query, company: str, books: Books, interim: set[str], until: date
) -> Iterator[Series | Missing]:
    if not books.wordings and until != date.max:
        yield Missing(company, f"{company} has no report with that item by {until}")
        return
    for item, matches in _items(query, books).items():
        if not matches:
            near = tuple(near_items(item, books.wordings))
            yield Missing(company, f"{company} has no item {item!r}", near)
            continue
        frequencies = _frequencies(books, matches, interim)
        if (frequency := query.frequency or frequencies[0]) not in frequencies:
            has = ", ".join(frequencies)
            yield Missing(company, f"{company} has {item!r} by {has}, but not by {frequency}")
            continue
        lines = _lines(books, matches, frequency)
        if not matches[0].is_primary and any(disagree(*two) for two in combinations(lines, 2)):
            titles = tuple(dict.fromkeys(line[0].wording.metric.title for line in lines))
            if len(titles) > 1:
                yield Missing(company, f"{company} has several items {item!r}", titles)
                continue
        for line in lines:
            yield _asked_part(series_of(line, frequency), query, company)


def _items(query: Query, books: Books) -> dict[str, list[Wording]]:
    """ "Revenue and net income" are two items, and "selling and administrative" is one."""
    whole = best_matches(query.item, query, books.wordings)
    if not whole and (items := re.split(r"\s*(?:,|\band\b)\s*", query.item))[1:]:
        each = {item: best_matches(item, query, books.wordings) for item in items if terms(item)}
        if all(matches and matches[0].is_primary for matches in each.values()):
            return each
    return {query.item: whole}


def _frequencies(books: Books, matches: Sequence[Wording], interim: set[str]) -> list[Frequency]:
    """The most fitting first: years, unless only interim reports give them."""
    own = [wording for match in matches for wording in books.wordings_of(match.metric.item)]
    has = {wording.metric.frequency for wording in own}
    found = [frequency for frequency in get_args(Frequency) if frequency in has]
    is_annual = any(w.metric.frequency == "year" and w.document not in interim for w in own)
    return found if is_annual else sorted(found, key=lambda frequency: frequency == "year")


def _lines(books: Books, matches: Sequence[Wording], frequency: Frequency) -> list[list[Printing]]:
    """The distinct lines among items that fit equally, the one with most periods first."""
    items = list(dict.fromkeys(match.metric.item for match in matches))
    found = (books.line(item, frequency, items) for item in items)
    lines = [line for line in found if any(p.wording.metric.frequency == frequency for p in line)]
    distinct: list[list[Printing]] = []
    for line in sorted(lines, key=lambda line: -len({at for p in line for at in p.cells})):
        if not any(_is_within(line, other) for other in distinct):
            distinct.append(line)
    return distinct


def _is_within(line: list[Printing], other: list[Printing]) -> bool:
    documents = {printing.wording.document for printing in other}
    return any(p.wording.document in documents for p in line) and not disagree(line, other)


def _asked_part(series: Series, query: Query, company: str) -> Series | Missing:
    if points := query.within(series.points):
        return replace(series, points=tuple(points))
    has = ", ".join(point.period for point in series.points) or "no period"
    return Missing(company, f"{company} has {series.metric.title!r} only for {has}")
