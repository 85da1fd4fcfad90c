"""One fact that is printed in several places. The result of such a tie is the later printing."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal
from functools import lru_cache

from tieout.domain.fact import ASPECTS
from tieout.domain.tie import Term, Tie
from tieout.ingest.ties.printings import Printing
from tieout.ingest.ties.rounding import is_slip

_FEWEST_DIGITS = 3
_MOST_RIVALS = 4

Row = tuple[int, int]


def repeats(figures: Sequence[Printing]) -> list[Tie]:
    equal = list(_equal(figures))
    amounts: dict[tuple[Row, Row], set[Decimal]] = defaultdict(set)
    for first, later in equal:
        amounts[first.row, later.row].add(abs(later.amount))
    ties = {}
    for first, later in equal:
        # Equal figures are one fact if their labels say so, or are equal in two periods.
        is_one = len(amounts[first.row, later.row]) > 1 or _are_named_alike(first, later)
        if is_one and later.address not in ties:
            ties[later.address] = repeat(first, later)
    same = [(first, later, repeat(first, later)) for first, later in _same_facts(figures)]
    differing = Counter((first.row, later.row) for first, later, tie in same if not tie.agrees)
    columns = Counter(_column(later) for _, later, tie in same if not tie.agrees)
    for first, later, tie in same:
        # Lines that differ in several periods, or by much in one of two, are two items after all.
        rows = first.row, later.row
        # A column that differs in several lines is of something else, such as a segment.
        is_alone = columns[_column(later)] == 1 or is_slip(float(tie.difference / later.step))
        is_borne_out = len(amounts[rows]) > 1 and is_alone
        is_wrong = differing[rows] == 1 and (is_borne_out or _is_misprint(tie, later))
        if later.address not in ties and (tie.agrees or is_wrong):
            ties[later.address] = tie
    return list(ties.values())


def repeat(first: Printing, later: Printing) -> Tie:
    """The sign is free: a cost has brackets in one place, and none in another."""
    sign = 1 if (first.amount > 0) == (later.amount > 0) else -1
    difference = later.amount - sign * first.amount
    # Each printing may be rounded so that its own table adds up.
    agrees = not difference or abs(difference) <= max(first.step, later.step)
    return Tie("repeat", later.address, (Term(first.address, sign),), difference, agrees)


def _equal(figures: Sequence[Printing]) -> Iterator[tuple[Printing, Printing]]:
    seen: dict[tuple[Decimal, int], list[Printing]] = defaultdict(list)
    for figure in figures:
        if figure.cell.period and figure.digits >= _FEWEST_DIGITS:
            earlier = seen[abs(figure.amount), figure.cell.period.fiscal_year]
            for first in earlier:
                if first.row != figure.row and first.may_be_fact_of(figure):
                    yield first, figure
            if len(earlier) < _MOST_RIVALS:
                earlier.append(figure)


def _same_facts(figures: Sequence[Printing]) -> Iterator[tuple[Printing, Printing]]:
    """The figures of two tables of which every aspect is known, and the same."""
    firsts: dict[object, Printing] = {}
    for figure in figures:
        cell = figure.cell
        if not (figure.concept and cell.unit and cell.period):
            continue
        aspects = [getattr(cell.fact, name) for name in ASPECTS]
        if None not in aspects:
            period = cell.period.fiscal_year, cell.period.quarter, cell.period.months
            named = (_words(each) if isinstance(each, str) else each for each in aspects)
            first = firsts.setdefault((*named, period, cell.unit), figure)
            if first.address.block != figure.address.block and first.is_at_time_of(figure):
                yield first, figure


def _column(figure: Printing) -> tuple[int, int]:
    return figure.address.block, figure.address.column


def _is_misprint(tie: Tie, figure: Printing) -> bool:
    return abs(figure.amount) >= 1000 * figure.step and is_slip(float(tie.difference / figure.step))


def _are_named_alike(first: Printing, later: Printing) -> bool:
    if first.concept and first.concept == later.concept:
        return True
    own, others = (_words("".join(each.cell.row_path[-1:])) for each in (first, later))
    return bool(own) and own == others


@lru_cache(maxsize=8192)
def _words(label: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", label.casefold())) - {"total"}
