"""A table's real columns, among the many that its source spends on signs and spacing."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from tieout.ingest.tables.matrix.pieces import Piece

Extent = tuple[int, int]
Path = tuple[str, ...]


@dataclass(slots=True)
class Column:
    """`extents` are those of its cells in the source, and `rows` the lines that have one."""

    start: int
    stop: int
    extents: list[Extent] = field(default_factory=list)
    rows: set[int] = field(default_factory=set)

    def overlaps(self, start: int, stop: int) -> bool:
        return start < self.stop and self.start < stop

    def absorb(self, other: "Column") -> None:
        self.start, self.stop = min(self.start, other.start), max(self.stop, other.stop)
        self.extents += other.extents
        self.rows |= other.rows


def find_columns(lines: Iterable[Sequence[Piece]]) -> list[Column]:
    """Narrow cells set the columns. One that spans several is counted once, in the first."""
    rows: dict[Extent, set[int]] = defaultdict(set)
    offsets = set()
    for row, cells in enumerate(lines):
        for piece in cells:
            rows[piece.start, piece.stop].add(row)
            if piece.start < piece.entry.column:
                offsets.add((piece.start, piece.stop))
    columns: list[Column] = []
    for extent in sorted(rows, key=lambda extent: (extent[1] - extent[0], extent)):
        new = Column(*extent, [extent], rows[extent])
        under = [c for c in columns if c.overlaps(*extent) and c.rows.isdisjoint(new.rows)]
        under.sort(key=lambda column: column.start)
        if not under:
            columns.append(new)
        elif len(under) == 1 or (extent in offsets and _never_together(under)):
            # Converters put a figure that has no "$" into the column of the others' "$".
            for other in under[1:]:
                under[0].absorb(other)
                columns.remove(other)
            under[0].absorb(new)
        else:
            under[0].extents.append(extent)
            under[0].rows |= new.rows
    return sorted(columns, key=lambda column: column.start)


def merge_twins(columns: Sequence[Column], paths: Sequence[Path]) -> list[tuple[Column, Path]]:
    """Accounts set items and their totals in two columns under one header."""
    merged: list[tuple[Column, Path]] = []
    for column, path in zip(columns, paths, strict=True):
        if path and merged and merged[-1][1] == path and _never_together([merged[-1][0], column]):
            merged[-1][0].absorb(column)
        else:
            merged.append((column, path))
    return merged


def _never_together(columns: Sequence[Column]) -> bool:
    rows = [column.rows for column in columns]
    return sum(map(len, rows)) == len(set().union(*rows))
