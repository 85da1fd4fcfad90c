"""Which of a company's metrics an item names.

As for a cell, it cuts both ways: the metric's wording must account for every word of the item,
and the item for every word of the metric's name.
"""

import re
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
_OF_A_PART = terms("segment business division region")
_OF_A_BASIS = terms("adjusted non-gaap non-ifrs guidance outlook forecast")
# Asked for without either, both are meant.
_KINDS_OF_SHARE = terms("basic diluted")
_MOST_SUGGESTIONS = 8
_ALIKE = 0.8


class Fit(NamedTuple):
    """How far a matching metric is from the plainest reading. Less is better, field by field."""

    is_inexact: bool
    is_parents: bool
    place: int
    terms_from_context: int
    distance: int


def best_matches(item: str, query: Query, wordings: Iterable[Wording]) -> list[Wording]:
    """Those that fit equally well. `item` is the query's, or one of several in it."""
    fits = [(fit, wording) for wording in wordings if (fit := _fit(item, query, wording))]
    best = min((fit for fit, _ in fits), default=None)
    return [wording for fit, wording in fits if fit == best]


def near_items(item: str, wordings: Sequence[Wording]) -> list[str]:
    """The titles that share most with an item, give or take a slip of the keys."""
    asked = terms(item) - OPTIONAL - LIGHT_WORDS - _OF_A_PART
    vocabulary = frozenset().union(*(wording.core for wording in wordings))
    meant = {t for t in vocabulary for own in asked - vocabulary if _is_alike(own, t)} | asked
    wants_parts = bool(terms(item) & _OF_A_PART)
    scores: dict[str, tuple[float, ...]] = {}
    for wording in {wording.metric.item: wording for wording in wordings[::-1]}.values():
        metric, own = wording.metric, terms(wording.metric.name) - OPTIONAL
        if shared := meant & (own | terms(metric.context)):
            is_wanted = metric.scope == "segment" if wants_parts else wording.is_primary
            share = len(shared) + len(meant & own) + is_wanted
            scores.setdefault(metric.title, (-share, len(own - meant), not metric.statement))
    return sorted(scores, key=lambda title: (scores[title], title))[:_MOST_SUGGESTIONS]


def _is_alike(first: str, second: str) -> bool:
    return first[0] == second[0] and SequenceMatcher(None, first, second).ratio() >= _ALIKE


def _fit(item: str, query: Query, wording: Wording) -> Fit | None:
    metric = wording.metric
    if query.statement not in (None, metric.statement) and not _is_titled(query, metric):
        return None
    place = len(_STATEMENTS) + (not metric.statement)
    place = _STATEMENTS.index(metric.statement or "") if wording.is_primary else place
    if metric.context and _is_titled(query, metric):
        return Fit(False, False, place, 0, 0)
    if not _is_of_the_kind(item, query, metric):
        return None
    labels = [read_label(part, metric.company) for part in metric.name.split(": ")]
    asked = terms(item)
    allowed = wording.core.union(OPTIONAL, LIGHT_WORDS, _implied(asked, metric))
    allowed = allowed.union(terms(metric.name), *(label.allowed for label in labels))
    lasting = lasting_terms(metric.statement or "", item, metric.company, True)
    spared = _KINDS_OF_SHARE if not asked & _KINDS_OF_SHARE else frozenset()
    given = asked | spared | _OF_A_PART | (_OF_A_BASIS if metric.basis != "reported" else asked)
    is_named = all(label.is_named_in(given) for label in labels)
    if wording.is_primary and not is_named and "change" not in allowed - asked:
        is_named = wording.core <= given | lasting
        asked = min(asked, lasting, key=lambda some: len(some - allowed))
    from_context = asked - allowed
    if not is_named or not _fits_context(asked, from_context, metric):
        return None
    own = frozenset().union(*(label.terms for label in labels))
    distance = len((own ^ asked) - OPTIONAL - spared - _OF_A_PART) + ("total" in asked - own)
    return Fit(True, metric.scope == "parent", place, len(from_context), distance)


def _is_titled(query: Query, metric: Metric) -> bool:
    """A suggestion, typed as it was printed."""
    return metric.title.casefold() in query.text.casefold()


def _is_of_the_kind(item: str, query: Query, metric: Metric) -> bool:
    basis = "guidance" if FORWARD_LOOKING.search(item) else basis_of([item])
    currencies = DOLLARS if query.currency == BARE_DOLLAR else {query.currency or metric.unit}
    if basis != metric.basis or (is_currency(metric.unit) and metric.unit not in currencies):
        return False
    # The glossary lets "gross margin" stand for "gross profit", which only some reports mean.
    asked, printed = words(item), words(metric.name)
    if "margin" in asked:
        return "margin" in printed or metric.unit == "%"
    return "margin" not in printed or metric.unit != "%"


def _implied(asked: Terms, metric: Metric) -> Terms:
    """Words that a metric's name may leave out."""
    implied = {
        _OF_A_PART: metric.scope == "segment",
        _OF_A_BASIS: metric.basis != "reported",
        terms("percent"): metric.unit == "%",
        terms("net"): "per" in asked or (metric.statement == "balance" and "asset" not in asked),
        terms("paid"): metric.statement == "cash flow" and "dividend" in asked,
        terms("parent only"): metric.scope == "parent",
    }
    return frozenset().union(*(some for some, applies in implied.items() if applies))


def _fits_context(asked: Terms, from_context: Terms, metric: Metric) -> bool:
    """A table's title need not be asked for, unless it makes its rows other figures."""
    context = re.sub(r"^adds up to ", "", metric.context)
    if not from_context <= terms(context):
        return False
    if metric.scope == "segment" and context and not from_context and ": " not in metric.name:
        return False
    return all(terms(qualifier) <= asked for qualifier in QUALIFIER.findall(context))
