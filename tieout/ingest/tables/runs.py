"""Lines that lead from one percentage or share count to the next are of the same kind."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from decimal import Decimal
from itertools import pairwise

from tieout.ingest.tables.defaults import Place
from tieout.ingest.tables.measures import Measure
from tieout.text.numbers import Figure

_UNITS = ("%", "shares")
_LONGEST_RUN = 25


def in_runs(
    figures: Mapping[Place, Figure], measures: Mapping[Place, Measure]
) -> dict[Place, Measure]:
    """The measures of bare figures that add up to the difference of the two around them.

    A tax rate's reconciliation prints "%" only on its first and last line.
    """
    if not any(measure.unit in _UNITS for measure in measures.values()):
        return {}
    columns: dict[int, list[Place]] = defaultdict(list)
    for place in measures:
        columns[place[1]].append(place)
    settled = {
        place: measures[total]._replace(unit_source="tie")
        for column in columns.values()
        for total, parts in _parts_of_percentages(column, figures, measures)
        for place in parts
    }
    adding: dict[tuple[int, int], list[bool]] = defaultdict(list)
    runs = [run for column in columns.values() for run in _runs(column, figures, measures)]
    for run in runs:
        adding[run[0][0], run[-1][0]].append(_adds_up([figures[place].value for place in run]))
    return settled | {
        place: measures[run[0]]._replace(unit_source="tie")
        for run in runs
        if 2 * sum(found := adding[run[0][0], run[-1][0]]) > len(found)
        for place in run[1:-1]
        if measures[place].unit not in _UNITS
    }


def _runs(
    column: list[Place], figures: Mapping[Place, Figure], measures: Mapping[Place, Measure]
) -> Iterator[list[Place]]:
    ends = [at for at, place in enumerate(column) if measures[place].unit in _UNITS]
    for first, last in pairwise(ends):
        between = column[first + 1 : last]
        is_bare = not any(figures[p].unit or measures[p].unit_source == "row" for p in between)
        are_alike = measures[column[first]][:2] == measures[column[last]][:2]
        if 0 < len(between) <= _LONGEST_RUN and is_bare and are_alike:
            yield column[first : last + 1]
            # The first of the lines between may be known for what it is.
            if first and measures[column[first - 1]][:2] == measures[column[first]][:2]:
                yield column[first - 1 : last + 1]


def _parts_of_percentages(
    column: list[Place], figures: Mapping[Place, Figure], measures: Mapping[Place, Measure]
) -> Iterator[tuple[Place, list[Place]]]:
    """Each percentage that is the sum of all the bare figures of its group, with those."""
    parts: list[Place] = []
    for place in column:
        if parts and parts[-1][0] != place[0] - 1:
            parts = []
        if figures[place].unit == "%" and 1 < len(parts) <= _LONGEST_RUN:
            values = [figures[part].value for part in parts]
            if sum(values) == figures[place].value and sum(map(bool, values)) > 1:
                yield place, parts
        is_bare = not figures[place].unit and measures[place].unit not in _UNITS
        parts = [*parts[-_LONGEST_RUN:], place] if is_bare else []


def _adds_up(values: list[Decimal]) -> bool:
    first, *between, last = values
    step = Decimal(1).scaleb(min(int(value.as_tuple().exponent) for value in values))
    gap, total = abs(last - first), abs(sum(between, Decimal(0)))
    if abs(gap - total) <= step * (len(between) // 2) and total > 0:
        return True
    running = first
    for value in between:
        running += 0 if value == running else value  # A subtotal.
    return running == last != first
