"""From what each report prints to one value a period."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import combinations

from tieout.domain.answer import NO_SCALE, Citation
from tieout.domain.metric import Frequency, Wording
from tieout.domain.series import Point, Series, amount_of

Place = tuple[int, int | None]


@dataclass(frozen=True, slots=True)
class Printing:
    """One report's figures of an item, by fiscal year and quarter."""

    wording: Wording
    cells: dict[Place, Citation]


def printing_of(wording: Wording, cells: Iterable[Citation], frequency: Frequency) -> Printing:
    """Of a report's cells for one period the first counts, unless a user has corrected another."""
    placed: dict[Place, Citation] = {}
    for cell in sorted(cells, key=lambda cell: not cell.correction):
        is_in_another_unit = cell.unit and wording.metric.unit not in (None, cell.unit)
        if cell.period and cell.document == wording.document and not is_in_another_unit:
            # The balance at a year's end is that of its fourth quarter.
            quarter = cell.period.quarter or (4 if frequency == "quarter" else None)
            placed.setdefault((cell.period.fiscal_year, quarter), cell)
    return Printing(wording, placed)


def series_of(printings: Sequence[Printing], frequency: Frequency) -> Series:
    latest_first = sorted(printings, key=lambda printing: printing.wording.rank, reverse=True)
    by_place: dict[Place, list[Citation]] = defaultdict(list)
    for printing in latest_first:
        for place, cell in printing.cells.items():
            by_place[place].append(cell)
    flipped = _with_the_other_sign(latest_first)
    points = [_point(place, by_place[place], frequency, flipped) for place in sorted(by_place)]
    own = (p.wording.metric for p in latest_first if p.wording.metric.frequency == frequency)
    return Series(next(own), tuple(points), tuple(_notes(points, flipped)))


def agree(first: Citation, second: Citation, sign: int = 1) -> bool:
    """Whether one figure is the other, rounded."""
    steps = _step(first), _step(second)
    gap = abs(amount_of(first) - sign * amount_of(second))
    return gap == 0 or (steps[0] != steps[1] and gap <= max(steps) / 2)


def _step(cell: Citation) -> Decimal:
    """What its last digit is worth."""
    return Decimal(cell.scale).scaleb(int((cell.value or Decimal()).as_tuple().exponent))


def _point(place: Place, cells: list[Citation], frequency: Frequency, flipped: set[str]) -> Point:
    def is_same(first: Citation, second: Citation) -> bool:
        sign = -1 if (first.document in flipped) != (second.document in flipped) else 1
        # The same digits on another scale are a scale that was misread or left unsaid.
        return agree(first, second, sign) or first.value == second.value

    def doubt(cell: Citation) -> tuple[bool, bool, bool, Decimal]:
        is_finer = agree(cell, cells[0]) and _step(cell) < _step(cells[0])
        step = _step(cell if is_finer else cells[0])
        return not cell.correction, cell.document in flipped, NO_SCALE in cell.warnings, step

    distinct: list[Citation] = []
    for cell in cells:
        if not any(is_same(cell, other) for other in distinct):
            distinct.append(cell)
    same = [cell for cell in cells if is_same(cell, cells[0])]
    cited = cells[0] if cells[0].correction else min(same, key=doubt)
    year, quarter = place
    part = {
        "year": "",
        "quarter": f"Q{quarter} ",
        "trailing 12 months": f"12 months to Q{quarter} ",
    }
    name = f"{part.get(frequency, f'{frequency} ')}FY{year}"
    return Point(name, year, quarter, cited, tuple(distinct[1:]))


def _with_the_other_sign(latest_first: Sequence[Printing]) -> set[str]:
    """The reports that print as a deduction what the latest prints as an amount, or the reverse."""
    flipped: dict[str, bool] = {}
    for later, earlier in combinations(latest_first, 2):
        shared = later.cells.keys() & earlier.cells.keys()
        pairs = [(later.cells[p], earlier.cells[p]) for p in shared if later.cells[p].value]
        is_flipped = flipped.setdefault(later.wording.document, False)
        for sign in (1, -1):
            if pairs and all(agree(one, other, sign) for one, other in pairs):
                flipped.setdefault(earlier.wording.document, is_flipped != (sign < 0))
    return {document for document, is_flipped in flipped.items() if is_flipped}


def _notes(points: Sequence[Point], flipped: set[str]) -> Iterator[str]:
    def periods_from(documents: set[str]) -> str:
        return ", ".join(point.period for point in points if point.citation.document in documents)

    if periods := periods_from(flipped):
        yield f"{periods}: printed with the opposite sign to the later reports"
    if periods := periods_from({cell.document for p in points for cell in p.alternatives}):
        yield f"{periods}: from before a restatement, so perhaps not comparable with later periods"
