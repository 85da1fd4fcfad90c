"""Which lines between and after rows of figures belong to their table."""

import re
from collections.abc import Sequence
from itertools import pairwise

from tieout.ingest.readers.pdf.layout import Line
from tieout.ingest.readers.pdf.ruling import Ruling
from tieout.ingest.readers.pdf.table_body import figures_of
from tieout.ingest.readers.pdf.table_rows import HALF_STEP, row_spacing
from tieout.text.periods import PeriodParts, is_period, read_parts
from tieout.text.units import is_unit_note

WIDEST_ROW_GAP = 3.0
_WIDEST_SECTION_GAP = 4.5
MOST_LABEL_LINES = 5
MOST_CELL_LINES = 12
TIGHT = 0.35
_UNGROUPED = re.compile(r"-?(?!19|20)\d{4,}")
_FOOTNOTE = re.compile(r"(?:\(?\d\)?|\*+) ?[A-Z][^.]{20,}\.")
_AMOUNT = re.compile(r"(?:[A-Za-z]+ ){0,2}[-($€£<>~]{0,3} ?\d")


class _Extent:
    """What the rows so far show of a table's shape."""

    def __init__(self, first: Line) -> None:
        self.left, self.right, self.last_column = first.box.left, first.box.right, 0.0
        self.height = first.height
        self.text_starts: set[int] = set()
        self.widest = 0
        self.last_row = first
        self.is_ungrouped = False
        self.add(first)

    def add(self, row: Line) -> None:
        self.last_row = row
        self.left, self.right = min(self.left, row.box.left), max(self.right, row.box.right)
        self.last_column = max(self.last_column, figures_of(row)[-1].box.left)
        self.height, self.widest = max(self.height, row.height), max(self.widest, len(row.phrases))
        self.is_ungrouped |= any(_UNGROUPED.fullmatch(figure.text) for figure in figures_of(row))
        texts = [p for p in row.phrases if not p.is_figure and len(p.text) > 3]
        self.text_starts |= {round(p.box.left) + slack for p in texts[1:] for slack in (-1, 0, 1)}

    def goes_on_in(self, lines: Sequence[Line]) -> bool:
        """Whether plain labels lead straight to a row in the same columns, with no header."""
        for line in lines:
            if abs(line.height - self.last_row.height) > 0.05 * line.height:
                return False
            if figures := figures_of(line):
                above = figures_of(self.last_row)
                pairs = list(zip(reversed(figures), reversed(above), strict=False))
                shifts = (abs(a.box.right - b.box.right) for a, b in pairs[:2])
                return len(pairs) > 1 and max(shifts) < line.height / 2
            if line.bold or line.has_cells or _dates_or_scales(line.text):
                return False
        return False

    def is_rest_of_row(self, line: Line, above: Line) -> bool:
        """Figures that stand a little lower than the label on their left."""
        if line.gap_below(above) >= HALF_STEP:
            return False
        label = above.phrases[0]
        is_label = not label.is_figure and abs(label.box.left - self.left) < 4 * line.height
        is_beside = label.box.right < line.box.left and line.box.right < self.right + line.height
        return is_label and is_beside and all(phrase.is_figure for phrase in line.phrases)

    def is_footnote(self, line: Line) -> bool:
        is_small = line.height < 0.92 * self.last_row.height
        return is_small and bool(_FOOTNOTE.match(line.text)) and not figures_of(line)

    def is_in_text_columns(self, line: Line) -> bool:
        cells = line.phrases[1:] or line.phrases
        return not line.bold and all(round(cell.box.left) in self.text_starts for cell in cells)

    def is_text_row(self, line: Line) -> bool:
        """A label with values that are no plain figures: "Paid  Monthly", "Life  3-5  4-7"."""
        label, *values = line.phrases
        # Where thousands are not grouped, amounts can look like years, though seldom successive.
        if self.is_ungrouped and values and all(value.text.isdecimal() for value in values):
            steps = (abs(int(a.text) - int(b.text)) for a, b in pairwise(values))
            return not line.bold and not label.is_figure and 1 not in steps
        if len(values) == 1:
            return is_fact(line, self.left, may_be_date=self.widest == 2)
        if not values or label.is_figure or label.box.left > self.left + 4 * line.height:
            return False
        is_plain = not any(_dates_or_scales(phrase.text) for phrase in line.phrases)
        return is_plain and all(_AMOUNT.match(v.text) for v in values)

    def has_long_group(self, lines: Sequence[Line], index: int) -> bool:
        """Whether a line between two rows is a group's name that runs into the columns."""
        above, line, *following = lines[index - 1 : index + 2]
        if not following or not figures_of(above) or not figures_of(following[0]):
            return False
        is_close = max(line.gap_below(above), following[0].gap_below(line)) < 1
        is_flush = abs(line.box.left - self.left) < 2 * line.height and not line.has_wide_gap
        is_same_table = abs(following[0].box.right - self.right) < line.height
        return is_close and is_flush and is_same_table and not line.text.endswith((".", "follows:"))

    def is_lone_figure(self, line: Line) -> bool:
        """The unlabelled total of a single column, or a figure between the lines of its label."""
        only, *others = line.phrases
        is_under = only.box.left < self.right and self.last_column < only.box.right
        return not others and is_under and only.is_figure and not only.is_year


def body_end(lines: Sequence[Line], start: int, ruling: Ruling) -> int:
    end, table = start + 1, _Extent(lines[start])
    for index in range(end, len(lines)):
        line, above = lines[index], lines[index - 1]
        gap = line.gap_below(above)
        is_far = gap > WIDEST_ROW_GAP * (2 if len(ruling.between(above, line)) > 1 else 1)
        if is_far and (gap > _WIDEST_SECTION_GAP or not table.goes_on_in(lines[index:][:3])):
            break
        if table.is_footnote(line):
            break
        if index - end >= (MOST_CELL_LINES if table.text_starts else MOST_LABEL_LINES):
            break
        if figures_of(line):
            table.add(line)
            end = index + 1
        elif table.is_in_text_columns(line) and line.box.right < table.last_column:
            end = index + 1 if index == end and gap < TIGHT else end
        elif is_label(line, table.left, table.last_column, table.right):
            if gap > 1 and line.height > 1.12 * table.height:
                break
            if index == end and gap < TIGHT and _ends_label(lines, start, index, ruling):
                end = index + 1
        elif table.is_rest_of_row(line, above) or (
            gap < 1.2 and (table.is_text_row(line) or table.is_lone_figure(line))
        ):
            end = index + 1
        elif not (_is_part_of_cell(lines, index, ruling) or table.has_long_group(lines, index)):
            break
    return end


def is_label(line: Line, left: float, last_column: float, right: float) -> bool:
    """A group's name or part of a wrapped label, as opposed to prose or a new header."""
    *numbering, text = line.phrases
    if numbering[1:] or any(len(number.text) > 4 for number in numbering):
        return False
    if text.box.left > left + 0.5 * (last_column - left):
        return False
    if line.box.right >= (right + 1 if line.bold else last_column):
        return False
    return not (len(line.words) > 7 and re.search(r"(?:[a-z]{3}\.|follows?:)$", line.text))


def is_fact(line: Line, left: float, *, may_be_date: bool = False) -> bool:
    """A label with a value in words, as key facts have them: "Interest paid    Monthly"."""
    if len(line.phrases) != 2 or line.bold or line.box.left > left + 4 * line.height:
        return False
    label, value = (phrase.text for phrase in line.phrases)
    if (len(label) <= 4 and not (label.isalpha() and label[2:])) or is_unit_note(label):
        return False
    if is_period(label):
        return False
    is_date = may_be_date and bool(read_parts(value).end) and len(value) <= 18
    return is_date or not _dates_or_scales(value)


def _dates_or_scales(text: str) -> bool:
    return is_unit_note(text) or read_parts(text) != PeriodParts()


def _ends_label(lines: Sequence[Line], start: int, index: int, ruling: Ruling) -> bool:
    """Whether a line is the rest of the label above: in lower case, close, or within its rules."""
    above, line = lines[index - 1 : index + 1]
    if line.text[0].islower() or line.gap_below(above) < HALF_STEP:
        return True
    recent = lines[max(start, index - MOST_CELL_LINES) : index]
    is_alike = abs(line.height - above.height) < 0.02 * line.height and line.text[-1] != "."
    is_under = line.box.left > above.box.left - 1 and " " in above.phrases[0].text
    if (
        is_alike
        and is_under
        and line.gap_below(above) < row_spacing(recent, filter(figures_of, recent))
    ):
        return not ruling.between(above, line)
    is_ruled_under = ruling.within(
        line.box.bottom - 0.3 * line.height, line.box.bottom + 0.6 * line.height
    )
    is_across = any(
        e.left < line.box.left + 1 and e.right > above.box.right - 1 for e in is_ruled_under
    )
    return is_across and not ruling.between(above, line) and line.bold == above.words[0].bold


def _is_part_of_cell(lines: Sequence[Line], index: int, ruling: Ruling) -> bool:
    """Whether a line holds only the wrapped text of a cell in the row just above or below it."""
    line = lines[index]
    if any(_dates_or_scales(phrase.text) for phrase in line.phrases):
        return False
    text = line.phrases[-1].box
    for upper, lower in zip(lines[index - 1 : index + 1], lines[index : index + 2], strict=False):
        row = upper if lower is line else lower
        is_row = figures_of(row) or (row is upper and _AMOUNT.match(row.phrases[-1].text))
        if lower.gap_below(upper) < TIGHT and is_row and not ruling.between(upper, lower):
            cells = (phrase.box for phrase in row.phrases[1:] if not phrase.is_figure)
            if text.left > row.phrases[0].box.right and any(
                cell.left < text.right and text.left < cell.right for cell in cells
            ):
                return True
    return False
