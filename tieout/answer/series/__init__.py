"""Request → each company's metric → its values by period."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date
from itertools import chain

from tieout.answer.annotations import disputes
from tieout.answer.series.books import Books
from tieout.answer.series.choosing import has_item, series_asked
from tieout.answer.series.query import Query, read_query
from tieout.answer.series.suggesting import near_items
from tieout.domain.answer import MARK_WARNINGS
from tieout.domain.errors import InputError, NotBuiltError
from tieout.domain.inventory import StoredDocument
from tieout.domain.search import Scope
from tieout.domain.series import Missing, Series, SeriesResult
from tieout.graph.metrics import MetricStore
from tieout.graph.store import Store
from tieout.text.names import name_words
from tieout.text.periods import read_day_option
from tieout.text.terms import terms

Owned = Mapping[str, Sequence[StoredDocument]]

_TICKER = re.compile(r"(?<![^\W_])[A-Z]{2,5}(?![^\W_])")
_LONGEST_REQUEST = 1000
_MOST_UNNAMED_COMPANIES = 30
_MOST_LISTED = 20
_MOST_SUGGESTIONS = 5


def find_series(
    question: str, store: Store, documents: Sequence[StoredDocument], as_of: date | str | None
) -> SeriesResult:
    until, owned = date.max if as_of is None else read_day_option(as_of), by_company(documents)
    query = _checked_query(question, owned)
    companies = query.companies or tuple(owned)
    metrics, asked = MetricStore(store.connection), terms(query.whole) | terms(query.item)
    shelves = {
        name: Books(owned[name], metrics.wordings(owned[name], asked, until), metrics.cells)
        for name in companies
    }
    scope = Scope(tuple(document.name for name in companies for document in owned[name]))
    state = store.layers.state("metrics", scope)
    # A correction takes a document's stamp and leaves its metrics.
    if state.state == "missing" and not any(books.wordings for books in shelves.values()):
        raise NotBuiltError(str(state))
    found = list(_outcomes(query, shelves, until))
    series = _with_doubts([outcome for outcome in found if isinstance(outcome, Series)], store)
    missing = [outcome for outcome in found if isinstance(outcome, Missing)]
    for name in query.strangers:
        missing.append(Missing(name, f"no report is from {name!r}; there are: {_listed(owned)}"))
    warnings = () if state.state == "current" else (str(replace(state, state="stale")),)
    return SeriesResult(question, series, tuple(missing), warnings)


def by_company(documents: Sequence[StoredDocument]) -> Owned:
    """A document that names no issuer stands for one itself."""
    grouped: dict[object, list[StoredDocument]] = defaultdict(list)
    for document in sorted(documents, key=lambda document: document.name):
        grouped[name_words(document.profile.company or "") or document.name].append(document)
    return {own[-1].profile.company or own[-1].name: own for own in grouped.values()}


def _with_doubts(found: Sequence[Series], store: Store) -> tuple[Series, ...]:
    """Notes each value that is an annotation, or that an annotation disputes."""
    cells = [point.citation for series in found for point in series.points]
    doubts = disputes(store, cells, store.sources.walk(cell.id for cell in cells))
    doubts |= {cell: MARK_WARNINGS["annotation"] for cell in cells if "annotation" in cell.marks}

    def notes(series: Series) -> Iterator[str]:
        yield from series.notes
        yield from (
            f"{p.period}: {doubts[p.citation]}" for p in series.points if p.citation in doubts
        )

    return tuple(replace(series, notes=tuple(notes(series))) for series in found)


def _outcomes(
    query: Query, shelves: Mapping[str, Books], until: date
) -> Iterator[Series | Missing]:
    """Where no company is named, they are those that have the item."""
    chosen = dict(shelves)
    if not query.companies and len(shelves) > 1:
        chosen = {name: books for name, books in shelves.items() if has_item(query, books)}
    if not chosen:
        near = (near_items(query.item, books.wordings)[:1] for books in shelves.values())
        reason = (
            f"{query.item!r} is no item, or is of a company other than these: {_listed(shelves)}"
        )
        yield Missing(None, reason, tuple(dict.fromkeys(chain(*near)))[:_MOST_SUGGESTIONS])
    for name, books in chosen.items():
        if books.wordings or until == date.max:
            yield from series_asked(query, name, books)
        else:
            yield Missing(name, f"{name} has no report with that item by {until}")


def _checked_query(question: str, owned: Owned) -> Query:
    if len(question) > _LONGEST_REQUEST:
        raise InputError(f"the request is longer than {_LONGEST_REQUEST:,} characters")
    query = read_query(_TICKER.sub(lambda word: _spelt_out(word[0], owned), question), list(owned))
    if not terms(query.item):
        raise InputError('name a line item, as in "Nike revenue"')
    if not query.companies and len(owned) > _MOST_UNNAMED_COMPANIES:
        raise InputError(f"name a company that the corpus has: {_listed(owned)}")
    return query


def _spelt_out(word: str, owned: Owned) -> str:
    """A ticker is known if it is in the name of each of a company's files."""
    named = [
        company
        for company, documents in owned.items()
        if company[0].upper() == word[0] and len(documents) > 1
        if all(word in _TICKER.findall(document.name) for document in documents)
    ]
    return named[0] if len(named) == 1 else word


def _listed(names: Collection[str]) -> str:
    return "; ".join(sorted(names)[:_MOST_LISTED]) + "; …" * (len(names) > _MOST_LISTED)
