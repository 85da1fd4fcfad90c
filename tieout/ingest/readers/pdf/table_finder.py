"""Where tables start and end. Rows of figures are the seed; headers are looked for above them."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tieout.domain.document import Box
from tieout.ingest.readers.pdf.header_groups import Path, under_same_names, under_same_periods
from tieout.ingest.readers.pdf.layout import Line, Page
from tieout.ingest.readers.pdf.ruling import Ruling
from tieout.ingest.readers.pdf.table_body import Body, figures_of
from tieout.ingest.readers.pdf.table_extent import (
    MOST_CELL_LINES,
    MOST_LABEL_LINES,
    TIGHT,
    WIDEST_ROW_GAP,
    body_end,
    is_fact,
    is_label,
)
from tieout.ingest.readers.pdf.table_header import column_paths, empty_columns, is_header_line
from tieout.ingest.tables.grid import Grid
from tieout.text.units import currency_of, is_unit_note

_WIDEST_HEADER_GAP = 1.5


class Found(NamedTuple):
    """A table, and the places of its lines and of its body among those searched."""

    grid: Grid
    lines: range
    body: range


def figure_tables(page: Page, lines: Sequence[Line], ruling: Ruling) -> Iterator[Found]:
    taken = position = 0
    paths: tuple[Path, ...] = ()
    while position < len(lines):
        if not figures_of(lines[position]):
            position += 1
            continue
        end = body_end(lines, position, ruling)
        numbered, position = position, _after_numbered_header(lines, position, end, ruling)
        body = Body(lines[position:end])
        first = _first_row_start(lines, taken, position, body, ruling)
        header_start, body_start = _top(page, lines, taken, first, body, range(numbered, position))
        if body_start < position:
            body = Body(lines[body_start:end])
        header = lines[header_start:body_start]
        if body.columns:
            columns = body.columns + empty_columns(header, body)
            body.columns = sorted(columns, key=lambda column: column.left)
        rows = body.rows(ruling) if body.columns else ()
        # The last row of a table can fall alone on the next page.
        is_left_over = _opens_page(page, lines[body_start]) and _has_amounts(lines[position])
        if sum(bool(row.cells) for row in rows) > (0 if header or is_left_over else 1):
            box = Box.around(line.box for line in lines[header_start:end])
            found = column_paths(header, body, page.rules)
            if paths and header_start == taken:
                found = under_same_periods(under_same_names(found, paths), paths)
            paths = found
            grid = Grid(page.number, paths, rows, box)
            yield Found(grid, range(header_start, end), range(position, end))
            taken = end
        position = end


def _opens_page(page: Page, line: Line) -> bool:
    return page.number > 1 and line is page.lines[0]


def _has_amounts(line: Line) -> bool:
    """A running head ends in a figure too, the page's number."""
    first, *more = figures_of(line)
    return bool(more) or not first.text.isdecimal()


def _is_in_row(line: Line, body: Body) -> bool:
    """Whether a line is set as a label is, and not as a title."""
    is_plain = not (line.bold or line.text.isupper() or is_unit_note(line.text))
    is_near = body.lines[0].box.top - line.box.bottom < 2.5 * line.height
    return is_plain and is_near and abs(line.height - body.height) < 0.02 * body.height


def _after_numbered_header(lines: Sequence[Line], start: int, end: int, ruling: Ruling) -> int:
    """Columns may be headed by numbers: models, ratings or bands of maturity."""
    rows = [index for index in range(start, end) if figures_of(lines[index])]
    for count, index in enumerate(rows[:-2][:3]):
        line, figures = lines[index], figures_of(lines[index])
        is_labelled = line.phrases[0].box.left < lines[rows[-1]].box.left + 3 * line.height
        if is_labelled and not is_unit_note(line.phrases[0].text):
            break
        if len(line.phrases) < 2 or any(currency_of(figure.text) for figure in figures):
            break
        following = lines[rows[count + 1]]
        is_set_off = line.bold or ruling.between(line, lines[index + 1])
        is_last = not following.phrases[0].is_figure and not is_unit_note(following.phrases[0].text)
        has_decimals = any(re.search(r"[.,]\d\d?$", figure.text) for figure in figures)
        if is_set_off and is_last and not (is_labelled and has_decimals):
            return rows[count + 1]
    return start


def _first_row_start(
    lines: Sequence[Line], floor: int, first: int, body: Body, ruling: Ruling
) -> int:
    """Cells of text can start above the line that has the first row's figures."""
    if body.text_start is None:
        return first
    for start in range(first, max(floor, first - MOST_CELL_LINES), -1):
        line, above = lines[start], lines[start - 1]
        if line.gap_below(above) > TIGHT or ruling.dividers([above, line, lines[first]])[1]:
            return start
        if above.box.right > body.figures_start or above.bold:
            break
    return first


def _are_headed(header: Sequence[Line], body: Body) -> bool:
    """Whether most columns have their header, so that more of it need not be sought afar."""
    most = max((len(line.phrases) for line in header if not is_unit_note(line.text)), default=0)
    return most > len(body.columns) // 2


def _is_of_one_kind(body: Body) -> bool:
    """A line of words over like figures is their header. Key facts are of many kinds."""
    kinds = {re.sub(r"[\d.,()-]", "", f.text) for line in body.lines for f in figures_of(line)}
    return len(kinds) == 1 and len(body.lines) > 1 and all(map(figures_of, body.lines))


def _top(
    page: Page, lines: Sequence[Line], floor: int, first: int, body: Body, numbered: range
) -> tuple[int, int]:
    """Where the header starts, and where the body does, above the first row of figures."""

    def reaches(index: int, widest_gap: float) -> bool:
        return index > floor and lines[index].gap_below(lines[index - 1]) <= widest_gap

    if not body.columns:
        return first, first

    def is_header(index: int) -> bool:
        has_figures = index in numbered and figures_of(lines[index])
        return bool(has_figures) or is_header_line(lines[index], body, page)

    figures_start = first
    while len(body.columns) == 1 and reaches(first, 1.2) and is_fact(lines[first - 1], body.left):
        first -= 1
    if first == figures_start - 1 and _is_of_one_kind(body):
        first = figures_start
    body_start = first
    while (
        first == figures_start
        and reaches(body_start, WIDEST_ROW_GAP)
        and first - body_start < MOST_LABEL_LINES
        and not is_header(body_start - 1)
        and is_label(
            lines[body_start - 1], body.left, body.columns[-1].left, body.columns[-1].right
        )
    ):
        body_start -= 1

    header_start = index = body_start
    while reaches(
        index, _WIDEST_HEADER_GAP if _are_headed(lines[index:body_start], body) else WIDEST_ROW_GAP
    ):
        index -= 1
        if is_header(index):
            header_start = index
        elif (
            first < figures_start
            or lines[index].is_title_to(body.height)
            or index < header_start - 1
            or lines[index].box.right > body.columns[0].left
        ):
            break
    if header_start < body_start:
        return header_start, body_start
    above = lines[body_start:first]
    if _opens_page(page, lines[body_start]) and all(_is_in_row(line, body) for line in above):
        return body_start, body_start
    # With no header above them, labels may as well be the heading or the end of a paragraph.
    if reaches(first, TIGHT) and body_start < first and lines[first].text[0].islower():
        first -= 1
    return first, first
