"""Each cell's place in an HTML table, around the cells that reach down from the rows above."""

import re

from tieout.ingest import limits
from tieout.ingest.readers.flow.items import SourceCell, SourceTable
from tieout.ingest.readers.html.tree import Element, name_of
from tieout.ingest.readers.size import check_size

_SPAN = re.compile(r"\s*(\d{1,6})")


class TableBuilder:
    def __init__(self) -> None:
        self.table = SourceTable()
        self._row, self._column = -1, 0
        self._is_head = False
        self._free_from: dict[int, int] = {}
        self._footer: set[int] = set()
        self._group: Element | None = None
        self._collapsed: set[int] = set()
        self._declared_columns = 0

    def declare_columns(self, element: Element, *, is_collapsed: bool) -> None:
        """A "col", or a "colgroup" that has none."""
        first = self._declared_columns
        self._declared_columns = min(first + (_span(element, "span") or 1), limits.COLUMNS)
        if is_collapsed:
            self._collapsed.update(range(first, self._declared_columns))

    def is_collapsed(self, cell: SourceCell) -> bool:
        columns = range(cell.column, cell.column + cell.columns)
        return bool(self._collapsed) and self._collapsed.issuperset(columns)

    def start_row(self, element: Element) -> None:
        self._row, self._column = self._row + 1, 0
        groups = ("thead", "tbody", "tfoot", "table")
        group = next((up for up in element.iterancestors() if name_of(up) in groups), None)
        if group is not self._group:
            self._group, self._free_from = group, {}
        name = "" if group is None else name_of(group)
        self._is_head = name == "thead"
        if name == "tfoot":
            self._footer.add(self._row)

    def add_cell(self, element: Element) -> SourceCell:
        while self._free_from.get(self._column, 0) > self._row >= 0:
            self._column += 1
        columns = min(_span(element, "colspan") or 1, limits.COLUMNS)
        rows = _span(element, "rowspan") or limits.CELLS
        # "colspan=1000" is a way to say "all the rest", so only a cell's start is checked.
        check_size(columns=self._column + 1)
        is_header = self._is_head or (name_of(element) == "th" and self._row not in self._footer)
        cell = SourceCell(self._row, self._column, rows, columns, is_header)
        if rows > 1:
            covered = range(self._column, self._column + columns)
            self._free_from |= dict.fromkeys(covered, self._row + rows)
        self._column += columns
        self.table.width = max(self.table.width, self._column)
        self.table.cells.append(cell)
        return cell

    def finish(self) -> None:
        """A footer is shown last, though HTML 4 has it written before the body."""
        cells = [cell for cell in self.table.cells if cell.items]
        if self._footer and self._row not in self._footer:
            for cell in cells:
                cell.row += (self._row + 1) * (cell.row in self._footer)
            cells.sort(key=lambda cell: cell.row)
        self.table.cells = cells


def _span(element: Element, name: str) -> int:
    text = element.get(name)
    return int(digits[1]) if text and (digits := _SPAN.match(text)) else 1
