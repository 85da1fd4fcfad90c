"""The rows and columns of a table's body, from where its phrases stand."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from tieout.domain.document import Box
from tieout.ingest.readers.pdf.layout import Line, Phrase
from tieout.ingest.tables.grid import GridCell, GridRow

_UNFINISHED = re.compile(
    r"(?:\b(?:of|and|or|to|for|in|on|from|by|the|with|at|per|less)|[,&(-])$", re.I
)


def figures_of(line: Line) -> list[Phrase]:
    """The figures of a table row; none if the line is prose, a label or a header of years."""
    if not line.has_wide_gap:
        return []
    phrases = line.phrases
    unlabelled = all(phrase.is_figure for phrase in phrases) and not phrases[0].is_year
    figures = [phrase for phrase in phrases[0 if unlabelled else 1 :] if phrase.is_figure]
    if all(phrase.is_year for phrase in phrases[1:] if phrase.is_figure):
        return []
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
        return min(self.right, box.right) - max(self.left, box.left)


class Body:
    def __init__(self, lines: Sequence[Line]) -> None:
        self._lines = lines
        self.height = sorted(line.height for line in lines)[len(lines) // 2]
        self.left = min(line.box.left for line in lines)
        self._values = self._split_off_labels()
        self.columns = self._find_columns()

    def is_table(self, *, has_header: bool) -> bool:
        """One bare line is not a table, and neither is a list of contents."""
        rows = [values for values in self._values if values]
        last = [values[-1].text for values in rows if values[-1].is_figure]
        if len(last) > 3 and all(len(text) <= 3 and text.isdigit() for text in last):
            one_figure_each = all(sum(v.is_figure for v in values) <= 1 for values in rows)
            if one_figure_each and all(int(a) <= int(b) for a, b in pairwise(last)):
                return False
        return has_header or len(rows) > 1

    def rows(self) -> tuple[GridRow, ...]:
        rows: list[GridRow] = []
        for index, line in enumerate(self._lines):
            row = self._row(line, self._values[index])
            if rows and self._continues(rows[-1], self._lines[index - 1], row, line):
                above = rows.pop()
                label = f"{above.label} {row.label}".strip()
                row = replace(above, label=label, cells=above.cells or row.cells)
            rows.append(row)
        return tuple(rows)

    def _split_off_labels(self) -> list[list[Phrase]]:
        """Each line's values. Text before the figures is all label, unless most rows have it."""
        rows = [line for line in self._lines if figures_of(line)]
        label_ends = sorted(
            line.phrases[0].box.right for line in rows if not line.phrases[0].is_figure
        )
        starts = sorted(figure.box.left for line in rows for figure in figures_of(line))
        # A number that other rows' labels run past is part of its own label.
        edge = label_ends[-3] if len(label_ends) >= 6 else 0.0
        first_figure = next((start for start in starts if start > edge), starts[0])
        texts = [sum(p.box.right <= first_figure for p in line.phrases) for line in rows]
        has_text_columns = sum(count > 1 for count in texts) * 2 > len(rows)
        values = []
        for line in self._lines:
            phrases = line.phrases
            labelled = phrases[0] not in figures_of(line)
            start = 1 if labelled else 0
            if not has_text_columns or len(phrases[0].text) <= 2:
                while (
                    start < len(phrases) and labelled and phrases[start].box.right <= first_figure
                ):
                    start += 1
            values.append(phrases[start:])
        return values

    def _find_columns(self) -> list[Column]:
        columns: list[Column] = []
        fullest_first = sorted(enumerate(self._values), key=lambda item: -len(item[1]))
        for index, phrases in fullest_first:
            for phrase in phrases:
                touched = [column for column in columns if column.overlap(phrase.box) > 0]
                if not touched:
                    columns.append(Column(phrase.box.left, phrase.box.right, {index}))
                elif len(touched) == 1 and index not in touched[0].lines:
                    column = touched[0]
                    column.left = min(column.left, phrase.box.left)
                    column.right = max(column.right, phrase.box.right)
                    column.lines.add(index)
        merged: list[Column] = []
        for column in sorted(columns, key=lambda column: column.left):
            # A centred dash need not overlap the right-aligned figures of its column.
            last = merged[-1] if merged else None
            if last and column.left - last.right < self.height and not column.lines & last.lines:
                merged[-1] = Column(last.left, column.right, last.lines | column.lines)
            else:
                merged.append(column)
        return merged

    def _row(self, line: Line, values: list[Phrase]) -> GridRow:
        label = " ".join(phrase.text for phrase in line.phrases[: len(line.phrases) - len(values)])
        cells: dict[int, GridCell] = {}
        for phrase in values:
            overlaps = [column.overlap(phrase.box) for column in self.columns]
            number = overlaps.index(max(overlaps)) + 1
            text, box = phrase.text, phrase.box
            if (earlier := cells.get(number)) and earlier.bbox:
                text, box = f"{earlier.text} {text}", Box.around((earlier.bbox, box))
            cells[number] = GridCell(number, text, box)
        return GridRow(label, tuple(cells.values()), (line.box.left - self.left) / self.height)

    def _continues(self, above: GridRow, line_above: Line, row: GridRow, line: Line) -> bool:
        """Whether two lines are one row. Its figures may be on the first, middle or last line."""
        gap = line.gap_below(line_above)
        if (above.cells and row.cells) or above.label.endswith(":") or gap > 0.6:
            return False
        if gap < -0.25 or (row.label[:1].islower() and not row.label[1:2].isupper()):
            return True
        if above.cells:
            return bool(_UNFINISHED.search(above.label)) and not row.label.endswith(":")
        if not row.label:
            return True
        next_word = line.words[0].box.right - line.words[0].box.left
        is_full = line_above.box.right + next_word + 2 * self.height > self.columns[0].left
        is_wrapped = is_full and line.bold == line_above.bold and len(line_above.words) > 3
        return is_wrapped or bool(_UNFINISHED.search(above.label))
