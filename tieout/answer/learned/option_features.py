"""What the second ranker knows of an option, and what the two judges know of the best one."""

import math
from collections.abc import Sequence

import numpy as np

from tieout.answer.learned.forest import Matrix
from tieout.answer.learned.matching import Match
from tieout.answer.learned.options import Option
from tieout.answer.learned.sheet import Entry
from tieout.answer.learned.tokens import meanings, tokens
from tieout.answer.shapes import SHAPES

INTENTS = (*SHAPES, "prose", "other")


class OptionFeatures:
    """`relevance` is the first ranker's chance for each entry that it considered."""

    def __init__(self, match: Match, relevance: dict[int, float], intent: Matrix) -> None:
        self._match, self._relevance, self._intent = match, relevance, intent
        self._entries = match.sheet.entries
        self._ranked = sorted(relevance, key=lambda index: -relevance[index])[:12]
        self._total = sum(relevance.values())
        self._of_sets: dict[frozenset[int], list[float]] = {}

    def rows(self, options: Sequence[Option]) -> Matrix:
        asked = self._match.asked
        own = np.array([self._row(option) for option in options], np.float32)
        shared = np.array([len(asked.years), len(asked.spanned), *asked.cues], np.float32)
        return np.hstack([own, np.tile(shared, (len(options), 1))])

    def _row(self, option: Option) -> list[float]:
        shape, figures = INTENTS.index(option.shape), frozenset(option.figures)
        if figures not in self._of_sets:
            self._of_sets[figures] = self._of_set(figures)
        chance = float(self._intent[shape])
        return [
            shape,
            chance,
            math.log(chance + 1e-4) + self._of_sets[figures][0],
            option.is_unsigned,
            *self._of_sets[figures],
            *self._of_order(option),
        ]

    def _of_set(self, figures: frozenset[int]) -> list[float]:
        match, asked = self._match, self._match.asked
        entries = [self._entries[index] for index in sorted(figures)]
        chances = [self._relevance.get(index, 0.0) for index in sorted(figures)]
        left = [self._relevance[index] for index in self._ranked if index not in figures]
        years = {year for entry in entries for year in entry.years}
        words = frozenset().union(*(entry.tokens for entry in entries))
        return [
            sum(math.log(c + 1e-3) for c in chances) + sum(math.log(1.001 - c) for c in left),
            *(min(chances), max(chances), sum(chances) / len(chances), max(left, default=0)),
            sum(chances) / (self._total or 1),
            len(entries),
            len(entries) - asked.count if asked.count else -9,
            *(len({trait(entry) for entry in entries}) for trait in _TRAITS),
            len(set(asked.years) - years),
            len(asked.spanned - years),
            len(years - asked.spanned),
            len(set(match.sheet.table_years) - years),
            match.covered(words),
            len(match.telling - words),
            max(match.overlap(entry.own).missing for entry in entries),
            min(match.overlap(entry.own).recall for entry in entries),
            max(match.overlap(entry.beside).missing for entry in entries),
            *(sum(map(test, entries)) / len(entries) for test in _TESTS),
        ]

    def _of_order(self, option: Option) -> list[float]:
        if len(option.figures) == 1:
            return [-9] * 10
        first, second = self._entries[option.figures[0]], self._entries[option.figures[-1]]
        one, other = first.number or 0, second.number or 0
        years = self._match.asked.years
        are_asked = first.year in years and second.year in years
        return [
            max(-3, min(3, first.year - second.year)) if first.year and second.year else -9,
            years.index(first.year) - years.index(second.year) if are_asked else -9,
            self._mention(first, second) - self._mention(second, first),
            math.copysign(1, one - other),
            math.log(abs(one / other)) if one and other else -20 if other else 20,
            first.column - second.column,
            max(-3, min(3, first.line - second.line)),
            second.is_total - first.is_total,
            (one < 0) + 2 * (other < 0),
            first.is_rate + 2 * second.is_rate,
        ]

    def _mention(self, entry: Entry, other: Entry) -> float:
        """Where the question has the words that tell one figure from the other."""
        telling, asked = entry.tokens - other.tokens, self._match.tokens
        places = [place for place, word in enumerate(asked) if word in telling]
        start = self._match.overlap(entry.own).start
        return (sum(places) / len(places) if places else max(start, 0)) / max(len(asked), 1)

    def of_the_best(self, option: Option, row: Matrix, share: float, rival: float) -> Matrix:
        """`share` is the second ranker's belief in its answer, and `rival` that in the next one."""
        match = self._match
        entries = [self._entries[index] for index in option.figures]
        words = frozenset().union(*(entry.tokens for entry in entries))
        meant = frozenset().union(*(meanings(f"{e.own} {e.beside} {e.around}") for e in entries))
        loose = match.telling - words - frozenset(tokens(match.sheet.heading))
        own = [match.overlap(entry.own) for entry in entries]
        more = [
            *(share, share - rival, float(self._intent[-2]), float(self._intent[-1]), self._total),
            *(len(match.telling), len(loose), len(loose) / max(len(match.telling), 1)),
            len(loose - match.sheet.vocabulary),
            len(loose - match.sheet.vocabulary) / max(len(match.telling), 1),
            len(loose & match.sheet.weights.keys()),
            len(match.telling & words),
            len(match.asked.meanings & meant) / max(len(match.asked.meanings), 1),
            *(min(o.by_meaning for o in own), min(o.run for o in own), min(o.size for o in own)),
            min(o.run / max(o.size, 1) for o in own),
            max(
                0 < o.start <= len(match.tokens) and match.tokens[o.start - 1] in loose for o in own
            ),
            max(bool(loose & set(match.tokens[o.start + o.run :][:1])) for o in own),
            max(match.overlap(entry.beside).recall for entry in entries),
            max(match.overlap(entry.around).recall for entry in entries),
            len(match.sheet.rows),
        ]
        return np.concatenate([row, np.array(more, np.float32)])


_TRAITS = (
    lambda entry: entry.line,
    lambda entry: entry.column,
    lambda entry: entry.year,
    lambda entry: entry.is_rate,
    lambda entry: tokens(entry.own),
    lambda entry: tokens(entry.beside),
    lambda entry: entry.around,
)
_TESTS = (
    lambda entry: not entry.column,
    lambda entry: entry.is_total,
    lambda entry: entry.is_rate,
    lambda entry: (entry.number or 0) < 0,
    lambda entry: entry.source.value is None,
    lambda entry: entry.year is None,
)
