"""Where tables start and end. Rows of figures are the seed; headers are looked for above them."""

import re
from collections.abc import Iterator, Sequence

from tieout.domain.document import Box
from tieout.ingest.readers.pdf.layout import Line, Page
from tieout.ingest.readers.pdf.table_body import Body, figures_of
from tieout.ingest.readers.pdf.table_header import column_paths, is_header_line
from tieout.ingest.tables.grid import Grid
from tieout.text.periods import PeriodParts, read_parts
from tieout.text.units import is_unit_note

_WIDEST_ROW_GAP = 3.0
_WIDEST_HEADER_GAP = 1.5
_MOST_LABEL_LINES = 5


def split_tables(page: Page, lines: Sequence[Line]) -> Iterator[Grid | Sequence[Line]]:
    """The tables among some lines, and the runs of prose between them, in order."""
    taken = position = 0
    while position < len(lines):
        if not figures_of(lines[position]):
            position += 1
            continue
        end = _body_end(lines, position)
        header_start, body_start = _top(page, lines, taken, position, Body(lines[position:end]))
        body = Body(lines[body_start:end])
        header = lines[header_start:body_start]
        if body.is_table(has_header=bool(header)):
            yield lines[taken:header_start]
            box = Box.around(line.box for line in lines[header_start:end])
            yield Grid(page.number, column_paths(header, body, page.rules), body.rows(), box)
            taken = end
        position = end
    yield lines[taken:]


def _body_end(lines: Sequence[Line], start: int) -> int:
    end = start + 1
    figures = list(figures_of(lines[start]))
    for index in range(end, len(lines)):
        line = lines[index]
        gap = line.gap_below(lines[index - 1])
        if gap > _WIDEST_ROW_GAP or index - end >= _MOST_LABEL_LINES:
            break
        if found := figures_of(line):
            figures += found
            end = index + 1
        elif _is_label(line, max(figure.box.left for figure in figures)):
            if index == end and gap < 0.35 and line.text[0].islower():
                end = index + 1
        elif gap < 1.2 and _is_text_row(line):
            end = index + 1
        else:
            break
    return end


def _is_label(line: Line, last_column: float) -> bool:
    """A group's name or part of a wrapped label, as opposed to prose or a new header."""
    if len(line.phrases) > 1 and len(line.phrases[0].text) > 2:
        return False
    is_sentence = len(line.words) > 7 and bool(re.search(r"(?:[a-z]{3}\.|follows?:)$", line.text))
    return line.box.right < last_column and not is_sentence and line.box.left < 0.6 * last_column


def _is_text_row(line: Line) -> bool:
    """A label with a value in words, as key facts have them: "Interest paid    Monthly"."""
    if len(line.phrases) != 2 or line.bold or len(line.phrases[0].text) <= 4:
        return False
    return not any(
        is_unit_note(p.text) or read_parts(p.text) != PeriodParts() for p in line.phrases
    )


def _top(page: Page, lines: Sequence[Line], floor: int, first: int, body: Body) -> tuple[int, int]:
    """Where the header starts, and where the body does, above the first row of figures."""

    def reaches(index: int, widest_gap: float) -> bool:
        return index > floor and lines[index].gap_below(lines[index - 1]) <= widest_gap

    while len(body.columns) == 1 and reaches(first, 1.2) and _is_text_row(lines[first - 1]):
        first -= 1
    body_start = first
    while (
        reaches(body_start, _WIDEST_ROW_GAP)
        and first - body_start < _MOST_LABEL_LINES
        and not is_header_line(lines[body_start - 1], body, page)
        and _is_label(lines[body_start - 1], body.columns[-1].left)
    ):
        body_start -= 1

    header_start = index = body_start
    while reaches(index, _WIDEST_HEADER_GAP if index < body_start else _WIDEST_ROW_GAP):
        index -= 1
        if is_header_line(lines[index], body, page):
            header_start = index
        elif index < header_start - 1 or lines[index].box.right > body.columns[0].left:
            break
    if header_start < body_start:
        return header_start, body_start
    # With no header above them, labels may as well be the heading or the end of a paragraph.
    if reaches(first, 0.35) and body_start < first and lines[first].text[0].islower():
        first -= 1
    return first, first
