"""What each row's labels and each column's heads say of whose figures they hold."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from typing import Literal

from tieout.domain.document import Profile
from tieout.ingest.facts.scope.axes import ALL_SEGMENTS, is_other, is_reconciling
from tieout.ingest.facts.scope.clue import PART_AXES, Clue
from tieout.ingest.facts.scope.companies import company_clue, is_issuer, is_legal_name
from tieout.ingest.facts.scope.equity import equity_components
from tieout.ingest.facts.scope.members import Member, Members
from tieout.ingest.facts.scope.outline import Labels, Placed
from tieout.ingest.facts.scope.parts import Parts
from tieout.ingest.facts.scope.places import is_place
from tieout.ingest.facts.scope.revenue import is_of_revenue, is_plain_revenue, is_product
from tieout.ingest.facts.scope.wording import (
    RESULT,
    REVENUE,
    is_capitalised_name,
    is_measure,
    is_name,
    is_total,
    is_totalling,
    is_whole,
    name_of,
    without_total,
)

_OF_THE_SEGMENTS = re.compile(r"(?:total )?(?:(?:reportable|operating) )?segments?[’']? \w", re.I)
_OF_THE_WHOLE = re.compile(r"(?:total )?(?:consolidated|group|total company) \w", re.I)
_FOR_THE_SEGMENTS = re.compile(
    r"(?!.*\b(?:not|outside|excluding|other)\b).+ (?:reportable|operating|business) segments", re.I
)
_OTHER_REVENUE = re.compile(r"(?:all )?other (?:net )?(?:sales|revenues?)", re.I)
_NEAR = 4


class Side:
    """A table's rows or its columns, each by its position."""

    def __init__(
        self, placed: Placed, source: Literal["row", "column"], parts: Parts, profile: Profile
    ) -> None:
        self._placed, self._source, self._profile = placed, source, profile
        self._is_head = source == "column"
        self._paths = placed.columns if self._is_head else placed.rows
        self._members = Members(placed, self._is_head, parts, profile)
        self._of_revenue = {} if self._is_head else parts.of_revenue.get(placed.at, {})
        self._has_parts = not self._members.axes.isdisjoint(PART_AXES)
        paths = [path for path in self._paths.values() if path]
        self._counts = Counter(paths)
        self._over_members = {x for p in paths if self._members.found.keys() & p for x in p}
        self._groups: dict[str, set[Labels]] = defaultdict(set)
        for path in paths:
            self._groups[path[-1]].add(path[:-1])
        segments = (x for x, (axis, _) in self._members.found.items() if axis == "segment")
        self._groups_of_segments = {group for x in segments for group in self._groups[x]}
        self._over_places = {x for path in paths if is_place(path[-1]) for x in path}

    def clues(self) -> dict[int, Clue]:
        clues = {at: self._clue(at, path) for at, path in self._paths.items()}
        if self._is_head:
            for at, component in equity_components(self._placed).items():
                own = (("equity component", component),) if component else ()
                clues[at] = clues[at]._replace(members=clues[at].members + own, doubts=())
        else:
            self._hand_down_segments(clues)
        self._mark_totals_of_segments(clues)
        return clues

    def _clue(self, at: int, path: Labels) -> Clue:
        found, are_peers = self._members.found, self._members.are_peers
        members: dict[str, str] = {}
        clue = Clue(self._source)
        for depth, label in enumerate(path, 1):
            is_last = depth == len(path)
            if are_peers and is_legal_name(label):
                clue = clue._replace(company=company_clue(label, self._profile).company)
            elif is_whole(label) or (
                label not in found and is_issuer(without_total(label), self._profile)
            ):
                says_whole = is_whole(label) or "segment" in self._members.axes
                clue, members = clue._replace(is_whole=says_whole, doubts=()), {}
            elif member := found.get(label) or self._by_position(at, label, is_last, members):
                members[member[0]] = member[1]
            elif is_last and not self._is_head and _OF_THE_WHOLE.match(label):
                clue = clue._replace(is_whole=not members and self._placed.is_of_segments)
            elif self._is_unexplained(path, label, is_last):
                doubts = ("dimensions", "company") if are_peers else ("dimensions",)
                clue = clue._replace(doubts=doubts)
        return clue._replace(members=tuple(members.items()))

    def _by_position(
        self, at: int, label: str, is_last: bool, above: Mapping[str, str]
    ) -> Member | None:
        """A label that is a member only by where it stands: beside others, or in a sum."""
        is_of_segments = self._placed.is_of_segments
        if is_reconciling(label) and ("segment" in self._members.axes or is_of_segments):
            return "segment", name_of(label)
        if is_last and _OTHER_REVENUE.fullmatch(label) and self._follows_a_segments_revenue(at):
            return "segment", "Other"
        if is_last and not above and _FOR_THE_SEGMENTS.fullmatch(label) and is_totalling(label):
            return "segment", ALL_SEGMENTS
        beside = self._axis_beside(at) if is_last and self._has_parts else None
        beside = None if beside in above else beside
        if is_last and at in self._of_revenue and (is_other(label) or is_product(label)):
            is_subtotal = at in self._placed.sums
            return beside if beside and not is_subtotal else "product", name_of(label)
        if is_last and is_of_segments and self._recurs_among_segments(label):
            return "segment", label
        is_under_result = is_of_segments and any(map(RESULT.search, self._paths[at][:-1]))
        is_listed = self._is_head or (is_under_result and beside == "segment")
        is_named = is_listed and is_name(label) and not is_totalling(label)
        if beside and (is_named or is_other(label) or is_reconciling(label)):
            return beside, label
        if self._is_head:
            return None
        if is_name(label) and is_product(label) and (above or label in self._over_members):
            heads_places = is_of_segments and not is_last and label in self._over_places
            if heads_places or self._is_revenue(at):
                return "product", name_of(label)
        if is_last and not above and _OF_THE_SEGMENTS.match(label):
            heads = (head for path in self._placed.columns.values() for head in path)
            is_summed = is_totalling(label) or "reconcil" in self._placed.subject.lower()
            return ("segment", ALL_SEGMENTS) if is_summed and not any(map(is_name, heads)) else None
        return None

    def _recurs_among_segments(self, label: str) -> bool:
        """Whether a name with a measure's word in it is listed with segments under two measures."""
        if self._is_head or is_name(label) or not is_capitalised_name(label):
            return False
        return len(self._groups[label] & self._groups_of_segments) > 1

    def _follows_a_segments_revenue(self, at: int) -> bool:
        """As "Other sales" follows "Retail segment sales"."""
        before = (self._paths.get(at - 1) or ("",))[-1]
        axis, name = self._members.found.get(before, ("", ""))
        return axis == "segment" and name != ALL_SEGMENTS and bool(REVENUE.search(before))

    def _is_revenue(self, row: int) -> bool:
        said = next(filter(is_measure, self._paths[row][::-1]), None)
        return is_plain_revenue(said) if said else is_of_revenue(self._placed)

    def _axis_beside(self, at: int) -> str | None:
        """The axis of the nearest part before it in its group, if no measure stands between."""
        for before in range(at - 1, at - _NEAR, -1):
            path = self._paths.get(before)
            if not path or path[:-1] != self._paths[at][:-1]:
                continue
            if RESULT.search(path[-1]):
                return None
            if member := self._members.found.get(path[-1]):
                return member[0] if member[0] in PART_AXES else None
            if is_measure(path[-1]):
                return None
        return None

    def _is_unexplained(self, path: Labels, label: str, is_last: bool) -> bool:
        """Whether a label may well stand for a part that is not known as one."""
        placed = self._placed
        if is_legal_name(label):
            return True
        if self._is_head:
            is_shared = all(label in other for other in self._counts)
            return is_name(label) and not (is_shared and placed.table.statement)
        if placed.table.statement:
            return False
        # Rows that read alike have lost the groups that tell them apart.
        is_repeated = self._counts[path] > 1 and not placed.is_dated_by_row
        if self._members.candidates[label] or (is_repeated and self._has_parts):
            return True
        # The segments' totals may leave out what is not allocated to them.
        if label.lower() in ("total", "totals") and not is_last and "segment" in self._members.axes:
            return True
        if not is_name(label):
            return bool(_OF_THE_SEGMENTS.match(label) or _FOR_THE_SEGMENTS.fullmatch(label))
        if not is_last:
            return bool(RESULT.search(path[-1])) or label in self._over_members
        is_broken_down = self._has_parts or placed.is_of_segments or self._members.faces_results
        return is_broken_down or any(map(RESULT.search, path[:-1])) or is_of_revenue(placed)

    def _hand_down_segments(self, clues: dict[int, Clue]) -> None:
        """The terms of "Total Marine" are of that segment."""
        sums = self._placed.sums
        for total in sorted(sums.keys() & clues.keys(), reverse=True):
            axis, name = self._members.found.get(self._paths[total][-1], ("", ""))
            for row in sums[total] if axis == "segment" and name != ALL_SEGMENTS else ():
                if row in clues and "segment" not in dict(clues[row].members):
                    clues[row] = clues[row]._replace(members=(*clues[row].members, (axis, name)))

    def _mark_totals_of_segments(self, clues: dict[int, Clue]) -> None:
        """A total that eliminations or the corporate centre follow is not the whole."""
        order = list(self._paths)
        for before, at, after in zip(order, order[1:], order[2:], strict=False):
            path, following = self._paths[at], self._paths[after]
            if not (path and following and is_total(path[-1])) or clues[at].members:
                continue
            is_between = all("segment" in dict(clues[x].members) for x in (before, after))
            if is_between and (is_reconciling(following[-1]) or is_other(following[-1])):
                clues[at] = clues[at]._replace(members=(("segment", ALL_SEGMENTS),))
