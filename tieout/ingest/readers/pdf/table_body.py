"""The columns of a table's body, from where its phrases stand."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache

from tieout.domain.document import Box
from tieout.ingest.readers.pdf.layout import LIST_MARKER, Line, Phrase
from tieout.ingest.readers.pdf.ruling import Ruling
from tieout.ingest.readers.pdf.table_rows import join_wrapped, merged_cells
from tieout.ingest.tables.grid import GridCell, GridRow

_MARK = re.compile(r"\(\d\)|\*+")
_REFERENCE = re.compile(r"(?:[A-Z]?\d\d?(?:\.\d\d?)*(?:[a-z]| ?\([a-z]\))?(?:[,;/] ?|$))+")
_NUMBERING = re.compile(rf"{LIST_MARKER.pattern}|[IVX]{{1,4}}\.?|\S\S?|[+/=–−-]+")


@lru_cache(maxsize=128)
def figures_of(line: Line) -> list[Phrase]:
    """The figures of a table row; none if the line is prose, a label or a header of years."""
    if not line.has_wide_gap or line.is_justified or len(phrases := line.phrases) < 2:
        return []
    figures = [phrase for phrase in phrases[1:] if phrase.is_figure]
    if all(phrase.is_year for phrase in figures):
        return []
    if (
        line.bold
        and len(figures) < len(phrases) - 2
        and all(_MARK.fullmatch(f.text) for f in figures)
    ):
        return []
    if len(figures) == len(phrases) - 1:
        unlabelled = phrases[0].is_figure and not phrases[0].is_year
        return phrases if unlabelled else figures
    # Justified prose has wide gaps too, between plain words.
    loose_words = sum(p.text.islower() and len(p.text) > 1 and not p.is_figure for p in phrases[1:])
    is_prose = loose_words > max(1, len(figures) - 1) or (
        len(phrases[-1].text) > 60 and len(figures) == 1
    )
    return [] if is_prose else figures


@dataclass(slots=True)
class Column:
    left: float
    right: float
    lines: set[int] = field(default_factory=set)

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    def overlap(self, box: Box) -> float:
        """Negative where they are apart."""
        left, _, right, _ = box
        return (right if right < self.right else self.right) - (
            left if left > self.left else self.left
        )


def find_columns(rows: Sequence[Sequence[Phrase]], height: float) -> list[Column]:
    """The fullest rows come first, so that a phrase that spans two columns does not join them."""
    columns: list[Column] = []
    for index, phrases in sorted(enumerate(rows), key=lambda item: -len(item[1])):
        for left, _, right, _ in (phrase.box for phrase in phrases):
            touched = [c for c in columns if c.left < right and left < c.right]
            if not touched:
                columns.append(Column(left, right, {index}))
            elif len(touched) == 1 and index not in touched[0].lines:
                column = touched[0]
                column.left, column.right = min(column.left, left), max(column.right, right)
                column.lines.add(index)
    merged: list[Column] = []
    for column in sorted(columns, key=lambda column: column.left):
        # A centred dash need not overlap the right-aligned figures of its column.
        last = merged[-1] if merged else None
        if last and column.left - last.right < height and not column.lines & last.lines:
            merged[-1] = Column(last.left, column.right, last.lines | column.lines)
        else:
            merged.append(column)
    return merged


def column_of(phrase: Phrase, columns: Sequence[Column]) -> int:
    overlaps = [column.overlap(phrase.box) for column in columns]
    return overlaps.index(max(overlaps))


class Body:
    """`figures_start` is where the first column of figures does. Columns of text may precede it."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self.lines = lines
        self.height = sorted(line.height for line in lines)[len(lines) // 2]
        self.left = min(line.box.left for line in lines)
        self._figures = [figures_of(line) for line in lines]
        self.figures_start = self._figures_start()
        self.text_start = self._text_start()
        self._values = [self._values_of(*pair) for pair in zip(lines, self._figures, strict=True)]
        self.columns = find_columns(self._values, self.height)

    def rows(self, ruling: Ruling) -> tuple[GridRow, ...]:
        rows = [self._row(*pair) for pair in zip(self.lines, self._values, strict=True)]
        dividers = ruling.dividers(self.lines)
        joined = list(join_wrapped(self.lines, rows, dividers, self.columns[0].left))
        if self.text_start is not None:
            for index, row in enumerate(joined[1:], start=1):
                # A label that spans rows is printed once: the text beside it tells them apart.
                if not row.label and row.cells[0].column == 1 and joined[index - 1].cells:
                    joined[index] = replace(joined[index - 1], cells=row.cells)
        return tuple(joined)

    def _figures_start(self) -> float:
        firsts = (line.phrases[0] for line, f in zip(self.lines, self._figures, strict=True) if f)
        label_ends = sorted(phrase.box.right for phrase in firsts if not phrase.is_figure)
        starts = sorted(figure.box.left for figures in self._figures for figure in figures)
        # A number that other rows' labels run past is part of its own label.
        edge = label_ends[-3] if len(label_ends) >= 6 else 0.0
        return next((start for start in starts if start > edge), starts[0])

    def _text_start(self) -> float | None:
        """Text before the figures is all label, unless most rows have it, or it lines up."""
        seconds: list[Phrase] = []
        lone: list[Phrase] = []
        for line in self.lines:
            texts = [phrase for phrase in line.phrases if phrase.box.right <= self.figures_start]
            texts = texts[1:] if texts and _NUMBERING.fullmatch(texts[0].text) else texts
            if texts and 2 * texts[0].box.left > self.left + self.figures_start:
                (seconds if texts[1:] else lone).append(texts[0])
            else:
                seconds += texts[1:2]
        # Text with no label before it is in the column, if there is one, that others show.
        seconds += [
            p for p in lone if any(s.box.left < p.centre < s.box.right for s in seconds[:9])
        ]
        starts = [phrase.box.left for phrase in seconds]
        if starts and all(_REFERENCE.fullmatch(phrase.text) for phrase in seconds):
            return min(starts) - self.height
        rows = sum(map(bool, self._figures))
        if 2 * len(starts) > rows or self._are_beside_groups(starts):
            return sorted(starts)[len(starts) // 4] - self.height
        aligned = Counter(map(round, starts)).most_common(1)
        is_aligned = aligned and aligned[0][1] >= max(3, rows / 5)
        return aligned[0][0] - self.height if is_aligned else None

    def _are_beside_groups(self, starts: Sequence[float]) -> bool:
        """Whether every row has a text at one place, and some, the first too, a group before it."""
        if len(starts) < 2 or max(starts) - min(starts) > 1:
            return False
        rows = [line for line, figures in zip(self.lines, self._figures, strict=True) if figures]
        has_group = rows[0].box.left < starts[0] - self.height
        return has_group and all(any(abs(x - starts[0]) < 1 for x in row.lefts) for row in rows)

    def _values_of(self, line: Line, figures: Sequence[Phrase]) -> list[Phrase]:
        phrases = line.phrases
        if figures and phrases[0] is figures[0] and not self._is_in_labels(phrases[0]):
            return phrases
        start = 0 if phrases[0].box.left >= (self.text_start or self.figures_start) else 1
        while start < len(phrases) and self._is_label_part(phrases[start], phrases[0]):
            start += 1
        return phrases[start:]

    def _is_in_labels(self, figure: Phrase) -> bool:
        """A number at the labels' margin is a label too: a code, a rate or a range."""
        return figure.box.left < self.left + self.height < self.figures_start

    def _is_label_part(self, phrase: Phrase, first: Phrase) -> bool:
        if phrase.box.right > self.figures_start:
            return False
        if self.text_start is None:
            return True
        is_near = phrase.box.left - first.box.right < 2 * self.height
        return phrase.box.right < self.text_start or (
            phrase.box.left < self.text_start and (is_near or len(first.text) <= 4)
        )

    def _row(self, line: Line, values: list[Phrase]) -> GridRow:
        label = " ".join(phrase.text for phrase in line.phrases[: len(line.phrases) - len(values)])
        cells = (GridCell(column_of(p, self.columns) + 1, p.text, p.box) for p in values)
        return GridRow(label, merged_cells(cells), (line.box.left - self.left) / self.height)
