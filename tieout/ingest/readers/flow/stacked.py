"""One table that its author set as several: a table for each row, or another for the header."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from tieout.ingest.readers.flow.items import Item, SourceTable, passages_in
from tieout.ingest.tables.matrix.pieces import is_amount


def with_whole_tables(items: Sequence[Item]) -> Iterator[Item]:
    run: list[SourceTable] = []
    for item in items:
        if run and not (isinstance(item, SourceTable) and _continues(run[-1], item)):
            yield from _stacked(run)
            run = []
        if isinstance(item, SourceTable) and item.cells:
            run.append(item)
        else:
            yield item
    yield from _stacked(run)


def _continues(above: SourceTable, below: SourceTable) -> bool:
    if above.width != below.width or not below.cells:
        return False
    are_rows = all(table.cells[0].row == table.cells[-1].row for table in (above, below))
    is_header = above.cells[-1].row < 4 and not _has_amounts(above)
    return are_rows or (is_header and _has_amounts(below))


def _has_amounts(table: SourceTable) -> bool:
    cells = (cell for cell in table.cells if cell.column)
    return any(is_amount(passage.text) for cell in cells for passage in passages_in(cell.items))


def _stacked(run: Sequence[SourceTable]) -> Sequence[SourceTable]:
    if len(run) < 2 or not any(map(_has_amounts, run)):
        return run
    whole = SourceTable(width=run[0].width)
    for table in run:
        top = whole.cells[-1].row + 1 - table.cells[0].row if whole.cells else 0
        whole.cells += (replace(cell, row=top + cell.row) for cell in table.cells)
    return [whole]
