"""Tables of words with no walls: key facts, terms, lists of people or of exhibits."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import median

from tieout.ingest.readers.pdf.cell_grid import Placed, grid_of
from tieout.ingest.readers.pdf.layout import LIST_MARKER, Line, Page, Phrase, Word
from tieout.ingest.readers.pdf.phrases import is_figure
from tieout.ingest.readers.pdf.ruling import Ruling
from tieout.ingest.readers.pdf.table_body import Column, column_of, figures_of, find_columns
from tieout.ingest.readers.pdf.table_finder import Found

_CELL_GAP = 1.0
_WIDEST_ROW_GAP = 3.0
_MOST_LABEL_LINES = 4
_LONGEST_UNRULED_LABEL = 15

Parts = dict[int, list[Word]]


def text_tables(page: Page, lines: Sequence[Line], ruling: Ruling) -> Iterator[Found]:
    taken = position = 0
    while position < len(lines):
        if (
            not lines[position].has_cells
            or not _entries(lines[position])[1:]
            or _is_item(lines[position])
        ):
            position += 1
            continue
        span = _extent(lines, taken, position, ruling)
        cells = _cells(lines[span.start : span.stop], ruling)
        if cells and (grid := grid_of(page.number, cells)):
            yield Found(grid, span, span)
            taken = span.stop
        position = span.stop


def _entries(line: Line) -> list[Sequence[Word]]:
    """A line's would-be cells. A bullet or a sign goes with what follows it."""
    if not line.has_cells:
        return [line.words]
    entries: list[Sequence[Word]] = []
    for run in line.runs(_CELL_GAP):
        last = entries[-1] if entries else ()
        if len(last) == 1 and last[0].text in "•●▪◦$\uf0b7\uf0a7":
            entries[-1] = [*last, *run]
        else:
            entries.append(run)
    return entries


def _is_item(line: Line) -> bool:
    """Whether a line opens a numbered paragraph or a footnote."""
    first, *rest = _entries(line)
    text = first[0].text
    is_number = LIST_MARKER.fullmatch(text) or len(text) <= 2 or line.is_mark(first[0])
    return len(first) == len(rest) == 1 and bool(is_number)


def _extent(lines: Sequence[Line], floor: int, seed: int, ruling: Ruling) -> range:
    """The lines round a seed that leave the space after the first column open."""
    first, second, *_ = _entries(lines[seed])
    labels_end, values_start = first[-1].box.right, second[0].box.left
    end = seed + 1
    for index in range(end, len(lines)):
        line, above = lines[index], lines[index - 1]
        entries, gap = _entries(line), line.gap_below(above)
        left, right = entries[0][0].box.left, entries[0][-1].box.right
        is_labelled = left < labels_end
        values = entries[1:] if is_labelled else entries
        labels_end = max(labels_end, right) if is_labelled else labels_end
        values_start = min(values_start, values[0][0].box.left) if values else values_start
        # Values that are flush right can reach under the longer labels.
        is_flush = len(entries) == 2 and abs(line.box.right - lines[seed].box.right) < 1
        is_closed = values_start - labels_end < 0.5 * line.height and not is_flush
        if is_closed or gap > _WIDEST_ROW_GAP or index - end >= _MOST_LABEL_LINES:
            break
        if line.bold and line.is_title_to(lines[seed].height):
            break
        is_wrapped = index == end and gap < 0.4 and not ruling.between(above, line)
        if len(entries) > 1 or is_wrapped or (values and gap < 1.2):
            end = index + 1
    start = seed
    while start > floor and lines[start].gap_below(lines[start - 1]) < 0.4:
        above = lines[start - 1]
        if above.box.left < first[-1].box.right or ruling.between(above, lines[start]):
            break
        start -= 1
    return range(start, end)


def _cells(lines: Sequence[Line], ruling: Ruling) -> list[Placed]:
    """None unless the lines make a table, and mostly of words."""
    if 2 * sum(len(figures_of(line)) > 2 for line in lines) > len(lines):
        return []
    entries = [_entries(line) for line in lines]
    values = [" ".join(word.text for word in entry) for row in entries for entry in row[1:]]
    if (
        not lines[1:]
        or len(values) < 2
        or 2 * sum(is_figure(text) for text in values) > len(values)
    ):
        return []
    phrases = [[Phrase.of(entry) for entry in row] for row in entries]
    columns = find_columns(phrases, lines[0].height)
    parts: list[Parts] = [defaultdict(list) for _ in lines]
    for part, row, placed in zip(parts, entries, phrases, strict=True):
        for entry, phrase in zip(row, placed, strict=True):
            part[column_of(phrase, columns)] += entry
    dividers = ruling.dividers(lines)
    unruled = list(_row_starts(lines, parts, columns, dividers))
    is_ruled = sum(dividers) >= max(2, 0.4 * len(unruled))
    starts = {index for index, is_divided in enumerate(dividers) if is_divided}
    starts = starts | {0} if is_ruled else set(unruled)
    held: dict[tuple[int, int], list[Line]] = defaultdict(list)
    row_number = -1
    for index, part in enumerate(parts):
        row_number += index in starts
        for column, words in part.items():
            held[row_number, column].append(Line(words))
    cells = [Placed(range(r, r + 1), range(c, c + 1), text) for (r, c), text in held.items()]
    return cells if _make_table(cells, is_ruled=any(dividers)) else []


def _row_starts(
    lines: Sequence[Line], parts: Sequence[Parts], columns: Sequence[Column], ruled: Sequence[bool]
) -> Iterator[int]:
    gaps = [0.0, *(b.gap_below(a) for a, b in pairwise(lines))]
    tight = min(0.35, max(0.0, min(gaps[1:])))
    yield 0
    has_label = 0 in parts[0]
    for index in range(1, len(lines)):
        part, above = parts[index], parts[index - 1]
        is_apart = gaps[index] > tight + 0.3 or ruled[index]
        if 0 not in part:
            # A label can stand halfway down its row.
            later = range(index + 1, min(index + _MOST_LABEL_LINES, len(lines)))
            labelled = next((i for i in later if 0 in parts[i]), None)
            is_new = is_apart and bool(
                labelled and max(gaps[index + 1 : labelled + 1]) <= tight + 0.3
            )
        else:
            wraps = (_wraps(above.get(c), words, columns[c]) for c, words in part.items())
            is_wrapped = gaps[index] < -0.25 or _runs_on(part[0]) or all(wraps)
            is_new = is_apart or (has_label and not is_wrapped)
        has_label = 0 in part or (has_label and not is_new)
        if is_new:
            yield index


def _runs_on(words: Sequence[Word]) -> bool:
    return words[0].text[0].islower() or words[0].text[0] == "("


def _wraps(above: Sequence[Word] | None, words: Sequence[Word], column: Column) -> bool:
    """Whether the words could be the rest of the cell above, which had no room for them."""
    if not above:
        return False
    first = words[0].box
    is_full = above[-1].box.right + first.right - first.left > column.right
    return _runs_on(words) or (is_full and len(above) > 1 and above[0].bold == words[0].bold)


def _make_table(cells: Sequence[Placed], *, is_ruled: bool) -> bool:
    labels = {cell.rows.start: cell for cell in cells if cell.columns.start == 0}
    paired = {cell.rows.start for cell in cells if cell.columns.start} & labels.keys()
    if len(paired) < (2 if is_ruled else 3):
        return False
    lines = [line for label in labels.values() for line in label.lines]
    is_prose = sum(len(line.words) > 5 for line in lines) > 0.6 * len(lines) > len(paired)
    if is_prose and not is_ruled:
        return False
    words = median(labels[row].text.count(" ") + 1 for row in paired)
    width, height = (1 + max(c.columns.start for c in cells), 1 + max(c.rows.start for c in cells))
    return len(cells) > 0.5 * width * height and (is_ruled or words <= _LONGEST_UNRULED_LABEL)
