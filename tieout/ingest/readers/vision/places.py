"""Where on the page each cell of the model's table is printed, if it is printed in that place.

A figure that is on the page but in another row or column is as wrong as one that was invented.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import combinations
from statistics import median

from tieout.domain.document import Box
from tieout.ingest.readers.pdf.layout import Line
from tieout.ingest.readers.vision.numbers import numbers_in, without_marks
from tieout.ingest.readers.vision.printed import Printed, PrintedPage
from tieout.ingest.tables.grid import Grid, GridRow

Place = tuple[int, int]

_WRAPPED_LINES = 3
_HEADER_LINES = 6


def place_cells(grid: Grid, page: PrintedPage) -> dict[Place, Box]:
    """The box of each cell that is confirmed, by row and column."""
    lines = _row_lines(grid.rows, page)
    found: dict[Place, list[Printed]] = {}
    for index, line in lines.items():
        others = {*lines.values(), *_foreign_lines(grid.rows[index], line, page)} - {line}
        for column, printed in _take_row(grid.rows[index], line, others, page):
            found[index, column] = printed
    boxes = {place: Box.around(each.box for each in printed) for place, printed in found.items()}
    rows = set(_misnamed_rows(grid.rows, lines, page))
    columns = set(_misnamed_columns(grid, boxes, page.lines[: min(lines.values(), default=0)]))
    strayed = {*_out_of_order(boxes), *_out_of_column(boxes)}
    return {
        place: box
        for place, box in boxes.items()
        if place not in strayed and place[0] not in rows and place[1] not in columns
    }


def _key(label: str) -> str:
    return re.sub(r"[\W_]", "", without_marks(label).casefold())


def _labels_on(line: Line) -> set[str]:
    """A year at the start of a line is a label too."""
    first = line.phrases[0]
    labels = (p for p in line.phrases if not p.is_figure or (p is first and p.is_year))
    return {_key(phrase.text) for phrase in labels} - {""}


def _foreign_lines(row: GridRow, line: int, page: PrintedPage) -> Iterator[int]:
    """The lines nearby that begin with words which the row does not have."""
    own = _key(row.label) + "".join(_key(cell.text) for cell in row.cells)
    start = max(0, line - _WRAPPED_LINES)
    for index, near in enumerate(page.lines[start : line + _WRAPPED_LINES + 1], start):
        if _labels_on(near) and _key(near.phrases[0].text) not in own:
            yield index


def _row_lines(rows: Sequence[GridRow], page: PrintedPage) -> dict[int, int]:
    """The line with most of each row's numbers; of equals, that with its label, or the next."""
    lines: dict[int, int] = {}
    used: set[Printed] = set()
    previous = -1
    for index, row in enumerate(rows):
        numbers = [number for cell in row.cells for number in numbers_in(cell.text)]
        offers = [[each for each in page.free(number) if each not in used] for number in numbers]
        counts = Counter(line for offer in offers for line in {each.line for each in offer})
        ranks = [
            (count, _key(row.label) in _labels_on(page.lines[line]), line > previous, -line)
            for line, count in counts.items()
        ]
        if ranks:
            previous = lines[index] = -max(ranks)[-1]
            for offer in offers:
                used.update([each for each in offer if each.line == previous][:1])
    return lines


def _take_row(
    row: GridRow, line: int, others: set[int], page: PrintedPage
) -> Iterator[tuple[int, list[Printed]]]:
    """A row may wrap, but not on to the line of another."""
    for cell in row.cells:
        numbers, taken = numbers_in(cell.text), []
        is_figure = [number.text for number in numbers] == [cell.text]
        for number in (number for number in numbers if is_figure or not page.is_mark(number)):
            near = [
                each
                for each in page.free(number, in_prose=not is_figure)
                if abs(each.line - line) <= _WRAPPED_LINES and each.line not in others
            ]
            if not near:
                break
            taken.append(min(near, key=lambda each: (abs(each.line - line), not each.stands_alone)))
            taken[-1].is_taken = True
        else:
            if taken:
                yield cell.column, taken


def _misnamed_rows(
    rows: Sequence[GridRow], lines: dict[int, int], page: PrintedPage
) -> Iterator[int]:
    """Rows whose numbers are printed beside another row's label, or away from their own."""
    keys = [_key(row.label) for row in rows]
    with_figures = (line for line in page.lines if any(p.is_figure for p in line.phrases[1:]))
    printed = {label for line in with_figures for label in _labels_on(line)}
    for index, line in lines.items():
        own, beside = keys[index], _labels_on(page.lines[line])
        is_part_of_own = any(label in own for label in beside)
        if own not in beside and (beside & set(keys) or (own in printed and not is_part_of_own)):
            yield index
    # "Basic" stands under both earnings and shares, and only their order tells the two apart.
    for first, second in combinations(lines, 2):
        if keys[first] == keys[second] and lines[first] > lines[second]:
            yield from (first, second)


def _misnamed_columns(grid: Grid, boxes: dict[Place, Box], above: Sequence[Line]) -> Iterator[int]:
    """Columns that stand under another's header, in a line that has their own elsewhere."""
    paths = [_key("".join(path)) for path in grid.headers]
    for column, (left, right) in _extents(boxes).items():
        for line in above[-_HEADER_LINES:]:
            keyed = [(_key(phrase.text), phrase.box) for phrase in line.phrases]
            headers = [(key, box) for key, box in keyed if key and any(key in p for p in paths[1:])]
            overhead = [
                key in paths[column] for key, b in headers if b.left < right and left < b.right
            ]
            if overhead and not any(overhead) and any(key in paths[column] for key, _ in headers):
                yield column


def _out_of_order(boxes: dict[Place, Box]) -> Iterator[Place]:
    rows: dict[int, list[Place]] = defaultdict(list)
    for place in sorted(boxes):
        rows[place[0]].append(place)
    for places in rows.values():
        for first, second in combinations(places, 2):
            if boxes[second].right <= boxes[first].left:
                yield from (first, second)


def _out_of_column(boxes: dict[Place, Box]) -> Iterator[Place]:
    """Cells that slipped into a blank: they are printed among another column's figures."""
    extents = _extents(boxes)
    for place, box in boxes.items():
        under = [c for c, (left, right) in extents.items() if left < box.right and box.left < right]
        if under and place[1] not in under:
            yield place


def _extents(boxes: dict[Place, Box]) -> dict[int, tuple[float, float]]:
    columns: dict[int, list[Box]] = defaultdict(list)
    for (_, column), box in boxes.items():
        columns[column].append(box)
    return {
        column: (median(box.left for box in found), median(box.right for box in found))
        for column, found in columns.items()
    }
