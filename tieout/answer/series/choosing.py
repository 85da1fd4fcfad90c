"""Which of one company's lines a request gets, and at which frequency."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, combinations

from tieout.answer.series.books import Books
from tieout.answer.series.joining import disagree
from tieout.answer.series.matching import matches, parts_of
from tieout.answer.series.points import Printing, series_of
from tieout.answer.series.query import Query
from tieout.answer.series.suggesting import near_items
from tieout.domain.metric import Frequency, Wording
from tieout.domain.series import Missing, Series
from tieout.text.terms import terms

Line = list[Printing]


def series_asked(query: Query, company: str, books: Books) -> Iterator[Series | Missing]:
    for item in _items(query, books):
        best, others = matches(item, query, books.wordings)
        if best and query.is_by_parts:
            parts = {part.metric.item: part for part in parts_of(best[0], books.wordings)}
            each = (_of_item(item, [part], [], query, company, books) for part in parts.values())
            yield from sorted(chain.from_iterable(each), key=_as_printed)
            if parts:
                continue
            item, best = f"{item} by segment", []
        if best:
            yield from _of_item(item, best, others, query, company, books)
        else:
            yield Missing(
                company, f"{company} has no item {item!r}", near_items(item, books.wordings)
            )


def has_item(query: Query, books: Books) -> bool:
    return bool(matches(_items(query, books)[0], query, books.wordings).best)


def _as_printed(outcome: Series | Missing) -> tuple[int, ...]:
    """By table and row, which keeps the regions apart from the products."""
    cell = outcome.points[-1].citation.id if isinstance(outcome, Series) else ""
    return tuple(map(int, re.findall(r"\d+", cell.partition(":")[2])))


def _items(query: Query, books: Books) -> list[str]:
    """Two items are "revenue and net income", but "selling and administrative" is one."""

    def best(item: str) -> list[Wording]:
        return matches(item, query, books.wordings).best

    items = list(filter(terms, re.split(r"\s*(?:,|\band\b)\s*", query.item)))
    if len(items) < 2 or best(query.item):
        return [query.item]
    are_lines = all(any(wording.is_primary for wording in best(item)) for item in items)
    return items if are_lines else [query.item]


def _of_item(
    item: str, best: list[Wording], others: list[Wording], query: Query, company: str, books: Books
) -> Iterator[Series | Missing]:
    items = list(dict.fromkeys(wording.metric.item for wording in best))
    frequencies = books.frequencies(items)
    if (frequency := query.frequency or frequencies[0]) not in frequencies:
        has = ", ".join(frequencies)
        yield Missing(company, f"{company} has {item!r} by {has}, but not by {frequency}")
        return
    lines = _distinct_lines(books, items, {w.metric.item for w in (*best, *others)}, frequency)
    found = [series_of(line, frequency) for line in lines]
    titles = tuple(dict.fromkeys(series.metric.title for series in found))
    # A statement's lines say what they are. Of notes that disagree, any may be the wrong one.
    is_unclear = not best[0].is_primary and any(disagree(*two) for two in combinations(lines, 2))
    if is_unclear and len(titles) > 1:
        yield Missing(company, f"{company} has several items {item!r}", titles)
        return
    taken = {printing.wording.metric.item for line in lines for printing in line}
    beside = (w for w in others[::-1] if w.metric.statement == best[0].metric.statement)
    related = {w.metric.item: w.metric.title for w in beside if w.is_primary}
    also = tuple(sorted({related[key] for key in related.keys() - taken} - set(titles)))
    for series in found:
        if points := query.within(series.points):
            yield replace(
                series, points=tuple(points), related=also, frequencies=tuple(frequencies)
            )
        else:
            has = ", ".join(point.period for point in series.points) or "no period"
            yield Missing(company, f"{company} has {series.metric.title!r} only for {has}")


def _distinct_lines(
    books: Books, items: Sequence[str], alike: set[str], frequency: Frequency
) -> list[Line]:
    """Among items that fit equally. The one with most periods is first."""
    found = (books.line(item, frequency, alike) for item in items)
    lines = [line for line in found if any(p.wording.metric.frequency == frequency for p in line)]
    distinct: list[Line] = []
    for line in sorted(lines, key=lambda line: -len({at for p in line for at in p.cells})):
        if not any(_repeats(line, other) for other in distinct):
            distinct.append(line)
    return distinct


def _repeats(line: Line, other: Line) -> bool:
    documents = {printing.wording.document for printing in other}
    return any(p.wording.document in documents for p in line) and not disagree(line, other)
