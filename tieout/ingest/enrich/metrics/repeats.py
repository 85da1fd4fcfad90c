"""Lines that repeat a statement's, as five-year summaries and quarterly tables do.

A label alone proves nothing, since a segment's table has "Revenue" too. The figures must tie.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal

from tieout.ingest.enrich.metrics.dating import Slot
from tieout.ingest.enrich.metrics.ledger import Amounts, Entry, Ledger, Proposal
from tieout.ingest.enrich.metrics.lines import Line
from tieout.ingest.enrich.metrics.wording import Terms, basis_of, core

_ROUNDING = Decimal("0.002")


class Repeats:
    def __init__(self, ledger: Ledger, company: str | None) -> None:
        self._company = company
        self._by_figure: dict[tuple[Slot, Decimal], list[Entry]] = defaultdict(list)
        self.labelled: dict[Terms, list[Entry]] = defaultdict(list)
        for entry in ledger:
            self.labelled[entry.reading.key.terms].append(entry)
            for slot, amount in entry.figures.items():
                self._by_figure[slot, abs(amount)].append(entry)

    def proposals(self, tables: Sequence[list[Line]]) -> Iterator[Proposal]:
        for lines in tables:
            # A header over every column, such as "Financial history", is a title.
            is_titled = len({line.heads for line in lines}) == 1
            for line in lines:
                bare = replace(line, heads=()) if is_titled and line.labels else line
                same = (e for e in self.tied(line) if self._is_worded_as(bare, e))
                if entry := next(same, None) or self._summed_from_quarters(line):
                    yield line, [entry.reading]

    def tied(self, line: Line) -> Iterator[Entry]:
        """The statements' lines with its figures, sign apart, in all periods that both have."""
        found = (e for s, a in line.amounts.items() if a for e in self._by_figure[s, abs(a)])
        for entry in {id(entry): entry for entry in found}.values():
            shared = entry.figures.keys() & line.amounts.keys()
            is_equal = all(abs(entry.figures[s]) == abs(line.amounts[s]) for s in shared)
            if is_equal and _is_comparable(line, entry):
                yield entry

    def _is_worded_as(self, line: Line, entry: Entry) -> bool:
        """Equal figures can be chance, or part ways in a period that only one table has."""
        key, cores = entry.reading.key, self._cores(line)
        own = frozenset().union(*cores[-1 - len(line.heads) :])
        printed = core(entry.lines[0].label, self._company) | key.terms
        around = frozenset().union(*cores, core(line.table.title, self._company))
        if line.amounts.keys() <= entry.figures.keys():
            return own <= printed <= around or (bool(own) and own == key.terms)
        return own <= printed and key.terms <= frozenset().union(*cores)

    def _summed_from_quarters(self, line: Line) -> Entry | None:
        own = frozenset().union(*self._cores(line)[-1 - len(line.heads) :])
        for entry in self.labelled[own]:
            if _is_comparable(line, entry) and _adds_up(line.amounts, entry.figures):
                return entry
        return None

    def _cores(self, line: Line) -> list[Terms]:
        return [core(text, self._company) for text in (*(line.labels or [""]), *line.heads)]


def _is_comparable(line: Line, entry: Entry) -> bool:
    key = entry.reading.key
    return (
        line.unit in (key.unit, None)
        and not line.is_guidance
        and basis_of((*line.labels, *line.heads)) == key.basis
    )


def _adds_up(quarters: Amounts, years: Amounts) -> bool:
    """Whether there is a year with all four quarters, and each such year is their sum."""
    sums = [
        (sum(quarters[slot] for slot in slots), total)
        for (frequency, year, _), total in years.items()
        if frequency == "year"
        and (slots := {Slot("quarter", year, n) for n in (1, 2, 3, 4)}) <= quarters.keys()
    ]
    return bool(sums) and all(abs(s - total) <= abs(total) * _ROUNDING for s, total in sums)
