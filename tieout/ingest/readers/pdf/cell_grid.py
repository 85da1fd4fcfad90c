"""From cells whose rows and columns are known to a grid, with its header told from its body."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise

from tieout.domain.document import Box
from tieout.ingest.readers.pdf.hyphens import join_lines
from tieout.ingest.readers.pdf.layout import LIST_MARKER, Line, group_lines
from tieout.ingest.readers.pdf.phrases import is_figure, is_year
from tieout.ingest.readers.pdf.table_rows import is_unfinished, join_wrapped, merged_cells
from tieout.ingest.tables.grid import Grid, GridCell, GridRow
from tieout.text.periods import is_period
from tieout.text.units import currency_of, is_unit_note

_DEEPEST_HEADER = 5
_RANGE = re.compile(r"\W?\d[\d.,]*[%BM] ?[–-] ?\W?\d[^a-z]*|(?i:up to )?[$€£]\d[\d.,]*")


@dataclass(frozen=True)
class Placed:
    rows: range
    columns: range
    lines: Sequence[Line]

    @cached_property
    def text(self) -> str:
        return join_lines(map(_text_of, self.lines))

    @cached_property
    def box(self) -> Box:
        return Box.around(line.box for line in self.lines)

    @property
    def bold(self) -> bool:
        return self.lines[0].words[0].bold

    @property
    def stacked_figures(self) -> int:
        return sum(
            _is_value(text) or bool(_RANGE.fullmatch(text)) for text in map(_text_of, self.lines)
        )

    @property
    def is_value(self) -> bool:
        return _is_value(self.text) or self.stacked_figures > 1


Rows = Sequence[Sequence[Placed]]


def grid_of(page: int, cells: Sequence[Placed]) -> Grid | None:
    """None if the cells are too few, or are figures whose header must lie outside them."""
    cells = _compacted(cells)
    rows: list[list[Placed]] = [[] for _ in range(max(cell.rows.stop for cell in cells))]
    for cell in cells:
        rows[cell.rows.start].append(cell)
    if sum(len(row) > 1 for row in rows) < 2:
        return None
    box, width = Box.around(cell.box for cell in cells), max(cell.columns.stop for cell in cells)
    if _are_pairs(rows, width):
        return Grid(page, ((), ()), tuple(_pairs(cells, width)), box)
    depth = _header_depth(rows, width)
    if not depth and width > 2 and 2 * sum(cell.is_value for cell in cells) > len(cells):
        return None
    header = [cell for row in rows[:depth] for cell in row]
    paths = (tuple(c.text for c in header if column in c.columns) for column in range(width))
    body = tuple(_body(rows[depth:]))
    return Grid(page, tuple(paths), body, box) if any(row.cells for row in body) else None


def lone_amount(page: int, cells: Sequence[Placed]) -> Grid | None:
    """A table of one row: a label, a sum of money, and perhaps a remark."""
    label, *values = cells = _compacted(cells)
    if not values or any(cell.rows != label.rows for cell in values) or label.is_value:
        return None
    if not (values[0].is_value and currency_of(values[0].text)):
        return None
    box = Box.around(cell.box for cell in cells)
    return Grid(page, tuple(() for _ in cells), tuple(_body([cells])), box)


def _text_of(line: Line) -> str:
    return " ".join(phrase.text for phrase in line.phrases)


def _is_value(text: str) -> bool:
    return is_figure(text) and not is_year(text)


def _compacted(cells: Sequence[Placed]) -> list[Placed]:
    """Without the rows and columns that only space others: those in which no cell ends."""

    def renumbered(spans: Sequence[range]) -> list[range]:
        kept: list[int] = []
        for span in sorted(set(spans), key=lambda span: span.stop):
            if not kept or kept[-1] < span.start:
                kept.append(span.stop - 1)
        return [range(sum(k < s.start for k in kept), sum(k < s.stop for k in kept)) for s in spans]

    rows, columns = renumbered([c.rows for c in cells]), renumbered([c.columns for c in cells])
    moved = (Placed(r, c, cell.lines) for r, c, cell in zip(rows, columns, cells, strict=True))
    return sorted(moved, key=lambda cell: (cell.rows.start, cell.columns.start))


def _are_pairs(rows: Rows, width: int) -> bool:
    """Whether every second column holds keys, as in a box of facts, from the first row on."""

    def is_key(cell: Placed) -> bool:
        return cell.bold or cell.text.endswith(":")

    cells = [cell for row in rows for cell in row]
    if width == 4 and _are_plain_pairs(rows):
        return True
    keys = [is_key(cell) for cell in cells if cell.columns.start % 2 == 0]
    values = [is_key(cell) for cell in cells if cell.columns.start % 2]
    if width % 2 or not all(keys) or len(rows[0]) < 2 or rows[0][0].columns.start:
        return False
    return not is_key(rows[0][1]) and 4 * sum(values) <= len(values)


def _are_plain_pairs(rows: Rows) -> bool:
    """Two columns of names, each before values of mixed kinds, with no header above them."""
    keys = [cell.text for row in rows for cell in row if cell.columns.start % 2 == 0]
    kinds = {cell.is_value for row in rows for cell in row if cell.columns.start == 1}
    are_names = len(set(keys)) == len(keys) and all(key[0].isalpha() for key in keys)
    return are_names and len(kinds) == 2 and any(cell.is_value for cell in rows[0])


def _pairs(cells: Sequence[Placed], width: int) -> Iterator[GridRow]:
    for column in range(0, width, 2):
        rows: dict[int, list[Placed]] = defaultdict(list)
        for cell in cells:
            if cell.columns.start - column in (0, 1):
                shifted = range(cell.columns.start - column, cell.columns.start - column + 1)
                rows[cell.rows.start].append(replace(cell, columns=shifted))
        yield from _body(list(rows.values()))


def _header_depth(rows: Rows, width: int) -> int:
    def values(row: Sequence[Placed]) -> list[Placed]:
        return [cell for cell in row if cell.columns.start]

    first, later = values(rows[0]), [cell for row in rows[1:] for cell in values(row)]
    stands_out = bool(first) and all(c.bold for c in first) and not all(c.bold for c in later)
    has_corner = len(first) < len(rows[0])
    if any(cell.is_value for cell in first) and has_corner and not stands_out:
        return 0
    if width == 2 and has_corner and first and re.search(r"\d{5}", first[0].text):
        return 0
    are_figures = 2 * sum(cell.is_value for cell in later) > len(later)
    if width == 2 and has_corner and not (stands_out or are_figures):
        return 0
    depth = 1
    while depth < min(_DEEPEST_HEADER, len(rows) - 1):
        row, above = values(rows[depth]), [cell for row in rows[:depth] for cell in row]
        is_spanned = any(cell.rows.stop > depth for cell in above)
        is_grouped = any(len(cell.columns) > 1 for cell in values(rows[depth - 1]))
        is_unlabelled = len(row) == len(rows[depth])
        has_values = any(cell.is_value for cell in row)
        notes = sum(is_period(cell.text) or is_unit_note(cell.text) for cell in row)
        is_note = 2 * notes > len(row) or (len(row) > 2 and not has_values and _are_words(row))
        goes_on = is_grouped or (are_figures and (is_unlabelled or is_note))
        if not row or not (is_spanned or (goes_on and (is_unlabelled or not has_values))):
            break
        if has_values and not is_spanned and not is_grouped:
            break
        depth += 1
    return depth


def _are_words(cells: Sequence[Placed]) -> bool:
    return all(re.search(r"[^\W\d]{3}", cell.text) for cell in cells)


def _body(rows: Rows) -> Iterator[GridRow]:
    """A label that spans rows is the label of each."""
    labels = [cell for row in rows for cell in row if cell.columns.start == 0]
    margin = min((cell.box.left for cell in labels), default=0.0)
    is_flush = (
        4 * sum(cell.box.left < margin + 1 for cell in labels) > len(labels)
        or len({round(c.box.left) for c in labels}) <= 4
    )
    label: Placed | None = None
    for row in filter(None, rows):
        if row[0].columns.start == 0:
            label = row[0]
        elif label and row[0].rows.start not in label.rows:
            label = None
        values = [cell for cell in row if cell.columns.start]
        stacked = sum(cell.stacked_figures > 1 for cell in values)
        if label is row[0] and (items := _itemised(row, margin)):
            yield from items
            continue
        if label and label is row[0] and (split := _under_group_name(label, values)):
            name, label = split
            yield GridRow(name.text, (), (name.box.left - margin) / name.height if is_flush else 0)
        if label and label is row[0] and label.lines[1:] and 2 * stacked >= max(1, len(values)):
            yield from _unstacked(row, margin)
            continue
        if label and stacked and values[0].lines[1:] and not values[0].stacked_figures:
            # The label heads several rows, and the next column names each.
            yield from (replace(r, label=label.text, indent=0) for r in _unstacked(values, margin))
            continue
        cells = tuple(GridCell(cell.columns.start, cell.text, cell.box) for cell in values)
        indent = (label.box.left - margin) / label.lines[0].height if label and is_flush else 0.0
        yield GridRow(label.text if label else "", cells, indent)


def _itemised(row: Sequence[Placed], margin: float) -> list[GridRow]:
    """A list in a label, beside as many values. They go by order: the lines are seldom level."""
    label, *values = row
    starts = [at for at, line in enumerate(label.lines) if _is_item(line)]
    if len(starts) < 2 or not values or any(len(cell.lines) != len(starts) for cell in values):
        return []
    if not any(cell.stacked_figures for cell in values) or any(
        line.text[0].islower() for cell in values for line in cell.lines
    ):
        return []

    def row_of(lines: Sequence[Line], cells: tuple[GridCell, ...] = ()) -> GridRow:
        indent = (lines[0].box.left - margin) / lines[0].height
        return GridRow(join_lines(map(_text_of, lines)), cells, indent)

    rows = [row_of(label.lines[: starts[0]])] if starts[0] else []
    for number, (start, end) in enumerate(pairwise([*starts, len(label.lines)])):
        own = ((cell.columns.start, cell.lines[number]) for cell in values)
        cells = tuple(GridCell(column, _text_of(line), line.box) for column, line in own)
        rows.append(row_of(label.lines[start:end], cells))
    return rows


def _is_item(line: Line) -> bool:
    return bool(LIST_MARKER.fullmatch(line.words[0].text) or re.match(r"[-–•][A-Z]", line.text))


def _under_group_name(label: Placed, values: Sequence[Placed]) -> tuple[Line, Placed] | None:
    """A bold name and the rest of a label, where a group's name shares its first row's box."""
    if len(label.lines) != 2 or not label.lines[0].bold:
        return None
    name, rest = label.lines
    if not rest.text[0].isupper() or is_unfinished(name.text):
        return None
    if values:
        are_level = all(
            c.is_value and c.box.top > name.box.bottom - name.height / 3 for c in values
        )
        is_name = are_level and not rest.words[0].bold
    else:
        is_name = rest.bold and rest.box.right > name.box.right + 3 * name.height
    return (name, replace(label, lines=[rest])) if is_name else None


def _unstacked(row: Sequence[Placed], margin: float) -> tuple[GridRow, ...]:
    """The rows of a table that has walls between its columns, but no rules between its rows."""
    owners = {w.box: cell for cell in row for line in cell.lines for w in line.words}
    lines = group_lines(word for cell in row for line in cell.lines for word in line.words)
    rows = []
    for line in lines:
        parts: dict[int, list[Line]] = {}
        for cell in row:
            if words := [word for word in line.words if owners.get(word.box, row[0]) is cell]:
                parts[cell.columns.start] = [Line(words)]
        label = " ".join(map(_text_of, parts.pop(0, [])))
        cells = (GridCell(column, _text_of(part), part.box) for column, (part,) in parts.items())
        rows.append(GridRow(label, merged_cells(cells), (line.box.left - margin) / line.height))
    return join_wrapped(lines, rows, [False] * len(lines), row[1].box.left)
