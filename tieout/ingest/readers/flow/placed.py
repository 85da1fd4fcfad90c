"""Tables made of text that is placed by coordinates, as in reports converted from print."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from tieout.ingest import limits
from tieout.ingest.readers.flow.items import Item, Passage, SourceCell, SourceTable
from tieout.text.numbers import looks_like_figure

# The width of a digit, and of a column of the table that is made, as shares of the type's size.
_CHARACTER = 0.5
_SAME_LINE = 0.4
_WIDEST_GAP = 4.0


@dataclass(frozen=True, slots=True)
class _Fragment:
    """`at` is its position among the items."""

    at: int
    passage: Passage
    left: float
    top: float
    size: float

    @property
    def right(self) -> float:
        return self.left + len(self.passage.text) * self.size * _CHARACTER

    @property
    def is_figure(self) -> bool:
        return len(self.passage.text) < 30 and looks_like_figure(self.passage.text)


_Row = list[_Fragment]


def with_placed_tables(items: Sequence[Item]) -> Iterator[Item]:
    """Each table stands where its first piece did. All other text keeps the source's order."""
    sheets: dict[int, _Row] = defaultdict(list)
    for at, item in enumerate(items):
        if isinstance(item, Passage) and (place := item.place) and not item.tabs:
            size = item.look.size * place.zoom
            sheets[place.sheet].append(_Fragment(at, item, place.left, place.top, size))
    tables: dict[int, SourceTable] = {}
    used: set[int] = set()
    for fragments in sheets.values():
        for rows in _tables(_rows(fragments)):
            places = [fragment.at for row in rows for fragment in row]
            tables[min(places)] = _table(rows)
            used.update(places)
    for at, item in enumerate(items):
        if at in tables or at not in used:
            yield tables.get(at, item)


def _rows(fragments: Sequence[_Fragment]) -> list[_Row]:
    rows: list[_Row] = []
    for fragment in sorted(fragments, key=lambda fragment: fragment.top):
        if rows and fragment.top - rows[-1][0].top < _SAME_LINE * fragment.size:
            rows[-1].append(fragment)
        else:
            rows.append([fragment])
    return [sorted(row, key=lambda fragment: fragment.left) for row in rows]


def _tables(rows: Sequence[_Row]) -> Iterator[list[_Row]]:
    runs: list[list[int]] = []
    for at, row in enumerate(rows):
        if len(row) < 2 or not row[-1].is_figure:
            continue
        if (
            runs
            and at - runs[-1][-1] <= 3
            and all(_is_near(rows, i) for i in range(runs[-1][-1], at))
        ):
            runs[-1].append(at)
        else:
            runs.append([at])
    floor = 0
    for run in (run for run in runs if len(run) > 1):
        edge = min(next(f.left for f in rows[at][1:] if f.is_figure) for at in run)
        first = run[0]
        while first > max(floor, run[0] - 4) and _is_near(rows, first - 1):
            if not any(row[-1].left > 0.8 * edge for row in rows[max(floor, first - 2) : first]):
                break
            first -= 1
        first += rows[first][-1].left <= 0.8 * edge
        floor = run[-1] + 1
        yield _without_side_text(rows[first:floor], edge)


def _is_near(rows: Sequence[_Row], at: int) -> bool:
    return rows[at + 1][0].top - rows[at][0].top < _WIDEST_GAP * rows[at][0].size


def _without_side_text(rows: Sequence[_Row], edge: float) -> list[_Row]:
    """Prose may run beside a table. A row's label is the last text before its figures."""
    labels = [
        before[-1]
        for row in rows
        if row[-1].is_figure
        and (before := [f for f in row if f.right < edge and len(f.passage.text) > 6])
    ]
    lefts = sorted(label.left for label in labels)
    margin = lefts[len(lefts) // 2] - 5 * labels[0].size if labels else 0.0
    return [kept for row in rows if (kept := [f for f in row if f.left >= margin])]


def _table(rows: Sequence[_Row]) -> SourceTable:
    left = min(row[0].left for row in rows)
    width = max(fragment.right for row in rows for fragment in row) - left
    step = max(rows[0][0].size * _CHARACTER, width / limits.COLUMNS, 1.0)
    cells = []
    for at, row in enumerate(rows):
        start = -1
        for fragment in row:
            passage, start = fragment.passage, max(start + 1, int((fragment.left - left) / step))
            span = max(1, int((fragment.right - left) / step) - start)
            if fragment is row[0] and not fragment.is_figure and fragment.left - left < width / 5:
                passage, start, span = replace(passage, indent=fragment.left - left), 0, 1
            cells.append(SourceCell(at, start, columns=span, items=[passage]))
    return SourceTable(cells)
