"""Which labels of a table's rows, or of its columns, are members by their names."""

import re
from collections import Counter
from functools import cached_property

from tieout.domain.document import Profile
from tieout.ingest.facts.scope.axes import (
    ALL_SEGMENTS,
    PARENT,
    class_of,
    entity_of,
    is_all_segments,
)
from tieout.ingest.facts.scope.breakdowns import stated_members
from tieout.ingest.facts.scope.companies import is_issuer, is_legal_name
from tieout.ingest.facts.scope.entities import is_of_other_entities, is_summary_of_others
from tieout.ingest.facts.scope.outline import Placed
from tieout.ingest.facts.scope.parts import Parts
from tieout.ingest.facts.scope.places import is_place
from tieout.ingest.facts.scope.revenue import products_costed
from tieout.ingest.facts.scope.wording import (
    RESULT,
    is_measure,
    is_name,
    is_total,
    is_whole,
    key,
    name_of,
    without_total,
)

Member = tuple[str, str]

_TAX = re.compile(r"\btax(?:es|ation)?\b|steuern", re.I)
_PLANS = re.compile(r"pension|retirement|benefit (?:plan|obligation|cost)|actuarial", re.I)
_PEERS = re.compile(r"\b(?:peers?|competitors?|comparables?|comps)\b", re.I)
_MOST_NAME_WORDS = 6
# Besides results, what is reported for each segment or country.
_APPORTIONED = re.compile(
    rf"{RESULT.pattern}|long-lived|non-?current assets|identifiable assets|\bproperty(?:,| and)"
    r"|depreciation|capital expenditures|goodwill|backlog",
    re.I,
)
_SET_APART = re.compile(r" [-–] |—|: |[()]|,? (?=(?:located |held )?(?:in|within|outside) )")
_LOCATED = re.compile(r"^(?:located |held )?(?:(?:in|within) )?(?:the )?")


class Members:
    """`found` has them by label. A name counts where others of its axis stand beside it.

    So "Software" is a segment beside "Consulting", and an asset beside "Patents". `candidates`
    has each label's name on every axis that knows it.
    """

    def __init__(self, placed: Placed, is_head: bool, parts: Parts, profile: Profile) -> None:
        self._placed, self._is_head, self._parts, self._profile = placed, is_head, parts, profile
        own, across = (placed.columns, placed.rows) if is_head else (placed.rows, placed.columns)
        has_results = any(RESULT.search(label) for path in across.values() for label in path)
        self.faces_results = has_results and (is_head or not placed.is_by_return)
        labels = dict.fromkeys(label for path in own.values() for label in path)
        self.candidates = {label: self._candidates(label) for label in labels}
        possible = {member for names in self.candidates.values() for member in names.items()}
        self._counts = Counter(axis for axis, _ in possible)
        self.found = {label: member for label in labels if (member := self._member(label))}
        self.found |= {} if is_head else products_costed(placed)
        for label, axis in stated_members(placed, is_head).items():
            if axis == "geography" or not any(map(is_place, labels)):
                own_axis = self._axis_of_places if axis == "geography" else axis
                self.found.setdefault(label, (own_axis, name_of(label)))
        self.axes = {axis for axis, _ in self.found.values()}

    @cached_property
    def are_peers(self) -> bool:
        """Whether the companies that they name are others, and not parts of this one."""
        names = sum(map(is_legal_name, self.candidates))
        if _PEERS.search(self._placed.topic):
            return bool(names)
        is_totalled = any(is_total(label) or is_whole(label) for label in self.candidates)
        has_results = self.faces_results or any(map(RESULT.search, self.candidates))
        return names > 1 and has_results and not (is_totalled or is_of_other_entities(self._placed))

    def _candidates(self, label: str) -> dict[str, str]:
        known = self._parts.names.items()
        found = {axis: names[key(label)] for axis, names in known if key(label) in names}
        if is_place(label):
            found["geography"] = name_of(label)
        return found or self._set_apart(label) or self._within(label)

    def _set_apart(self, label: str) -> dict[str, str]:
        """A place beside a measure: "Property outside the U.S.", "Japan - royalty income"."""
        pieces = [piece.strip() for piece in _SET_APART.split(label) if piece.strip()]
        if len(pieces) < 2 or self._placed.table.statement or not is_measure(label):
            return {}
        for piece in (pieces[-1], pieces[0]):
            name = _LOCATED.sub("", piece)
            if is_place(name) and not name.islower() and not name.startswith("Foreign"):
                return {"geography": name[:1].upper() + name[1:]}
        return {}

    def _within(self, label: str) -> dict[str, str]:
        """A name before or after a measure: "Marine revenue", "Revenue: Europe"."""
        called = re.match(r"(.+?) (?i:segment|division)\b", label)
        if called and (segment := self._parts.segments.get(key(called[1]))):
            return {"segment": segment}
        words = name_of(label).split() if _APPORTIONED.search(label) else []
        for size in range(min(len(words) - 1, _MOST_NAME_WORDS), 0, -1):
            for own, rest in ((words[:size], words[size:]), (words[-size:], words[:-size])):
                name = " ".join(own).strip("()-–—:, ")
                if not name[:1].isupper() or not _APPORTIONED.search(" ".join(rest)):
                    continue
                if segment := self._parts.segments.get(key(name)):
                    return {"segment": segment}
                if is_place(name) and not name.startswith("Foreign"):
                    return {"geography": name}
        return {}

    def _member(self, label: str) -> Member | None:
        if is_all_segments(label):
            return "segment", ALL_SEGMENTS
        if self._is_head and self._placed.is_by_return and label in ("Revenue", "Capital"):
            return "return", label
        return self._part(label) or self._entity(label) or class_of(label, self._is_head)

    def _part(self, label: str) -> Member | None:
        if not (names := self.candidates[label]):
            return None
        axis = max(names, key=self._counts.__getitem__)
        if "geography" in names and (axis == "geography" or self._counts[axis] < 2):
            is_called = "segment" in names and label.lower().endswith("segment")
            if not is_called:
                return self._axis_of_places, names["geography"]
        is_telling = axis == "segment" and (" " in label or self._placed.is_of_segments)
        if self._counts[axis] > 1 or (is_telling and not self._placed.table.statement):
            return axis, names[axis]
        return None

    def _entity(self, label: str) -> Member | None:
        """An "investee" narrows the company's own figure, such as an investment or a loan."""
        if entity := entity_of(label):
            return "entity", entity
        is_summarised = self._is_head and is_summary_of_others(self._placed)
        if not is_legal_name(label):
            return ("entity", label) if is_summarised and is_name(label) else None
        if self.are_peers:
            return None
        if is_issuer(without_total(label), self._profile):
            is_beside_whole = self._is_head and any(map(is_whole, self.candidates))
            return ("entity", PARENT) if is_beside_whole else None
        if self.faces_results or is_summarised:
            return "entity", label
        return ("investee", label) if is_of_other_entities(self._placed) else None

    @cached_property
    def _axis_of_places(self) -> str:
        topic = self._placed.topic
        if self._placed.is_of_segments or re.search(r"(?i)geograph|revenue|sales", topic):
            return "geography"
        if _TAX.search(topic):
            return "jurisdiction"
        return "plan location" if _PLANS.search(topic) else "geography"
