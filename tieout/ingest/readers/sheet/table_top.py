"""Where the titles above a table end, and the table begins."""

from collections.abc import Sequence

from tieout.ingest.readers.sheet.cells import Line, is_dating
from tieout.ingest.tables.matrix.pieces import names_period
from tieout.text.periods import read_parts

_MOST_GROUP_LABELS = 3


def table_top(lines: Sequence[Line], first: int, value_columns: set[int]) -> int:
    """`first` is the place of the first line that is more than one piece of text."""
    if (header := _after_particulars(lines, first)) > first:
        return header
    label_column = min(line.first.column for line in lines[first:])
    top = first
    if lines[top].value_columns:
        # A table of one column has a header of one cell, perhaps above its first group's label.
        above = range(top - 1, max(top - _MOST_GROUP_LABELS - 2, -1), -1)
        top = next((at for at in above if lines[at].first.column in value_columns), top)
    while top and lines[top - 1].is_lone and _heads(lines[top - 1], lines[top], label_column):
        top -= 1
    return top


def _after_particulars(lines: Sequence[Line], first: int) -> int:
    """Past the keys and values that exports put right above the header: "Company, Halden"."""
    wide = next((at for at in range(first, len(lines)) if len(lines[at].entries) > 2), first)
    pairs = [at for at in range(first, wide) if not lines[at].is_lone]
    if lines[wide].value_columns or 2 * sum(bool(lines[at].value_columns) for at in pairs) > len(
        pairs
    ):
        return first
    top = next((at for at in pairs if not _is_particular(lines[at], lines[wide])), wide)
    while (
        top > first
        and lines[top - 1].is_lone
        and lines[top - 1].first.column > lines[first].first.column
    ):
        top -= 1
    return top


def _is_particular(line: Line, header: Line) -> bool:
    key, value = line.first, line.entries[-1]
    if key.text.endswith(":"):
        return True
    if is_dating(key) or key.rows > 1 or value.columns > 1 or key.column > header.first.column:
        return False
    if names_period(value.text):
        return bool(read_parts(value.text).years) and header.first.column == key.column
    return True


def _heads(line: Line, below: Line, label_column: int) -> bool:
    """Whether a lone line is the top of a header, or the label of a table's first group."""
    entry = line.first
    distance = below.row - (entry.row + entry.rows - 1)
    if entry.column > label_column:
        return distance <= 1 or (distance == 2 and names_period(entry.text))
    return distance <= 1 and bool(below.value_columns) and entry.text.endswith(":")
