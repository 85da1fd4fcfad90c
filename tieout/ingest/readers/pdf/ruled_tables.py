"""Tables whose cells are drawn. A statement with only a box round it is left to the finder."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain

from tieout.domain.document import Box
from tieout.ingest.readers.pdf.cell_grid import Placed, grid_of, lone_amount
from tieout.ingest.readers.pdf.lattice import Lattice, Place, lattices
from tieout.ingest.readers.pdf.layout import ANCHOR, Line, Page, Word, group_lines
from tieout.ingest.readers.pdf.lookalikes import is_table
from tieout.ingest.readers.pdf.table_body import figures_of
from tieout.ingest.tables.grid import Grid

_MOST_CELL_LINES = 40


def take_ruled_tables(page: Page) -> tuple[list[Line], dict[Box, Grid]]:
    """The page's lines, with an anchor in place of each table; and the tables by anchor."""
    lines, grids = page.lines, {}
    for lattice in lattices(page.rules, page.walls):
        filled = _filled_cells(lattice, lines)
        cells = _without_captions(filled)
        if not cells or _goes_on_outside(cells, lines):
            continue
        if _are_cells(cells):
            grid = grid_of(page.number, cells)
        else:
            is_titled = cells[0] is not filled[0] and all(len(c.lines) == 1 for c in cells)
            grid = lone_amount(page.number, cells) if is_titled else None
        if not (grid and grid.bbox and is_table(grid, page)):
            continue
        _, top, right, _ = grid.bbox
        anchor = Word(ANCHOR, Box(lattice.box.left, top, right, top + cells[0].lines[0].height))
        grids[anchor.box] = grid
        taken = {word.box for cell in cells for line in cell.lines for word in line.words}
        rest = (word for line in lines for word in line.words if word.box not in taken)
        lines = group_lines([anchor, *(w for w in rest if not _is_in(w.box, grid.bbox))])
    return lines, grids


def _is_in(word: Box, table: Box) -> bool:
    x, y = (word.left + word.right) / 2, (word.top + word.bottom) / 2
    return table.left <= x <= table.right and table.top <= y <= table.bottom


def _filled_cells(lattice: Lattice, lines: Sequence[Line]) -> list[Placed]:
    words: dict[Place, list[Word]] = defaultdict(list)
    for line in lines:
        if line.box.bottom > lattice.box.top and line.box.top < lattice.box.bottom:
            for word in line.words:
                if place := lattice.place_of(word.box):
                    words[place].append(word)
    cells: list[Placed] = []
    for rows, columns in lattice.cells() if words else ():
        held = [[w for column in columns for w in words.get((row, column), ())] for row in rows]
        if any(held):
            cells += _unmerged(Placed(rows, columns, group_lines(chain(*held))), held)
    return sorted(cells, key=lambda cell: (cell.rows.start, cell.columns.start))


def _unmerged(cell: Placed, held: Sequence[Sequence[Word]]) -> Iterator[Placed]:
    """A column may go without the rules of its neighbours, and still have an entry in each row."""
    starts = [words[0].text for words in held if words]
    is_list = len(starts) >= max(3, 0.7 * len(held)) and not any(s[0].islower() for s in starts)
    if len(starts) > 1 and (is_list or cell.stacked_figures > 1):
        for row, words in zip(cell.rows, held, strict=True):
            if words:
                yield replace(cell, rows=range(row, row + 1), lines=group_lines(words))
    else:
        yield cell


def _without_captions(cells: list[Placed]) -> list[Placed]:
    """A title or notes inside the frame are prose."""
    if not cells:
        return []
    width = range(min(c.columns.start for c in cells), max(c.columns.stop for c in cells))
    cells = list(cells)
    for end in (0, -1):
        while cells and cells[end].columns == width:
            cells.pop(end)
    return cells


def _are_cells(cells: Sequence[Placed]) -> bool:
    """Whether each box holds one entry, and not whole columns of them."""
    if len(cells) < 4 or any(
        len(cell.lines) > _MOST_CELL_LINES and not cell.stacked_figures and cell.columns.start
        for cell in cells
    ):
        return False
    if any(line.text == ANCHOR for cell in cells for line in cell.lines):
        return False
    *_, last = (cell for cell in cells if cell.columns.start == cells[0].columns.start)
    is_one_band = len({cell.rows.start for cell in cells}) == 2 and len(last.lines) > 2
    if is_one_band and not any(cell.stacked_figures > 1 for cell in cells):
        return False
    crowded = [cell for cell in cells if any(map(_holds_columns, cell.lines))]
    signs = sum(cell.text in ("$", ")", "€", "£", ")%") for cell in cells)
    held = sum(len(cell.lines) for cell in crowded)
    return held + signs <= 0.05 * sum(len(cell.lines) for cell in cells)


def _holds_columns(line: Line) -> bool:
    if not line.has_cells or len(line.phrases) < 2:
        return False
    return line.phrases[-1].is_figure or max(line.gaps[1:], default=0) > 4 * line.height


def _goes_on_outside(cells: Sequence[Placed], lines: Sequence[Line]) -> bool:
    """Whether the lines are drawn round a part of a table: its header, or some columns."""
    box = Box.around(cell.box for cell in cells)
    beside = inside = 0
    for line in lines:
        distance = max(line.box.top - box.bottom, box.top - line.box.bottom) / line.height
        if distance > 2 or not line.has_wide_gap:
            continue
        figures = figures_of(line)
        if distance > -0.3:
            if sum(box.left < figure.centre < box.right for figure in figures) > 1:
                return True
        elif figures:
            inside += 1
            within = [p for p in line.phrases if box.left <= p.centre <= box.right]
            lacks_label = bool(within) and within[0].is_figure and within[0] is not line.phrases[0]
            after = [p for p in line.phrases if p.box.left > box.right]
            beside += lacks_label or (bool(after) and after[0].is_figure)
    return beside > inside / 2
