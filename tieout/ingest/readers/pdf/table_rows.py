"""Which lines of a table are one row. Its figures may be on the first, middle or last of them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import pairwise
from math import inf

from tieout.domain.document import Box
from tieout.ingest.readers.pdf.hyphens import join_lines
from tieout.ingest.readers.pdf.layout import LIST_MARKER, Line
from tieout.ingest.readers.pdf.phrases import is_figure
from tieout.ingest.tables.grid import GridCell, GridRow
from tieout.text.periods import is_period

HALF_STEP = -0.25  # Lines overlap so where a cell is centred beside two lines of another.
_LEAST_PADDING = 0.12
_WIDEST_LEADING = 0.5
_UNFINISHED = re.compile(
    r"(?:\b(?:of|and|or|to|for|in|on|from|by|the|with|at|per|less"
    r"|und|oder|aus|für|von|vor|nach|der|des|zum|zur|auf|an|et|de|du|sur)|[,&(/]|\w-)$",
    re.I,
)
# German labels may start with an adjective, in lower case. These words only ever open a label.
_OPENS_LABEL = re.compile(r"(?:davon|darunter|thereof|of which|dont|sonstige|andere|übrige)\b")


def join_wrapped(
    lines: Sequence[Line], rows: Sequence[GridRow], dividers: Sequence[bool], labels_end: float
) -> tuple[GridRow, ...]:
    """`rows` has one row a line, and `dividers` tells which lines have a rule above them."""
    is_ruled = are_ruled(rows, dividers)
    wraps = _wraps(lines, rows)
    joined = [rows[0]]
    for index in range(1, len(rows)):
        above, row, line_above, line = joined[-1], rows[index], lines[index - 1], lines[index]
        had_room = not _is_full(line_above.box.right, line, labels_end)
        if _has_figures(above) and _has_figures(row):
            is_one = line.gap_below(line_above) < HALF_STEP and _fill_each_other(above, row)
        elif (
            (had_room and _is_dated_group(above, row))
            or _starts_next_label(lines, rows, index, above)
            or _is_first_member(rows, index, above)
        ):
            is_one = False
        elif dividers[index]:
            is_one = not above.cells and _reads_on(above, row) and line.gap_below(line_above) < 0.6
        elif wraps[index] and not above.label.endswith((":", ")") if above.cells else ":"):
            joined[-1] = _merged(above, row)
            continue
        elif _hangs(rows, index, above) and _is_set_alike(line_above, line):
            is_one = True
        elif is_ruled and line.gap_below(line_above) < 0.5 and _is_one_text(above, row):
            is_name = line_above.bold and not line.words[0].bold and row.label and not above.cells
            is_one = not is_name or _reads_on(above, row)
        else:
            is_one = _continues(above, line_above, row, line, labels_end)
        if is_one and above.cells and not row.cells and not is_ruled:
            is_one = not _opens_next_row(lines, rows, index, above)
        joined[-1:] = [_merged(above, row)] if is_one else [above, row]
    return tuple(joined)


def _wraps(lines: Sequence[Line], rows: Sequence[GridRow]) -> list[bool]:
    """For each line, whether it stands closer than rows do to a label that had no room for it."""
    filled = [line for line, row in zip(lines, rows, strict=True) if row.label and row.cells]
    spacing = row_spacing(lines, filled)
    ends = [_label_end(line, row) for line, row in zip(lines, rows, strict=True)]
    margin = max(ends)

    def wraps(index: int) -> bool:
        above, line = lines[index - 1], lines[index]
        if line.gap_below(above) > spacing or line.words[0].bold != above.words[0].bold:
            return False
        is_full = _is_full(ends[index - 1], line, margin + line.height)
        return is_full and " " in rows[index - 1].label and bool(rows[index].label)

    return [False, *map(wraps, range(1, len(lines)))]


def row_spacing(lines: Sequence[Line], rows: Iterable[Line]) -> float:
    """The widest gap within a row: clearly less than any between two `rows`, if rows are padded."""
    whole = set(rows)
    gaps = [b.gap_below(a) for a, b in pairwise(lines) if a in whole and b in whole]
    return min(min(gaps) - _LEAST_PADDING, _WIDEST_LEADING) if gaps[1:] else -inf


def _is_full(end: float, following: Line, limit: float) -> bool:
    """Whether a line that stops at `end` had no room for the next word."""
    left, _, right, _ = following.words[0].box
    return end + right - left + 2 * following.height > limit


def _label_end(line: Line, row: GridRow) -> float:
    limit = row.cells[0].bbox.left if row.cells and row.cells[0].bbox else inf
    return max((word.box.right for word in line.words if word.box.right <= limit), default=0.0)


def are_ruled(rows: Sequence[GridRow], dividers: Sequence[bool]) -> bool:
    """Whether nearly every row of figures is ruled off from the one before."""
    places = [index for index, row in enumerate(rows) if _has_figures(row)]
    parted = [any(dividers[a + 1 : b + 1]) for a, b in pairwise(places)]
    return len(parted) >= 2 and sum(parted) >= 0.85 * len(parted)


def merged_cells(cells: Iterable[GridCell]) -> tuple[GridCell, ...]:
    """One cell a column."""
    merged: dict[int, GridCell] = {}
    for cell in cells:
        if (earlier := merged.get(cell.column)) and earlier.bbox and cell.bbox:
            box = Box.around((earlier.bbox, cell.bbox))
            cell = GridCell(cell.column, join_lines([earlier.text, cell.text]), box)
        merged[cell.column] = cell
    return tuple(merged[column] for column in sorted(merged))


def _merged(above: GridRow, row: GridRow) -> GridRow:
    label, cells = join_lines([above.label, row.label]), merged_cells(above.cells + row.cells)
    return replace(above if above.label else row, label=label, cells=cells)


def _has_figures(row: GridRow) -> bool:
    return any(is_figure(cell.text) for cell in row.cells)


def _runs_on(label: str) -> bool:
    is_item = LIST_MARKER.fullmatch(label.partition(" ")[0]) or _OPENS_LABEL.match(label)
    return label[:1].islower() and not label[1:2].isupper() and not is_item


def is_unfinished(label: str) -> bool:
    """Whether a label breaks off after a word such as "of", or after a comma."""
    return bool(_UNFINISHED.search(label))


def _reads_on(above: GridRow, row: GridRow) -> bool:
    if above.label.endswith(":") or _OPENS_LABEL.fullmatch(above.label):
        return False
    return _runs_on(row.label) or is_unfinished(above.label)


def _is_dated_group(above: GridRow, row: GridRow) -> bool:
    """ "As of June 2023" heads the rows below it, however close it stands to its neighbours."""
    if above.cells or not row.label or _reads_on(above, row):
        return False
    return is_period(above.label) or (not row.cells and is_period(row.label))


def _is_one_text(above: GridRow, row: GridRow) -> bool:
    """Between two rules, all is one row but a group's name."""
    return not above.label.endswith(":") and not (above.cells and row.label.endswith(":"))


def _fill_each_other(above: GridRow, row: GridRow) -> bool:
    """Whether two lines have their figures in different columns, and one label between them."""
    if not any(map(str.isalpha, above.label + row.label)):
        return False
    is_one_label = not above.label or not row.label or _reads_on(above, row)
    is_one_label = is_one_label or above.label.count("(") > above.label.count(")")
    return is_one_label and {c.column for c in above.cells}.isdisjoint(c.column for c in row.cells)


def _starts_next_label(
    lines: Sequence[Line], rows: Sequence[GridRow], index: int, above: GridRow
) -> bool:
    """Whether a line that follows a whole row starts a label whose figures come below it."""
    row, following = rows[index], rows[index + 1 : index + 2]
    if not (above.label and above.cells and following and following[0].cells) or row.cells:
        return False
    before, line, after = lines[index - 1 : index + 2]
    if not row.label.lstrip("(")[:1].isupper() or is_unfinished(above.label):
        return False
    is_centred = not following[0].label and after.gap_below(line) < HALF_STEP
    return line.gap_below(before) > HALF_STEP and (is_centred or _runs_on(following[0].label))


def _is_set_alike(above: Line, line: Line) -> bool:
    return line.gap_below(above) < 0.2 and above.bold == line.words[0].bold


def _hangs(rows: Sequence[GridRow], index: int, above: GridRow) -> bool:
    """Whether one line alone is indented, and by less than a group's members would be."""
    row, *following = rows[index : index + 2]
    if above.cells or above.label.endswith(":") or above.label.count(" ") < 3:
        return False
    if not row.cells or not following:
        return False
    return 0.1 < row.indent - above.indent < 0.45 and abs(following[0].indent - above.indent) < 0.05


def _is_first_member(rows: Sequence[GridRow], index: int, above: GridRow) -> bool:
    """Whether a short label is indented under a long one as the next is: "Basic", "Diluted"."""
    members = rows[index : index + 2]
    if above.cells or len(members) < 2 or _reads_on(above, members[0]):
        return False
    are_short = all(row.cells and row.label.istitle() and " " not in row.label for row in members)
    is_indented = members[0].indent > above.indent + 0.3
    return are_short and is_indented and abs(members[0].indent - members[1].indent) < 0.1


def _opens_next_row(
    lines: Sequence[Line], rows: Sequence[GridRow], index: int, above: GridRow
) -> bool:
    """Whether a line in lower case, between two rows of figures, belongs to the second."""
    if index + 1 == len(rows) or not rows[index + 1].cells or is_unfinished(above.label):
        return False
    before, line, after = lines[index - 1 : index + 2]
    if after.gap_below(line) < line.gap_below(before) - 0.15:
        return True
    # One word that fills its line is an adjective whose noun had no room; and the label above,
    # of one word too, is complete.
    return len(line.words) == 1 and " " not in above.label and line.gap_below(before) > HALF_STEP


def _continues(above: GridRow, line_above: Line, row: GridRow, line: Line, end: float) -> bool:
    gap = line.gap_below(line_above)
    if gap > 0.6 or above.label.endswith(":") or _OPENS_LABEL.fullmatch(above.label):
        return False
    if above.cells and row.cells:
        shares_column = any(
            is_figure(cell.text) and cell.column == other.column
            for cell in row.cells
            for other in above.cells
        )
        is_rest = not row.label or not above.label or _runs_on(row.label)
        is_rest = is_rest or (row.label.startswith("(") and row.label.endswith(")"))
        return not shares_column and (is_rest or gap < HALF_STEP)
    if gap < HALF_STEP or _runs_on(row.label):
        return True
    if above.cells:
        is_aside = row.label.startswith("(") and row.label.count("(") == 1 and gap < 0.2
        is_open = above.label.count("(") > above.label.count(")") or not above.label
        goes_on = is_open or is_aside or is_unfinished(above.label)
        return goes_on and not row.label.endswith(":") and bool(above.label or gap < 0)
    if not row.label:
        return True
    is_full = _is_full(line_above.box.right, line, end)
    if _runs_on(above.label) and " " not in above.label:
        return True
    is_wrapped = is_full and line.bold == line_above.bold and len(line_above.words) > 3
    return is_wrapped or is_unfinished(above.label)
