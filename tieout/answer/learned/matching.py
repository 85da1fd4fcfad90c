"""How well each figure's words and period meet a question: the features of the first ranker."""

import re
from functools import cache, cached_property
from typing import NamedTuple

import numpy as np

from tieout.answer.learned.asked import Asked
from tieout.answer.learned.forest import Matrix
from tieout.answer.learned.sheet import Entry, Sheet
from tieout.answer.learned.tokens import longest_run, meanings, tokens

_OF_A_CHANGE = re.compile(r"change|increase|decrease|varian|growth|\bvs\b|differen", re.I)
_OPENING = re.compile(
    r"beginning|opening|\bstart|\b(?:january|april|july|october) 1\b|\b1 [JAO]", re.I
)
_MOST_FROM_PROSE = 24
_COMMON_WEIGHT = 0.3
_COMPARED = 13  # The first features of words, which are also given relative to the best figure's.


class Overlap(NamedTuple):
    """Of one label with the question. `start` and `run` place its longest stretch there."""

    shared: float
    recall: float
    missing: int
    by_meaning: float
    start: int
    run: int
    size: int


class Match:
    """One question held against one sheet. `common` are the words that questions are made of."""

    def __init__(self, asked: Asked, sheet: Sheet, common: frozenset[str]) -> None:
        self.asked, self.sheet, self.common = asked, sheet, common
        self.tokens = asked.spelled_as(sheet.vocabulary, common)
        self.words = frozenset(self.tokens)
        self.weights = {w: self._weight(w) for w in self.words}
        self.telling = self.words - common
        self.overlap = cache(self._overlap)

    @cached_property
    def considered(self) -> list[int]:
        """All cells, and the figures of the sentences that have most of the question's words."""
        sheet = self.sheet
        shared = {
            index: self.overlap(entry.around).shared + 0.5 * self.overlap(entry.own).shared
            for index, entry in enumerate(sheet.entries[sheet.cell_count :], sheet.cell_count)
        }
        best = sorted((i for i in shared if shared[i]), key=lambda i: -shared[i])
        return [*range(sheet.cell_count), *sorted(best[:_MOST_FROM_PROSE])]

    def covered(self, words: frozenset[str]) -> float:
        """The share of the question's weight that some words account for."""
        return sum(self.weights[w] for w in self.words & words) / (sum(self.weights.values()) or 1)

    def features(self, intent: Matrix) -> Matrix:
        """A row for each of the figures `considered`."""
        entries = [self.sheet.entries[index] for index in self.considered]
        if not entries:
            return np.zeros((0, 0), np.float32)
        words = np.array([self._of_words(entry) for entry in entries], np.float32)
        rest = np.array([self._of_time(e) + self._of_place(e) for e in entries], np.float32)
        is_cell = np.array([entry.column > 0 for entry in entries])
        compared = words[:, :_COMPARED]
        behind = np.zeros_like(compared)
        for kind in (is_cell, ~is_cell):
            if kind.any():
                behind[kind] = compared[kind] - compared[kind].max(axis=0)
        leaders = [compared[kind, 0].max(initial=0) for kind in (is_cell, ~is_cell)]
        ties = ((behind[:, :3] == 0) & is_cell[:, None]).sum(axis=0) / max(
            1, len(self.sheet.columns)
        )
        shared = np.array([*leaders, *ties, *self._of_question(), *intent], np.float32)
        return np.hstack([words, behind, rest, np.tile(shared, (len(entries), 1))])

    def _weight(self, word: str) -> float:
        return self.sheet.weights.get(word, 1.0) * (_COMMON_WEIGHT if word in self.common else 1)

    def _overlap(self, label: str) -> Overlap:
        own = tokens(label)
        distinct, meant = set(own), meanings(label)
        found = distinct & self.words
        shared = sum(self.weights[word] for word in found)
        return Overlap(
            shared,
            shared / sum(map(self._weight, distinct)) if own else -1,
            len(distinct - found),
            len(meant & self.asked.meanings) / len(meant) if meant else -1,
            *(longest_run(own, self.tokens) if found else (-1, 0)),
            len(own),
        )

    @cached_property
    def _runs(self) -> set[tuple[int, int]]:
        """The stretches of the question that are whole labels."""
        runs = ((longest_run(label, self.tokens), label) for label in self.sheet.labels)
        return {(start, start + run) for (start, run), label in runs if run == len(label)}

    def _of_words(self, entry: Entry) -> list[float]:
        own, beside, around = map(self.overlap, (entry.own, entry.beside, entry.around))
        start, end = own.start, own.start + own.run
        is_inside = any(a <= start and end <= b and b - a > own.run for a, b in self._runs)
        covered = self.covered(entry.tokens)
        return [
            covered,
            own.shared * max(own.recall, 0),
            beside.shared * max(beside.recall, 0),
            covered - 0.08 * (own.missing + beside.missing),
            *(around.shared, own.shared, own.recall, own.run, own.by_meaning),
            *(beside.shared, beside.recall, around.recall, around.run),
            *(own.missing, own.size, own.run / max(own.size, 1), is_inside),
            *(beside.missing, beside.size, beside.run, beside.by_meaning, around.missing),
            own.start / len(self.tokens) if own.run else -1,
            len(self.tokens) - end if own.run else -1,
            len(self.telling - entry.tokens),
            len((self.words & entry.tokens) - set(tokens(entry.own))),
            bool(entry.own) and entry.own.casefold().strip(" :") in self.asked.text.casefold(),
            sum(w in self.words for w in tokens(entry.own)[-2:]),
            sum(w in self.words for w in tokens(entry.beside)[:2]),
        ]

    def _of_time(self, entry: Entry) -> list[float]:
        asked, years, year = self.asked, self.sheet.table_years, entry.year
        if year is None:
            dated = [-1.0] * 7
        else:
            dated = [
                bool(set(entry.years) & set(asked.years)),
                year in asked.spanned,
                len(entry.years),
                max(-3, min(3, year - max(asked.years))) if asked.years else -9,
                max(-3, min(3, year - min(asked.years))) if asked.years else -9,
                years[-1] - year if years else -1,
                set(entry.years) == set(asked.years),
            ]
        quarters = {parts.quarter for parts in asked.periods}
        days = {(parts.years[0], parts.day) for parts in asked.periods if parts.day}
        return [
            *dated,
            (entry.quarter in quarters) + 2 * bool(entry.quarter) + 4 * any(quarters),
            ((year, entry.day) in days) if entry.day and days else -1,
        ]

    def _of_place(self, entry: Entry) -> list[float]:
        sheet, number = self.sheet, entry.number
        return [
            entry.column,
            entry.column - max(sheet.columns, default=0),
            entry.line / max([1, *sheet.rows]) if entry.column else -1,
            entry.is_total,
            "total" in tokens(entry.beside),
            entry.is_rate,
            bool(entry.source.unit and entry.source.unit.isupper()),
            -1 if number is None else bool(number),
            bool(_OF_A_CHANGE.search(entry.beside if entry.column else entry.own)),
            bool(_OPENING.search(entry.own)),
            not entry.column and entry.source.value in self._cell_values,
            len(sheet.rows.get(entry.line, ())),
            entry.source.text in self.asked.text,
        ]

    @cached_property
    def _cell_values(self) -> set[object]:
        cells = self.sheet.entries[: self.sheet.cell_count]
        return {abs(value) for entry in cells if (value := entry.source.value)}

    def _of_question(self) -> list[float]:
        asked, sheet = self.asked, self.sheet
        return [
            len(asked.years),
            len(set(asked.years) & set(sheet.table_years)),
            len(sheet.table_years),
            len(sheet.columns),
            len(self._runs),
            self.covered(frozenset(tokens(sheet.heading))),
            self.covered(frozenset(sheet.weights)),
            *asked.cues,
        ]
