"""One document's metrics, kept so that none has two values for one period."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import combinations
from typing import NamedTuple

from tieout.domain.metric import Basis, MetricScope
from tieout.ingest.enrich.metrics.dating import Slot
from tieout.ingest.enrich.metrics.lines import Line
from tieout.ingest.enrich.metrics.wording import Terms

Amounts = dict[Slot, Decimal]


class Key(NamedTuple):
    """Lines with one key are one item. `place` is a part of a statement, or a note's topic."""

    place: str
    terms: Terms
    unit: str | None
    basis: Basis

    def plus(self, more: Iterable[str]) -> "Key":
        return self._replace(terms=self.terms.union(more))

    def parts(self) -> list[str]:
        return [self.place, " ".join(sorted(self.terms)), self.unit or "", self.basis]


@dataclass(frozen=True, slots=True)
class Reading:
    """One thing that a line may be."""

    key: Key
    name: str
    context: str = ""
    statement: str | None = None
    scope: MetricScope = "group"
    is_primary: bool = False


Proposal = tuple[Line, Sequence[Reading]]


@dataclass(slots=True)
class Entry:
    reading: Reading
    lines: list[Line] = field(default_factory=list)
    figures: Amounts = field(default_factory=dict)


class Ledger:
    def __init__(self) -> None:
        self._entries: dict[Key, Entry] = {}
        self._entered: dict[Line, Entry] = {}

    def __iter__(self) -> Iterator[Entry]:
        return iter(self._entries.values())

    def entry_of(self, line: Line) -> Entry | None:
        return self._entered.get(line)

    def enter(self, proposals: Iterable[Proposal]) -> None:
        """Give each line the first of its readings that no other line contradicts.

        A line that was entered earlier keeps its place. One that runs out of readings is left out.
        """
        waiting = [(line, readings) for line, readings in proposals if line not in self._entered]
        while waiting := [(line, readings) for line, readings in waiting if readings]:
            rivals: dict[Key, list[Line]] = defaultdict(list)
            for line, (reading, *_) in waiting:
                entry = self._entries.get(reading.key)
                if entry is None or not disagree(entry.figures, line.amounts):
                    rivals[reading.key].append(line)
            # Where two tables of a note disagree, a third with other periods may be of either.
            agreed = {line for lines in rivals.values() if _all_agree(lines) for line in lines}
            for line, (reading, *_) in waiting:
                if line in agreed:
                    self._add(line, reading)
            waiting = [(line, readings[1:]) for line, readings in waiting if line not in agreed]

    def _add(self, line: Line, reading: Reading) -> None:
        entry = self._entered[line] = self._entries.setdefault(reading.key, Entry(reading))
        entry.lines.append(line)
        entry.figures.update(line.amounts)


def disagree(first: Amounts, second: Amounts) -> bool:
    return any(first[slot] != second[slot] for slot in first.keys() & second.keys())


def _all_agree(lines: list[Line]) -> bool:
    return not any(
        disagree(one.amounts, other.amounts) or _are_neighbours(one, other)
        for one, other in combinations(lines, 2)
    )


def _are_neighbours(one: Line, other: Line) -> bool:
    """Two rows of a table that fill different periods of the same columns are two items."""
    if one.table is not other.table or one.row == other.row or one.labels == other.labels:
        return False
    shared = one.figures.keys() & other.figures.keys()
    columns = [{cell.column for cell in line.figures.values()} for line in (one, other)]
    return not shared and not columns[0] & columns[1]
