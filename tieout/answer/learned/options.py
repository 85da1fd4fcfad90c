"""The (shape, figures) options that are worth ranking for a question."""

import math
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import combinations, permutations
from typing import NamedTuple

from tieout.answer.learned.matching import Match
from tieout.answer.learned.sheet import Entry
from tieout.answer.learned.tokens import tokens

Indexes = tuple[int, ...]

_PAIRS = ("difference", "percent_change", "share", "ratio", "index", "product")
_WITH_A_LIMIT = ("above", "below", "count_above", "count_below")
_SIGN_MATTERS = ("difference", "share", "ratio", "sum", "average", "max", "min", *_WITH_A_LIMIT)
_LEADERS = 3
_LONGEST_SET = 30


class Option(NamedTuple):
    """`figures` index the sheet's entries. `is_unsigned` takes each without its minus sign."""

    shape: str
    figures: Indexes
    is_unsigned: bool = False


class Options:
    """`ranked` are the entries that the first ranker likes best, in its order."""

    def __init__(self, match: Match, ranked: Sequence[int]) -> None:
        self._asked, self._sheet, self._entries = match.asked, match.sheet, match.sheet.entries
        self._ranked = ranked
        self._numeric = [index for index in ranked if self._entries[index].number is not None]

    def of(self, shapes: Sequence[str]) -> list[Option]:
        found = []
        for shape in shapes:
            for figures in dict.fromkeys(self._figures(shape)):
                found.append(Option(shape, figures))
                has_minus = any((self._entries[index].number or 0) < 0 for index in figures)
                if has_minus and shape in _SIGN_MATTERS:
                    found.append(Option(shape, figures, True))
        return found

    def _figures(self, shape: str) -> Iterator[Indexes]:
        asked = self._asked
        if shape == "lookup":
            yield from ((index,) for index in self._ranked)
        elif shape in _PAIRS:
            yield from (pair for pair in self._pairs() if self._is_in_order(shape, pair))
        elif shape == "weighted_average":
            yield from self._weighted()
        elif shape == "share_of_sum":
            parts = ((i, whole) for i in self._numeric[:_LEADERS] for whole in self._lines(i))
            yield from ((i, *(j for j in whole if j != i)) for i, whole in parts if i in whole)
        elif shape == "sum_as_share":
            triples = combinations(sorted(self._numeric[:5]), 3)
            yield from (tuple(sorted(triple, key=self._size)) for triple in triples)
        elif shape.startswith("difference_of"):
            yield from self._squares(shape == "difference_of_ratios")
        elif shape in _WITH_A_LIMIT:
            yield from self._sets() if asked.limit else ()
        elif shape.startswith("nth"):
            yield from (s for s in self._sets() if asked.place and len(s) >= asked.place)
        else:
            yield from self._sets()

    def _size(self, index: int) -> float:
        return abs(self._entries[index].number or 0)

    def _pairs(self) -> Iterator[Indexes]:
        yield from permutations(self._numeric[:5], 2)
        for index in self._numeric[:2]:
            entry = self._entries[index]
            totals = [
                i for i in self._sheet.columns.get(entry.column, ()) if self._entries[i].is_total
            ]
            for other in [*self._numeric, *self._sheet.rows[entry.line][:6], *totals[-2:]]:
                if other != index:
                    yield from ((index, other), (other, index))

    def _is_in_order(self, shape: str, pair: Indexes) -> bool:
        """A percentage change is counted from the earlier figure."""
        later, earlier = (self._entries[index].year for index in pair)
        return shape != "percent_change" or not later or not earlier or later >= earlier

    def _sets(self) -> Iterator[Indexes]:
        found = [self._numeric[:size] for size in range(2, len(self._numeric) + 1)]
        found += map(list, combinations(self._numeric[:4], 2))
        found += [line for index in self._numeric[:_LEADERS] for line in self._lines(index)]
        return (tuple(sorted(figures)) for figures in found if len(figures) > 1)

    def _lines(self, index: int) -> Iterator[list[int]]:
        """The figures of one kind along its row or down its column: all, or the years asked for."""
        own, entries = self._entries[index], self._entries
        row = [i for i in self._sheet.rows[own.line] if _is_alike(entries[i], own)]
        column = [i for i in self._sheet.columns.get(own.column, ()) if _is_alike(entries[i], own)]
        parts = [i for i in column if not entries[i].is_total]
        lines = [
            [i for i in row if tokens(entries[i].beside) == tokens(own.beside)],
            [
                i
                for i in row
                if entries[i].year == own.year and "total" not in tokens(entries[i].beside)
            ],
            parts,
            [i for i in parts if entries[i].around == own.around],
            [i for i in column if tokens(entries[i].own) == tokens(own.own)],
        ]
        for line in lines:
            for years in (None, self._asked.spanned, self._asked.years):
                kept = [i for i in line if years is None or entries[i].year in years]
                if 1 < len(kept) <= _LONGEST_SET:
                    yield kept

    def _beside(self, index: int, other: int) -> int | None:
        """The figure in one's row and the other's column."""
        row, column = self._sheet.rows[self._entries[index].line], self._entries[other].column
        return next((i for i in row if column and self._entries[i].column == column), None)

    def _squares(self, of_ratios: bool) -> Iterator[Indexes]:
        """Two rows by two columns, or two overlapping pairs of one row."""
        for one, other in permutations(self._numeric[:4], 2):
            right, left = self._beside(one, other), self._beside(other, one)
            if right is not None and left is not None and len({one, other, right, left}) == 4:
                yield (one, left, right, other) if of_ratios else (one, right, left, other)
        if not of_ratios and self._numeric:
            for line in self._lines(self._numeric[0]):
                if len(line) > 2:
                    first, second, third = line[:3]
                    yield from ((first, second, second, third), (third, second, second, first))

    def _weighted(self) -> Iterator[Indexes]:
        """Each value, and then its weight, from two columns or from two rows."""
        entries = self._entries
        for value, weight in permutations(self._numeric[:8], 2):
            is_down = entries[value].column != entries[weight].column
            for line in self._lines(value):
                partners = [self._beside(*((i, weight) if is_down else (weight, i))) for i in line]
                weights = [partner for partner in partners if partner is not None]
                if len({*line, *weights}) == 2 * len(line):
                    yield tuple(i for pair in zip(line, weights, strict=True) for i in pair)


def _is_alike(one: Entry, other: Entry) -> bool:
    return one.is_rate == other.is_rate or one.source.value is None


def limit_of(match: Match, option: Option) -> Decimal | None:
    """The question's limit in whole units. Where it or the table states no scale, the likelier."""
    limit, entries = match.asked.limit, [match.sheet.entries[index] for index in option.figures]
    if limit is None or option.shape not in _WITH_A_LIMIT:
        return None
    scale = max(entry.source.scale for entry in entries)
    if limit.scale and scale > 1:
        return limit.value * limit.scale
    largest = max(abs(entry.number or 0) for entry in entries) or 1
    readings = (limit.value, limit.value * (limit.scale or scale))
    return min(readings, key=lambda value: abs(math.log(float(abs(value) or 1) / largest)))
