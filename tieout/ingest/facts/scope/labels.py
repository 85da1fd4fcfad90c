"""What each row's labels and each column's heads say of whose figures they hold."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import Literal

from tieout.domain.document import Profile
from tieout.ingest.facts.scope.axes import (
    ALL_SEGMENTS,
    EQUITY_COMPONENT,
    PARENT,
    class_of,
    entity_of,
    is_all_segments,
    is_other,
    is_reconciling,
)
from tieout.ingest.facts.scope.clue import Clue
from tieout.ingest.facts.scope.companies import company_clue, is_issuer, is_legal_name
from tieout.ingest.facts.scope.outline import Labels, Placed
from tieout.ingest.facts.scope.parts import Parts, is_of_revenue, is_plain_revenue, is_product
from tieout.ingest.facts.scope.places import is_place
from tieout.ingest.facts.scope.sections import is_of_other_entities, is_summary_of_others
from tieout.ingest.facts.scope.wording import (
    RESULT,
    is_measure,
    is_name,
    is_total,
    is_totalling,
    is_whole,
    key,
    name_of,
)

Member = tuple[str, str]

_TAX = re.compile(r"\btax(?:es|ation)?\b|steuern", re.I)
_PLANS = re.compile(r"pension|retirement|benefit (?:plan|obligation|cost)|actuarial", re.I)
_PEERS = re.compile(r"\b(?:peers?|competitors?|comparables?|comps)\b", re.I)
_SEGMENTS_OWN = re.compile(r"(?:total )?(?:(?:reportable|operating) )?segments?[’']? \w", re.I)
_WHOLES_OWN = re.compile(r"(?:total )?(?:consolidated|group|total company) \w", re.I)
_OF_THE_PARENT = re.compile(r"total\b|.*\battributable\b", re.I)
_MOST_NAME_WORDS = 6


class Side:
    """A table's rows or its columns. A name is a member more surely where others of its axis stand
    beside it: "Software" is a segment beside "Consulting", and an asset beside "Patents".
    """

    def __init__(
        self, placed: Placed, source: Literal["row", "column"], parts: Parts, profile: Profile
    ) -> None:
        self._placed, self._source, self._parts, self._profile = placed, source, parts, profile
        self._is_head = source == "column"
        self.paths = placed.columns if self._is_head else placed.rows
        across = placed.rows if self._is_head else placed.columns
        self._faces_results = any(RESULT.search(x) for path in across.values() for x in path)
        labels = list(dict.fromkeys(label for path in self.paths.values() for label in path))
        self._candidates = {label: self._candidates_of(label) for label in labels}
        found = {member for own in self._candidates.values() for member in own.items()}
        self._counts = Counter(axis for axis, _ in found)
        self._legal_names = sum(map(is_legal_name, labels))
        self.members = {label: m for label in labels if (m := self._member(label))}
        named = (path for path in self.paths.values() if any(x in self.members for x in path))
        self._over_members = {label for path in named for label in path}
        self._over_places = {x for p in self.paths.values() if p and is_place(p[-1]) for x in p}
        self._axes = Counter(axis for axis, _ in set(self.members.values()))

    def clues(self) -> dict[int, Clue]:
        found = {at: self._clue(at, path) for at, path in self.paths.items()}
        return self._with_subtotals(found)

    def _candidates_of(self, label: str) -> dict[str, str]:
        found = {
            a: names[key(label)] for a, names in self._parts.names.items() if key(label) in names
        }
        if is_place(label):
            found["geography"] = name_of(label)
        return found or self._within(label)

    def _within(self, label: str) -> dict[str, str]:
        """A name before or after a measure: "Marine revenue", "Revenue: Europe"."""
        called = re.match(r"(.+?) (?i:segment|division)\b", label)
        if called and (segment := self._parts.segments.get(key(called[1]))):
            return {"segment": segment}
        if not RESULT.search(label):
            return {}
        words = name_of(label).split()
        for size in range(min(len(words) - 1, _MOST_NAME_WORDS), 0, -1):
            for own, rest in ((words[:size], words[size:]), (words[-size:], words[:-size])):
                name = " ".join(own).strip("()-–—:, ")
                if not name[:1].isupper() or not RESULT.search(" ".join(rest)):
                    continue
                if segment := self._parts.segments.get(key(name)):
                    return {"segment": segment}
                if is_place(name) and not name.startswith("Foreign"):
                    return {"geography": name}
        return {}

    def _member(self, label: str) -> Member | None:
        placed = self._placed
        if is_all_segments(label):
            return "segment", ALL_SEGMENTS
        if entity := entity_of(label):
            return "entity", entity
        if candidates := self._candidates[label]:
            axis = max(candidates, key=self._counts.__getitem__)
            if axis == "geography" or (is_place(label) and self._counts[axis] < 2):
                return self._axis_of_places(), candidates["geography"]
            is_telling = axis == "segment" and (" " in label or placed.is_of_segments)
            if self._counts[axis] > 1 or (is_telling and not placed.table.statement):
                return axis, candidates[axis]
        if is_legal_name(label) and not self._is_of_peers:
            if is_issuer(label, self._profile):
                return ("entity", PARENT) if self._is_head and self._is_consolidating else None
            if self._faces_results or (self._is_head and is_summary_of_others(placed)):
                return "entity", label
            if is_of_other_entities(placed):
                return "investee", label
        if self._is_head and is_name(label) and is_summary_of_others(placed):
            return "entity", label
        return class_of(label, self._is_head)

    def _axis_of_places(self) -> str:
        subject = f"{self._placed.subject} {self._placed.topic}"
        if self._placed.is_of_segments or re.search(r"(?i)geograph|revenue|sales", subject):
            return "geography"
        if _TAX.search(subject):
            return "jurisdiction"
        return "plan location" if _PLANS.search(subject) else "geography"

    @property
    def _is_consolidating(self) -> bool:
        return any(map(is_whole, self._candidates))

    @property
    def _is_of_peers(self) -> bool:
        if _PEERS.search(self._placed.topic):
            return True
        is_own = self._is_consolidating or is_of_other_entities(self._placed)
        is_totalled = any(map(is_total, self._candidates))
        has_results = self._faces_results or any(RESULT.search(x) for x in self._candidates)
        return self._legal_names > 1 and has_results and not is_own and not is_totalled

    def _clue(self, at: int, path: Labels) -> Clue:
        members: dict[str, str] = {}
        clue = Clue(self._source)
        for depth, label in enumerate(path):
            is_last = depth == len(path) - 1
            if is_legal_name(label) and self._is_of_peers:
                clue = clue._replace(company=company_clue(label, self._profile).company)
            elif is_whole(label) or (
                label and is_issuer(label, self._profile) and label not in self.members
            ):
                clue, members = clue._replace(is_whole=self._may_say_whole(label)), {}
            elif member := self.members.get(label) or self._by_place(at, label, is_last, members):
                members[member[0]] = member[1]
            elif is_last and not self._is_head and _WHOLES_OWN.match(label):
                clue = clue._replace(is_whole=not members and self._placed.is_of_segments)
            elif self._is_unexplained(at, path, depth):
                doubts = ("dimensions", "company") if self._is_of_peers else ("dimensions",)
                clue = clue._replace(doubts=doubts)
        if self._is_head and (component := self._equity_component(path)):
            return Clue(self._source, members=(*members.items(), ("equity component", component)))
        if self._is_head and self._placed.table.statement == "equity":
            clue = clue._replace(doubts=())
        return clue._replace(members=tuple(members.items()))

    def _may_say_whole(self, label: str) -> bool:
        return is_whole(label) or bool(self._axes["segment"])

    def _equity_component(self, path: Labels) -> str | None:
        if not path or not self._has_equity_components:
            return None
        if path[-1].lower() in ("amount", "shares", "number") and len(path) > 1:
            path = path[:-1]
        totals = [at for at, own in self.paths.items() if own and _OF_THE_PARENT.match(own[-1])]
        if is_totalling(path[-1]) and totals and self.paths[totals[-1]][-1] == path[-1]:
            is_last_total = self.paths[totals[-1]] == path
            if is_last_total and not re.search(r"(?i)reserves|capital|comprehensive", path[-1]):
                return None
        if is_total(path[-1]):
            return " ".join(path[-2:])
        return None if path[-1].lower() in ("note", "notes") or is_whole(path[-1]) else path[-1]

    @property
    def _has_equity_components(self) -> bool:
        if self._placed.table.statement:
            heads = {
                path for path in self.paths.values() if EQUITY_COMPONENT.search(" ".join(path))
            }
            return self._placed.table.statement == "equity" and bool(heads)
        heads = {p[-1] for p in self.paths.values() if p and EQUITY_COMPONENT.search(p[-1])}
        is_of_equity = re.search(r"(?i)equity|reserves|comprehensive", self._placed.subject)
        return len(heads) > 1 and bool(is_of_equity)

    def _by_place(
        self, at: int, label: str, is_last: bool, above: Mapping[str, str]
    ) -> Member | None:
        """A label that is a member only by where it stands: beside others, or in a sum."""
        placed = self._placed
        beside = self._axis_beside(at)
        if is_reconciling(label) and (self._axes["segment"] or placed.is_of_segments):
            return "segment", name_of(label)
        if not self._is_head and is_last and at in self._parts.of_revenue.get(placed.at, ()):
            if is_other(label):
                return beside or "product", label
            if is_product(label):
                is_beside = beside in ("segment", "geography") and at not in placed.sums
                return (
                    beside if beside and is_beside and beside not in above else "product",
                    name_of(label),
                )
        if (
            is_last
            and beside
            and beside not in above
            and (is_other(label) or is_reconciling(label))
        ):
            return beside, label
        if self._is_head and is_last and beside and is_name(label) and beside not in above:
            return (beside, label) if not is_totalling(label) else None
        if not self._is_head and is_name(label) and not is_other(label) and is_product(label):
            has_parts = above or label in self._over_members
            if has_parts and (
                self._is_revenue(at)
                or (placed.is_of_segments and not is_last and label in self._over_places)
            ):
                return "product", name_of(label)
        if not self._is_head and not above and _SEGMENTS_OWN.match(label) and is_last:
            return ("segment", ALL_SEGMENTS) if not self._faces_segments else None
        return None

    @property
    def _faces_segments(self) -> bool:
        heads = (head for path in self._placed.columns.values() for head in path)
        return any(map(is_name, heads))

    def _is_revenue(self, row: int) -> bool:
        said = next(filter(is_measure, self.paths[row][::-1]), None)
        return is_plain_revenue(said) if said else is_of_revenue(self._placed)

    def _axis_beside(self, at: int) -> str | None:
        """The axis of the nearest member before it, in the same group and sum."""
        own = self.paths[at]
        for before in range(at - 1, max(at - 4, -1), -1):
            path = self.paths.get(before)
            if not path or path[:-1] != own[:-1]:
                continue
            if member := self.members.get(path[-1]):
                is_part = member[0] in ("segment", "geography", "product", "entity")
                return (
                    member[0]
                    if is_part and not is_measure(path[-1]) | (self._axes[member[0]] < 1)
                    else None
                )
            if is_measure(path[-1]):
                return None
        return None

    def _is_unexplained(self, at: int, path: Labels, depth: int) -> bool:
        """Whether a label may well name a part that is not known as one."""
        label, placed = path[depth], self._placed
        if is_legal_name(label) or (self._candidates[label] and not placed.table.statement):
            return True
        if not is_name(label):
            return False
        if self._is_head:
            return not placed.table.statement or any(
                label not in p for p in self.paths.values() if p
            )
        if placed.table.statement:
            return False
        if depth < len(path) - 1:
            return bool(RESULT.search(path[-1])) or label in self._over_members
        is_under_a_result = any(RESULT.search(group) for group in path[:-1])
        has_parts = any(self._axes[axis] for axis in ("segment", "geography", "product"))
        is_broken_down = has_parts or placed.is_of_segments or self._faces_results
        return is_under_a_result or is_broken_down or is_of_revenue(placed)

    def _with_subtotals(self, clues: dict[int, Clue]) -> dict[int, Clue]:
        """The terms of a segment's total are its own. A total before eliminations is no whole."""
        sums = {} if self._is_head else self._placed.sums
        for total in sorted(sums.keys() & clues.keys(), reverse=True):
            own = [m for m in clues[total].members if m[0] == "segment" and m[1] != ALL_SEGMENTS]
            for row in sums[total] if own and self.paths[total][-1] in self.members else ():
                if row in clues and "segment" not in dict(clues[row].members):
                    clues[row] = clues[row]._replace(members=(*clues[row].members, *own))
        order = list(self.paths)
        for before, at, after in zip(order, order[1:], order[2:], strict=False):
            path, following = self.paths[at], self.paths[after]
            if not (path and following and is_total(path[-1])) or clues[at].members:
                continue
            is_between = all("segment" in dict(clues[x].members) for x in (before, after))
            if is_between and (is_reconciling(following[-1]) or is_other(following[-1])):
                clues[at] = clues[at]._replace(members=(("segment", ALL_SEGMENTS),))
        return clues
