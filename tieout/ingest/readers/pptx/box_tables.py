"""Tables that are set as a text box for each cell, as in decks converted from print."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby

from tieout.domain.document import Box
from tieout.ingest.readers.flow.items import Item, Passage, SourceCell, SourceTable
from tieout.ingest.readers.pptx.shapes import Shape
from tieout.ingest.tables.matrix.pieces import is_amount

_LONGEST_CELL = 80

_Cell = tuple[Box, Shape, Passage]


def box_tables(
    content: Mapping[Shape, Sequence[Item]],
) -> Iterator[tuple[list[Shape], SourceTable]]:
    """Each table with its shapes: a header, and under it rows of a label and its figures."""
    rows = _rows(content)
    for has_figures, run in groupby(range(len(rows)), lambda at: _is_data(rows[at])):
        places = list(run)
        if not has_figures or len(places) < 2 or not places[0]:
            continue
        header, *body = rows[places[0] - 1 : places[-1] + 1]
        if table := _table(header, body):
            yield [shape for row in (header, *body) for _, shape, _ in row], table


def _rows(content: Mapping[Shape, Sequence[Item]]) -> list[list[_Cell]]:
    cells = [
        (shape.box, shape, line)
        for shape, (line, *others) in content.items()
        if shape.box and not others and isinstance(line, Passage) and len(line.text) < _LONGEST_CELL
    ]
    rows: list[list[_Cell]] = []
    for cell in sorted(cells, key=lambda cell: cell[0].top):
        first = rows[-1][0][0] if rows else None
        if first and cell[0].top - first.top < (first.bottom - first.top) / 3:
            rows[-1].append(cell)
        else:
            rows.append([cell])
    return [sorted(row, key=lambda cell: cell[0].left) for row in rows]


def _is_data(row: Sequence[_Cell]) -> bool:
    label, *figures = (is_amount(line.text) for *_, line in row)
    return not label and bool(figures) and all(figures)


def _table(header: Sequence[_Cell], body: Sequence[Sequence[_Cell]]) -> SourceTable | None:
    """None unless each figure stands under one header, and under no other figure's."""
    edge = min(row[1][0].left for row in body)
    heads = [cell for cell in header if cell[0].left + cell[0].right > 2 * edge]
    corner = [cell for cell in header if cell not in heads]
    if not heads or len(corner) > 1:
        return None
    cells = [SourceCell(0, 0, is_header=True, items=[line]) for *_, line in corner]
    for column, (*_, line) in enumerate(heads, start=1):
        cells.append(SourceCell(0, column, is_header=True, items=[line]))
    for at, (label, *figures) in enumerate(body, start=1):
        cells.append(SourceCell(at, 0, items=[label[2]]))
        for box, _, line in figures:
            above = [n for n, (head, *_) in enumerate(heads, start=1) if _is_under(box, head)]
            if len(above) != 1 or above[0] == cells[-1].column:
                return None
            cells.append(SourceCell(at, above[0], items=[line]))
    return SourceTable(cells, len(heads) + 1)


def _is_under(box: Box, head: Box) -> bool:
    shared = min(box.right, head.right) - max(box.left, head.left)
    return 2 * shared > min(box.right - box.left, head.right - head.left)
