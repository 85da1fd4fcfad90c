"""A source's table as entries, or as its bare content where it only lays out a page."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from tieout.domain.tag import Tag
from tieout.ingest.readers.flow.items import (
    LINE_HEIGHT,
    Item,
    Passage,
    SourceCell,
    SourceTable,
    joined,
    passages_in,
)
from tieout.ingest.readers.flow.stacked import with_whole_tables
from tieout.ingest.tables.entries import Entry
from tieout.ingest.tables.matrix.pieces import is_amount
from tieout.text.numbers import FOOTNOTE_MARK, looks_like_figure

_LONGEST_CELL = 1500
_LONGEST_BANNER = 150
_MARKS = re.compile(FOOTNOTE_MARK)

_Filled = tuple[SourceCell, list[Passage]]


def without_layout(items: Sequence[Item]) -> Iterator[Item]:
    """The items with every table that frames other content replaced by that content."""
    for item in with_whole_tables(items):
        if isinstance(item, Passage):
            yield item
            continue
        cells = [cell for cell in item.cells if cell.items]
        if not cells:
            continue
        if _is_frame(cells):
            for _, row in groupby(cells, lambda cell: cell.row):
                yield from _frame_row(list(row))
        elif banner := _banner(cells):
            yield banner
        else:
            inner = [part for cell in cells for part in cell.items if _is_full_table(part)]
            flat = [
                replace(cell, items=[part for part in cell.items if not _is_full_table(part)])
                for cell in cells
            ]
            yield SourceTable(flat if inner else cells)
            yield from without_layout(inner)


def entries_of(table: SourceTable) -> list[Entry]:
    entries: list[Entry] = []
    extra_rows = 0
    rows = [_filled(list(row)) for _, row in groupby(table.cells, lambda cell: cell.row)]
    # Marks that reach the last row tell nothing: some authors repeat every row as a header.
    marks_tell = not all(cell.is_header for cell, _ in rows[-1])
    for row in rows:
        lines = _stacked(row)
        is_bold = not entries and _is_bold(row) and not _is_bold(rows[-1])
        for at, line in enumerate(lines):
            for cell, passage in line:
                is_header = is_bold or (cell.is_header and marks_tell)
                entries.append(_entry(cell, cell.row + extra_rows + at, passage, is_header))
        extra_rows += len(lines) - 1
    return entries


def _is_bold(row: Sequence[_Filled]) -> bool:
    return all(line.look.is_bold for _, lines in row for line in lines)


def _is_full_table(item: Item) -> bool:
    return isinstance(item, SourceTable) and _is_two_way([c for c in item.cells if c.items])


def _is_two_way(cells: Sequence[SourceCell]) -> bool:
    return 1 < len({cell.row for cell in cells}) < len(cells)


def _holds_figure(cell: SourceCell) -> bool:
    first = cell.items[0]
    return isinstance(first, Passage) and looks_like_figure(first.text)


def _is_frame(cells: Sequence[SourceCell]) -> bool:
    if len({cell.row for cell in cells if cell.column and _holds_figure(cell)}) > 1:
        return False
    is_one_column = len({cell.column for cell in cells}) == 1
    return (is_one_column and not any(map(_holds_figure, cells))) or any(map(_is_panel, cells))


def _is_panel(cell: SourceCell) -> bool:
    if any(map(_is_full_table, cell.items)):
        return True
    passages = list(passages_in(cell.items))
    is_long = sum(len(passage.text) for passage in passages) > _LONGEST_CELL
    return len(passages) > 1 and (is_long or any(passage.level for passage in passages))


def _frame_row(row: list[SourceCell]) -> Iterator[Item]:
    passages = [item for cell in row for item in cell.items if isinstance(item, Passage)]
    if len(row) > 1 and sum(len(cell.items) for cell in row) == len(passages) == len(row):
        yield joined(passages)
    else:
        yield from without_layout([item for cell in row for item in cell.items])


def _banner(cells: Sequence[SourceCell]) -> Passage | None:
    """One short line set out in cells: "Item 1." and "Business", or a page's footer."""
    if cells[0].row != cells[-1].row:
        return None
    passages = [passage for cell in cells for passage in passages_in(cell.items)]
    amounts = (p for p in passages[1:] if p.tagged or len(p.text) > 3 or not p.text.isdigit())
    if not passages or any(looks_like_figure(passage.text) for passage in amounts):
        return None
    line = joined(passages)
    return line if len(line.text) < _LONGEST_BANNER and not line.tagged else None


def _filled(row: Sequence[SourceCell]) -> list[_Filled]:
    """A cell that holds only a raised mark gives it to the cell before: "(1)" is not -1."""
    filled: list[_Filled] = []
    for cell in row:
        lines = [joined(passages) for item in cell.items if (passages := list(passages_in([item])))]
        is_mark = len(lines) == 1 and lines[0].look.is_raised and _MARKS.fullmatch(lines[0].text)
        if filled and is_mark:
            before = filled[-1][1]
            before[-1] = joined([before[-1], *lines])
        elif lines:
            filled.append((cell, lines))
    return filled


def _stacked(row: list[_Filled]) -> list[list[tuple[SourceCell, Passage]]]:
    """Several rows may be typed into one, a line each. Their figures must never run together."""
    is_pile = [
        len(lines) > 1 and sum(is_amount(line.text) for line in lines) > 1 for _, lines in row
    ]
    depths = {len(lines) for _, lines in row}
    if any(is_pile) and len(depths) == 1:
        return [[(cell, lines[at]) for cell, lines in row] for at in range(depths.pop())]
    pairs = zip(row, is_pile, strict=True)
    return [[(cell, joined(lines, "; " if pile else " ")) for (cell, lines), pile in pairs]]


def _entry(cell: SourceCell, row: int, passage: Passage, is_header: bool) -> Entry:
    return Entry(
        row,
        cell.column,
        passage.text,
        cell.rows,
        cell.columns,
        passage.indent / LINE_HEIGHT,
        xbrl=_sole_tag(passage),
        tagged=passage.tagged,
        is_header=is_header,
        page=passage.page,
    )


def _sole_tag(passage: Passage) -> Tag | None:
    """The fact that a cell is, with its signs or unit, and not one that its words mention."""
    if not passage.tagged:
        return None
    span = passage.tagged[0]
    rest = _MARKS.sub("", f"{passage.text[: span.start]} {passage.text[span.end :]}")
    is_alone = all(other.start < span.end for other in passage.tagged)
    is_figure = not re.search(r"\d", rest) and len(re.findall(r"\w+", rest)) < 3
    return span.xbrl if is_alone and is_figure else None
