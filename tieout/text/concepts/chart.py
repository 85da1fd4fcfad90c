"""The chart as it is loaded, and the concept of a label in a place, of a phrase and of a tag."""

import fnmatch
import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache
from typing import Any, NamedTuple

from tieout.domain.fact import Kind
from tieout.text.concepts.wording import chart_terms, packaged
from tieout.text.terms import Words

FILES = ("income", "balance", "cash_flow", "equity")
_LANGUAGES = ("german",)
_TAXONOMIES = ("us-gaap", "ifrs-full")
_IDLE = frozenset({"total", "consolidated", "group", "subtotal"})
# A wording may do without these, but one that has them comes first.
_SPARE: tuple[frozenset[str], ...] = (
    frozenset(),
    frozenset({"net"}),
    frozenset({"expense"}),
    frozenset({"net", "expense"}),
)
_TERM = frozenset({"current", "noncurrent"})
# Where a phrase that stands in no statement is looked for. Its words must say all.
_SPOKEN_OF = (
    *("results", "income", "per share", "share counts", "comprehensive", "summary", "balance"),
    *("assets", "current assets", "non-current assets", "non-current liabilities"),
    *("current liabilities", "liabilities", "equity", "cash flow", "cash", "investing"),
    *("financing", "share movements"),
)
# On their own these need their place in a statement to mean anything.
_VAGUE = frozenset(
    "other item all income expense cost asset liability share tax nci selling distribution reserve "
    "administrative premium surplus provision benefit net financing payable term debt".split()
)
# Small print in a statement, but elsewhere the mark of a measure that is defined otherwise.
_WIDENS = re.compile(r"\b(?:in|ex)clu(?:ding|sive)\b(?! current)", re.I)
_PLAIN_ALONE = frozenset(
    map(frozenset, (("net", "income"), ("net", "debt"), ("net", "asset"), ("tax", "expense")))
)


@dataclass(frozen=True, slots=True)
class Concept:
    """`places` are the parts of the statements where it may stand.

    In accounts that have none of the concepts `needs`, it is the concept `otherwise`: with no
    non-controlling interests, total equity is shareholders' equity. `counted` is the concept of
    the same line in a column of shares.
    """

    id: str
    kind: Kind
    places: tuple[str, ...]
    needs: frozenset[str] = frozenset()
    otherwise: str | None = None
    counted: str | None = None


class _Condition(NamedTuple):
    """A label has one of the `terms`, or if it `is_barred` none. "^term" is a label's first."""

    terms: frozenset[str]
    is_barred: bool


@dataclass(slots=True)
class _Place:
    wordings: dict[frozenset[str], str] = field(default_factory=dict)
    patterns: list[tuple[tuple[_Condition, ...], str]] = field(default_factory=list)


@dataclass(slots=True)
class _Index:
    concepts: dict[str, Concept] = field(default_factory=dict)
    places: dict[str, _Place] = field(default_factory=lambda: defaultdict(_Place))
    tags: dict[str, str] = field(default_factory=dict)


def chart() -> Mapping[str, Concept]:
    """Every concept, by its id."""
    return _index().concepts


def concept_named(phrase: str) -> str | None:
    """The concept that a phrase of prose or a caption names, with no word left over.

    It is given without its period and units. "Net income" is `net_income_including_nci`, as it is
    in a statement: see `Concept.otherwise`.
    """
    terms = chart_terms(phrase)
    if _WIDENS.search(phrase) and "nci" not in terms:
        return None
    said = frozenset(terms)
    is_total = "total" in said and not said & {"income", "other", "share", "tax", "cost"}
    if said - _IDLE <= _VAGUE and not is_total and said - _IDLE not in _PLAIN_ALONE:
        return None
    return _worded(terms, _SPOKEN_OF, _SPARE)


@lru_cache(maxsize=16384)
def concept_placed(terms: Words, places: tuple[str, ...]) -> str | None:
    """The concept of a statement's line. Any place's wordings come before the first's patterns."""
    if found := _worded(terms, places, _SPARE):
        return found
    has = {*terms, *(f"^{term}" for term in terms[:1])}
    for place in places:
        for conditions, concept in _index().places[place].patterns:
            if all(has.isdisjoint(any_of) == is_barred for any_of, is_barred in conditions):
                return concept
    # The place says whether a balance is current, so its label need not.
    inner = tuple(place for place in places if place != "balance")
    return _worded(terms, inner, (_TERM | {"net"},)) if "balance" in places else None


@lru_cache(maxsize=4096)
def concept_tagged(name: str) -> str | None:
    """The concept that an element such as "us-gaap:Revenues" means."""
    if not is_standard(name):
        return None
    element = name.partition(":")[2]
    fitting = (concept for pattern, concept in _tag_patterns() if pattern.match(element))
    return _index().tags.get(element) or next(fitting, None)


def is_standard(name: str) -> bool:
    """Whether an element is of US GAAP or IFRS, and not a filer's own."""
    return name.partition(":")[0] in _TAXONOMIES


def _worded(terms: Words, places: tuple[str, ...], spare: Sequence[frozenset[str]]) -> str | None:
    said, wordings = frozenset(terms) - _IDLE, _wordings(places)
    for left_out in spare:
        # "Interest income (expense)" is not interest income.
        is_needed = "expense" in left_out and "income" in said
        if not is_needed and (found := wordings.get(said - left_out)):
            return found
    return None


@cache
def _wordings(places: tuple[str, ...]) -> dict[frozenset[str], str]:
    each = (_index().places[place].wordings for place in reversed(places))
    return {wording: concept for wordings in each for wording, concept in wordings.items()}


@cache
def _tag_patterns() -> list[tuple[re.Pattern[str], str]]:
    wild = ((name, concept) for name, concept in _index().tags.items() if not name.isalnum())
    return [(re.compile(fnmatch.translate(name)), concept) for name, concept in wild]


@cache
def _index() -> _Index:
    index = _Index()
    for name in FILES:
        for place, entries in packaged(name).items():
            kind = entries.pop("kind")
            for concept, entry in entries.items():
                for each in filter(None, (place, entry.get("also"))):
                    _enter(index, each, concept, {"kind": kind, **entry})
    for language in _LANGUAGES:
        for place, entries in packaged(language).items():
            for concept, wordings in entries.items():
                _enter(index, place, concept, {"says": wordings})
    return index


def _enter(index: _Index, place: str, name: str, entry: Mapping[str, Any]) -> None:
    if known := index.concepts.get(name):
        places = tuple(dict.fromkeys([*known.places, place]))
        index.concepts[name] = replace(known, places=places)
    else:
        needs, otherwise = entry.get("without", ("", None))
        index.concepts[name] = Concept(
            name, entry["kind"], (place,), frozenset(needs.split()), otherwise, entry.get("counted")
        )
    for wording in _listed(entry.get("says", "")):
        index.places[place].wordings.setdefault(frozenset(chart_terms(wording)) - _IDLE, name)
    for pattern in _listed(entry.get("like", "")):
        conditions = (
            _Condition(frozenset(part.lstrip("-").split("|")), part.startswith("-"))
            for part in pattern.split()
        )
        index.places[place].patterns.append((tuple(conditions), name))
    index.tags |= dict.fromkeys(entry.get("tags", "").split(), name)


def _listed(text: str) -> Iterator[str]:
    return filter(None, map(str.strip, text.split(";")))
