"""Tables that stand side by side, told from one table with blank columns between its figures."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import pairwise

from tieout.ingest.readers.sheet.cells import Line
from tieout.ingest.tables.entries import Entry
from tieout.ingest.tables.matrix.pieces import names_period, names_units


def side_by_side(lines: Sequence[Line]) -> list[list[Line]]:
    """The lines of each table from the left; one part if nothing stands beside anything."""
    columns = _Columns(lines)
    edges = [0]
    for before, after in pairwise(columns.of_values):
        if edge := columns.edge_between(edges[-1], before, after):
            edges.append(edge)
    if len(edges) == 1:
        return [list(lines)]
    parts: list[list[Line]] = [[] for _ in edges]
    for line in lines:
        places = [entry.column for entry in line.entries]
        cuts = [*(bisect_left(places, edge) for edge in edges), len(places)]
        for part, (start, stop) in zip(parts, pairwise(cuts), strict=True):
            if start < stop:
                part.append(Line(line.entries[start:stop]))
    return parts


class _Columns:
    def __init__(self, lines: Sequence[Line]) -> None:
        self._headers = [line for line in lines if not line.value_columns and not line.is_lone]
        self._entries: dict[int, dict[int, Entry]] = {}
        self._value_rows: dict[int, list[int]] = {}
        for line in (line for line in lines if line.value_columns):
            for column in line.value_columns:
                self._value_rows.setdefault(column, []).append(line.row)
            for entry in line.entries:
                self._entries.setdefault(entry.column, {})[line.row] = entry
        self._used = sorted(self._entries)
        self.of_values = sorted(
            column
            for column, rows in self._value_rows.items()
            if 3 * len(rows) > len(self._entries[column])
        )

    def edge_between(self, start: int, before: int, after: int) -> int | None:
        """Where a table starts between two columns of figures, if one does."""
        between = self._between(before + 1, after)
        left = self._between(start, before + 1)
        if not between or left[0] in self.of_values:
            return None
        gaps = {right: right - last - 1 for last, right in pairwise([before, *between])}
        edge = max(gaps, key=gaps.__getitem__)
        if not self._labels_figures(self._between(edge, after), after):
            return None
        if self._repeats_headers(left, after):
            return edge
        spacing = max((right - last - 1 for last, right in pairwise(left)), default=0)
        rows = {row for column in left for row in self._entries[column]}
        has_own_rows = not rows.issuperset(self._value_rows[after])
        return edge if gaps[edge] > spacing or (gaps[edge] and has_own_rows) else None

    def _between(self, start: int, stop: int) -> list[int]:
        return self._used[bisect_left(self._used, start) : bisect_left(self._used, stop)]

    def _labels_figures(self, columns: list[int], figures: int) -> bool:
        """Whether these columns name the figures in another. Only a total may go without."""
        labels = {
            row: entry.text
            for column in columns
            for row, entry in self._entries[column].items()
            if _could_label(entry.text)
        }
        named = [row in labels for row in self._value_rows[figures]]
        are_distinct = 2 * len(set(labels.values())) > len(labels)
        is_text = not any(column in self._value_rows for column in columns)
        return is_text and are_distinct and named[0] and all(map(any, pairwise(named)))

    def _repeats_headers(self, left: list[int], after: int) -> bool:
        first = next(column for column in left if column in self.of_values)
        for line in self._headers:
            texts = {entry.column: entry.text for entry in line.entries}
            if first in texts and texts[first] == texts.get(after):
                return True
        return False


def _could_label(text: str) -> bool:
    return names_period(text) or (sum(map(str.isalpha, text)) > 1 and not names_units(text))
