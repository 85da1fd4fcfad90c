"""Which of a company's metrics an item names.

As for a cell, it cuts both ways: the metric's wording must account for every word of the item,
and the item for every word of the metric's name.
"""

from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from tieout.answer.item import QUALIFIER
from tieout.answer.phrasing import LIGHT_WORDS
from tieout.answer.series.query import Query
from tieout.domain.metric import Metric, Wording
from tieout.ingest.enrich.metrics.drift import lasting_terms
from tieout.ingest.enrich.metrics.wording import FORWARD_LOOKING, Terms, basis_of
from tieout.text.labels import OPTIONAL, read_label
from tieout.text.terms import terms, words
from tieout.text.units import BARE_DOLLAR, DOLLARS, is_currency

_STATEMENTS = ["income", "balance", "cash flow", "comprehensive"]
_UNDER_A_HEADING = len(_STATEMENTS)
_OF_A_PART = terms("segment business division region")
_NOT_GAAP = terms("non-gaap non-ifrs measure")
_OF_A_BASIS = _NOT_GAAP | terms("adjusted")
_FORECAST = terms("guidance outlook forecast")
_NEVER_GAAP = terms("free core ebitda")
_GROSS = terms("gross")
_RESULTS = frozenset(words("income earnings profit loss"))
# Asked for without either, both are meant.
_KINDS_OF_SHARE = terms("basic diluted")
_MOST_SUGGESTIONS = 8
_ALIKE = 0.8


class Fit(NamedTuple):
    """How far a matching metric is from the plainest reading. Less is better, field by field."""

    is_inexact: bool
    is_parents: bool
    place: int
    terms_from_context: int = 0
    term_distance: int = 0
    word_distance: int = 0


def matches(
    item: str, query: Query, wordings: Iterable[Wording]
) -> tuple[list[Wording], list[Wording]]:
    """Those that fit best, and those that fit less well. `item` is the query's, or a part of it."""
    fits = [(fit, wording) for wording in wordings if (fit := _fit(item, query, wording))]
    best = min((fit for fit, _ in fits), default=None)
    return [w for fit, w in fits if fit == best], [w for fit, w in fits if fit != best]


def parts_of(whole: Wording, wordings: Sequence[Wording]) -> list[Wording]:
    """The segments, regions and products into which the latest report to do so divides a line."""
    parts = [
        wording
        for wording in wordings
        if wording.metric.scope == "segment" and wording.core > whole.core
        if (wording.metric.statement, wording.metric.basis) == (whole.metric.statement, "reported")
        if wording.metric.name.count(": ") == 1
        if read_label(wording.metric.name.split(": ")[0], None).is_named_in(whole.core)
    ]
    return [part for part in parts if part.document == parts[0].document]


def near_items(item: str, wordings: Sequence[Wording]) -> list[str]:
    """The titles that share most with an item, give or take a slip of the keys."""
    asked = terms(item) - OPTIONAL - LIGHT_WORDS - _OF_A_PART
    vocabulary = frozenset().union(*(wording.core for wording in wordings))
    meant = {t for t in vocabulary for own in asked - vocabulary if _is_alike(own, t)} | asked
    wants_parts = bool(terms(item) & _OF_A_PART)
    scores: dict[str, tuple[float, ...]] = {}
    for wording in {wording.metric.item: wording for wording in wordings[::-1]}.values():
        metric, own = wording.metric, terms(wording.metric.name) - OPTIONAL
        if 2 * len(shared := meant & (own | terms(metric.context))) >= max(1, len(asked)):
            is_wanted = metric.scope == "segment" if wants_parts else wording.is_primary
            share = len(shared) + len(meant & own) + is_wanted
            scores.setdefault(metric.title, (-share, len(own - meant), not metric.statement))
    return sorted(scores, key=lambda title: (scores[title], title))[:_MOST_SUGGESTIONS]


def _is_alike(first: str, second: str) -> bool:
    return first[0] == second[0] and SequenceMatcher(None, first, second).ratio() >= _ALIKE


def _fit(item: str, query: Query, wording: Wording) -> Fit | None:
    metric = wording.metric
    place = _UNDER_A_HEADING + 1 + (not metric.statement)
    place = _STATEMENTS.index(metric.statement or "") if wording.is_primary else place
    # A suggestion, typed as it was printed.
    if metric.title.endswith(")") and metric.title.casefold() in query.whole.casefold():
        return Fit(False, False, place)
    if query.statement not in (None, metric.statement) or not _is_of_the_kind(item, query, metric):
        return None
    asked = terms(item)
    labels = [read_label(part, metric.company) for part in metric.name.split(": ")]
    unsaid = _unsaid(asked, metric)
    given = asked | unsaid | (frozenset() if asked & _KINDS_OF_SHARE else _KINDS_OF_SHARE)
    allowed = wording.core.union(OPTIONAL, LIGHT_WORDS, unsaid, terms(metric.name))
    allowed = allowed.union(terms(metric.unit or ""), *(label.allowed for label in labels))
    is_named = all(label.is_named_in(given) for label in labels)
    # In a cash flow statement, "Change in inventories" has the core of "Inventories".
    if wording.is_primary and "change" not in allowed - asked:
        lasting = lasting_terms(metric.statement or "", item, metric.company, True)
        is_named = is_named or wording.core <= given | lasting
        asked = min(asked, lasting, key=lambda some: len(some - allowed))
        *headings, label = labels
        is_plain = not any(QUALIFIER.search(heading.text) for heading in headings)
        if not is_named and is_plain and label.is_part_of(asked):
            is_named, place = True, _UNDER_A_HEADING
    if not is_named or not _fits_context(asked, asked - allowed, metric):
        return None
    own = frozenset().union(*(label.terms for label in labels), wording.core & _GROSS)
    printed = frozenset().union(*(label.words for label in labels)) - _KINDS_OF_SHARE
    return Fit(
        is_inexact=True,
        is_parents=metric.scope == "parent",
        place=place,
        terms_from_context=len(asked - allowed),
        term_distance=len((own ^ asked) - OPTIONAL - (given - asked) - unsaid),
        word_distance=_word_distance(printed, item) if wording.is_primary else 0,
    )


def _word_distance(printed: Terms, item: str) -> int:
    """For telling "Net sales" from "Total revenue". A year's result does not count."""
    return len((printed ^ frozenset(words(item))) - _RESULTS - _KINDS_OF_SHARE)


def _is_of_the_kind(item: str, query: Query, metric: Metric) -> bool:
    basis = "guidance" if FORWARD_LOOKING.search(item) else basis_of([item])
    is_either = basis == "reported" and metric.basis == "adjusted" and terms(item) & _NEVER_GAAP
    currencies = DOLLARS if query.currency == BARE_DOLLAR else {query.currency or metric.unit}
    if basis != metric.basis and not is_either:
        return False
    if is_currency(metric.unit) and metric.unit not in currencies:
        return False
    # The glossary lets "gross margin" stand for "gross profit", which only some reports mean.
    asked, printed = words(item), words(metric.name)
    if "margin" in asked:
        return "margin" in printed or metric.unit == "%"
    return "margin" not in printed or metric.unit != "%"


def _unsaid(asked: Terms, metric: Metric) -> Terms:
    """Words that either the item or the metric's name may leave out."""
    of_basis = _OF_A_BASIS if basis_of([" ".join(asked)]) != "reported" else _NOT_GAAP
    is_balance = metric.statement == "balance" and not asked & terms("assets debt cash")
    applying = [
        (_OF_A_PART, metric.scope == "segment"),
        (of_basis, metric.basis == "adjusted"),
        (_FORECAST, metric.basis == "guidance"),
        (terms("net"), is_balance or bool(asked & terms("per revenue"))),
        (terms("income"), "margin" in asked and "operating" in asked),
        (terms("cash paid stock"), "dividend" in asked and metric.statement == "cash flow"),
        (terms("cash declared paid"), {"dividend", "per"} <= asked),
        (terms("preferred"), "dividend" in asked and "common" in terms(metric.name)),
        (terms("stock share treasury"), "repurchase" in asked),
        (terms("average"), "return" in asked),
        (terms("parent only"), metric.scope == "parent"),
    ]
    return frozenset().union(*(some for some, applies in applying if applies))


def _fits_context(asked: Terms, from_context: Terms, metric: Metric) -> bool:
    """A table's title need not be asked for, unless it makes its rows other figures."""
    if not from_context <= terms(metric.context):
        return False
    if metric.scope == "segment" and metric.context and not from_context:
        return ": " in metric.name
    said = asked | _OF_A_BASIS if metric.basis == "adjusted" or asked & _NEVER_GAAP else asked
    return all(terms(qualifier) <= said for qualifier in QUALIFIER.findall(metric.context))
