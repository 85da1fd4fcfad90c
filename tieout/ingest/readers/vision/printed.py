"""The numbers that a page prints, each of which can vouch for one that the model wrote."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from tieout.domain.document import Box
from tieout.ingest.readers.pdf.columns import in_reading_order
from tieout.ingest.readers.pdf.layout import Line, Page, Phrase
from tieout.ingest.readers.pdf.ruling import Ruling
from tieout.ingest.readers.vision.numbers import Number, numbers_in


@dataclass(slots=True, eq=False)
class Printed:
    """One that `stands_alone` is a cell of some table, and no part of a sentence or label."""

    number: Number
    line: int
    box: Box
    stands_alone: bool
    is_taken: bool = False


class PrintedPage:
    def __init__(self, lines: Sequence[Line]) -> None:
        self.lines = lines
        self._all = [each for index, line in enumerate(lines) for each in _printed(index, line)]
        self._by_digits: dict[str, list[Printed]] = defaultdict(list)
        for each in self._all:
            self._by_digits[each.number.digits].append(each)
        self._in_labels: set[str] = set()
        marks = (word.text for line in lines for word in line.words if line.is_mark(word))
        self._marks = {f"({digits})" for mark in marks for digits in re.findall(r"\d+", mark)}

    def free(self, number: Number, *, in_prose: bool = False) -> list[Printed]:
        return [each for each in self._same(number, in_prose) if not each.is_taken]

    def prints(self, number: Number) -> bool:
        return bool(self._same(number, in_prose=True)) or self.is_mark(number)

    def is_mark(self, number: Number) -> bool:
        """Markdown's <sup>1</sup> is read as "(1)"."""
        return number.text in self._marks

    def take(self, number: Number) -> bool:
        """Use up one that is printed, for a number in prose."""
        free = sorted(self.free(number, in_prose=True), key=lambda each: each.stands_alone)
        if free:
            free[0].is_taken = True
        return bool(free)

    def note_in_labels(self, numbers: Iterable[Number]) -> None:
        self._in_labels.update(number.digits for number in numbers)

    def left_out(self) -> list[Printed]:
        unused = (each for each in self.figures() if not each.is_taken)
        return [each for each in unused if each.number.digits not in self._in_labels]

    def figures(self) -> list[Printed]:
        """Those that must not be left out: unlike a page number, or a running head's year."""
        inner = range(1, len(self.lines) - 1)
        return [
            each
            for each in self._all
            if (each.stands_alone and each.line in inner)
            or each.number.unit
            or re.fullmatch(r"\d+[.,' ]\d+|[\d.,' ]*[.,' ]\d{3}(?:[.,]\d+)?", each.number.digits)
        ]

    def _same(self, number: Number, in_prose: bool) -> list[Printed]:
        alike = self._by_digits.get(number.digits, [])
        return [each for each in alike if each.number.is_stated_by(number, in_prose=in_prose)]


def lines_of(layout: Page | None) -> list[Line]:
    """Column by column, so that the prose beside a table does not run into its rows."""
    if layout is None:
        return []
    return [line for run in in_reading_order(layout.lines, Ruling(layout)) for line in run]


def _printed(index: int, line: Line) -> Iterator[Printed]:
    for phrase in line.phrases:
        stands_alone = phrase.is_figure and not phrase.is_year and phrase is not line.phrases[0]
        for number in numbers_in(phrase.text):
            yield Printed(number, index, _box_of(number, phrase, line), stands_alone)


def _box_of(number: Number, phrase: Phrase, line: Line) -> Box:
    """The whole phrase, or the word that is nearest to where in the phrase the number is."""
    if number.text == phrase.text:
        return phrase.box
    left, _, right, _ = phrase.box
    x = left + (right - left) * sum(number.span) / 2 / len(phrase.text)
    boxes = [word.box for word in line.words if number.digits in word.text] or [phrase.box]
    return min(boxes, key=lambda box: abs((box.left + box.right) / 2 - x))
