"""Which of a company's metrics an item names.

As for a cell, it cuts both ways: the metric's wording must account for every word of the item,
and the item for every word of the metric's name.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tieout.answer.lines.item import QUALIFIER
from tieout.answer.lines.phrasing import LIGHT_WORDS
from tieout.answer.series.query import Query
from tieout.domain.metric import Metric, Wording
from tieout.ingest.enrich.metrics.drift import lasting_terms
from tieout.ingest.enrich.metrics.wording import FORWARD_LOOKING, Terms, basis_of
from tieout.text.labels import OPTIONAL, Label, read_label
from tieout.text.terms import terms, words
from tieout.text.units import BARE_DOLLAR, DOLLARS, is_currency

# In the order in which they are believed.
_PLACES = ["income", "balance", "cash flow", "comprehensive", "under a heading", "part", "note"]
# Asked for without either, both are meant.
_KINDS_OF_SHARE = terms("basic diluted")
_NOT_GAAP = terms("non-gaap non-ifrs measure")
_ADJUSTED = _NOT_GAAP | terms("adjusted")
_NEVER_GAAP = terms("free core ebitda")
_MOVEMENT = terms("change increase decrease movement")
_FLOWS = terms("income revenue expense cost fees")
_RESULTS = frozenset(words("income earnings profit loss"))
# Any note may have a row with no other words than these, for its own subject.
_OF_ANY_NOTE = terms(
    "revenue cost income loss net operating gross assets liabilities equity current noncurrent "
    "cash tax before interest inventories receivable payable goodwill depreciation amortization "
    "research development selling general administrative other"
)
_OVERVIEW = re.compile(
    r"selected (?:consolidated )?financial|financial (?:summary|highlights|overview|position)"
    r"|(?:five|ten)[- ]year|key figures|results of operations|kennzahlen",
    re.I,
)
_OF_ANOTHER_BUSINESS = re.compile(
    r"equity.method|investee|unconsolidated|affiliate|guarantor|variable interest|acquisition"
    r"|purchase price|divestiture|disposal|subsidiar",
    re.I,
)


class Matches(NamedTuple):
    """The `best` all fit equally well."""

    best: list[Wording]
    others: list[Wording]


class _Fit(NamedTuple):
    """How far a matching metric is from the plainest reading. Less is better, field by field."""

    is_inexact: bool
    is_parents: bool
    place: int
    terms_from_context: int = 0
    term_distance: int = 0
    word_distance: int = 0


def matches(item: str, query: Query, wordings: Sequence[Wording]) -> Matches:
    """`item` is the query's, or one of several in it."""
    has_statements = any(wording.is_primary for wording in wordings)
    is_vague = has_statements and terms(item) - OPTIONAL - LIGHT_WORDS <= _OF_ANY_NOTE
    fits = [(fit, w) for w in wordings if (fit := _fit(item, query, w, is_vague))]
    best = min((fit for fit, _ in fits), default=None)
    return Matches([w for fit, w in fits if fit == best], [w for fit, w in fits if fit != best])


def parts_of(whole: Wording, wordings: Sequence[Wording]) -> list[Wording]:
    """The segments, regions and products into which the latest report to do so divides a line."""

    def is_part(wording: Wording) -> bool:
        metric, (of, *names) = wording.metric, wording.metric.name.split(": ")
        kind = metric.statement, metric.scope, metric.basis
        is_of_whole = wording.core > whole.core and read_label(of, None).is_named_in(whole.core)
        return is_of_whole and len(names) == 1 and kind == wanted

    wanted = whole.metric.statement, "segment", whole.metric.basis
    parts = list(filter(is_part, wordings))
    return [part for part in parts if part.document == parts[0].document]


def _fit(item: str, query: Query, wording: Wording, is_vague: bool) -> _Fit | None:
    metric, asked = wording.metric, terms(item)
    place = metric.statement if wording.is_primary else "part" if metric.statement else "note"
    # A suggestion, typed as it was printed.
    if metric.title.endswith(")") and metric.title.casefold() in query.whole.casefold():
        return _Fit(False, False, _PLACES.index(str(place)))
    if query.statement not in (None, metric.statement) or not _is_of_the_kind(item, query, metric):
        return None
    labels = [read_label(part, metric.company) for part in metric.name.split(": ")]
    unsaid = _unsaid(asked, metric) | (frozenset() if asked & _KINDS_OF_SHARE else _KINDS_OF_SHARE)
    allowed = wording.core.union(OPTIONAL, LIGHT_WORDS, unsaid, *(own.allowed for own in labels))
    allowed |= terms(metric.unit or "")
    is_named = all(label.is_named_in(asked | unsaid) for label in labels)
    # In a cash flow statement, "Change in inventories" has the core of "Inventories".
    if wording.is_primary and (asked & _MOVEMENT or not _is_movement(metric)):
        lasting = lasting_terms(str(place), item, metric.company, True)
        is_named = is_named or wording.core <= asked | unsaid | lasting
        asked = min(asked, lasting, key=lambda some: len(some - allowed))
        if not is_named and _needs_no_heading(labels, asked):
            is_named, place = True, "under a heading"
    from_context = asked - allowed
    if not is_named or not _fits_context(asked, from_context, metric, is_vague):
        return None
    return _Fit(
        is_inexact=True,
        is_parents=metric.scope == "parent",
        place=_PLACES.index(str(place)),
        terms_from_context=len(from_context),
        term_distance=len((_telling_terms(wording, labels) ^ asked) - OPTIONAL - unsaid),
        word_distance=_word_distance(labels, item) if wording.is_primary else 0,
    )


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
    is_balance = metric.statement == "balance" and not asked & terms("assets debt cash")
    applying = [
        (terms("segment business division region"), metric.scope == "segment"),
        (terms("parent only"), metric.scope == "parent"),
        (_NOT_GAAP, metric.basis == "adjusted"),
        (terms("adjusted"), metric.basis == "adjusted" and not asked & _NEVER_GAAP),
        (terms("guidance outlook forecast"), metric.basis == "guidance"),
        (_MOVEMENT, _is_movement(metric) and bool(asked & _MOVEMENT)),
        (terms("net"), is_balance or bool(asked & terms("per revenue"))),
        (terms("income"), {"operating", "margin"} <= asked),
        (terms("average"), "return" in asked),
        (terms("cash paid stock"), "dividend" in asked and metric.statement == "cash flow"),
        (terms("cash declared paid"), {"dividend", "per"} <= asked),
        (terms("preferred"), "dividend" in asked and "common" in terms(metric.name)),
        (terms("stock share treasury"), "repurchase" in asked),
    ]
    return frozenset().union(*(some for some, applies in applying if applies))


def _is_movement(metric: Metric) -> bool:
    return metric.statement == "cash flow" and bool(terms(metric.name) & _MOVEMENT)


def _needs_no_heading(labels: Sequence[Label], asked: Terms) -> bool:
    """As "Interest income" does not, but "Deposits" under "Interest expense" does."""
    *headings, label = labels
    is_qualified = any(QUALIFIER.search(heading.text) for heading in headings)
    return not is_qualified and bool(label.terms & _FLOWS) and label.is_part_of(asked)


def _fits_context(asked: Terms, from_context: Terms, metric: Metric, is_vague: bool) -> bool:
    """A table's title need not be asked for, unless it may make its rows other figures.

    Where the statements lack "Total liabilities", those of the note on leases will not do.
    """
    context = terms(metric.context)
    said = asked | _unsaid(asked, metric) | (_ADJUSTED if asked & _NEVER_GAAP else asked)
    if not from_context <= context:
        return False
    if any(not terms(qualifier) <= said for qualifier in QUALIFIER.findall(metric.context)):
        return False
    if metric.statement and not context:
        return True
    is_asked = bool(context) and context - OPTIONAL <= asked
    # A bare "Total" is the total of all that its title says.
    if is_asked or read_label(metric.name, metric.company).is_blank:
        return is_asked
    if from_context:
        return True
    if metric.scope == "segment" and ": " not in metric.name:
        return False
    if is_vague:
        return bool(metric.statement or _OVERVIEW.search(metric.context))
    return not _OF_ANOTHER_BUSINESS.search(metric.context)


def _telling_terms(wording: Wording, labels: Sequence[Label]) -> Terms:
    """Its labels', with the small print that makes it the less usual of two figures."""
    printed = terms(wording.metric.name.partition("(")[0])
    unusual = (wording.core & terms("gross")) | (printed & terms("including noncontrolling"))
    return unusual.union(*(label.terms for label in labels))


def _word_distance(labels: Sequence[Label], item: str) -> int:
    """For telling "Net sales" from "Total revenue". The year's result does not count."""
    printed = frozenset().union(*(label.words for label in labels))
    return len((printed ^ frozenset(words(item))) - _RESULTS - _KINDS_OF_SHARE)
