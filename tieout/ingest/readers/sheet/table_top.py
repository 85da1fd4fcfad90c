"""Where the titles above a table end, and the table begins."""

from collections.abc import Sequence

from tieout.ingest.readers.sheet.cells import Line, is_dating
from tieout.ingest.tables.matrix.pieces import names_period, names_units
from tieout.text.periods import read_parts

_MOST_GROUP_LABELS = 3


def table_top(lines: Sequence[Line], first: int, value_columns: set[int]) -> int:
    """`first` is the place of the first line that is more than one piece of text."""
    if (header := _after_particulars(lines, first, min(value_columns))) > first:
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


def _after_particulars(lines: Sequence[Line], first: int, first_value: int) -> int:
    """Past the keys and values that exports put right above the header: "Company, Halden"."""
    wide = next((at for at in range(first, len(lines)) if len(lines[at].entries) > 2), first)
    figures = sum(bool(line.value_columns) for line in lines[first:wide])
    if lines[wide].value_columns or 2 * figures > wide - first:
        return first
    for at in range(first, wide):
        is_key = lines[at].first.column < first_value
        if not (is_key and (lines[at].is_lone or _is_particular(lines[at], lines[wide]))):
            return at
    return wide


def _is_particular(line: Line, header: Line) -> bool:
    key, value = line.first, line.entries[-1]
    if key.text.endswith(":"):
        return True
    if is_dating(key) or key.rows > 1 or value.columns > 1:
        return False
    # A period may head the columns instead, with the table's corner for its key.
    has_own_corner = header.first.column == key.column
    return not names_period(value.text) or (has_own_corner and bool(read_parts(value.text).years))


def _heads(line: Line, below: Line, label_column: int) -> bool:
    """Whether a lone line is the top of a header, or the label of a table's first group."""
    entry = line.first
    distance = below.row - (entry.row + entry.rows - 1)
    if entry.column > label_column:
        # Of lines that are centred over the figures, all but the lowest are titles.
        if names_period(entry.text):
            return distance <= 2
        return distance <= 1 and not below.is_lone and not names_units(entry.text)
    return distance <= 1 and bool(below.value_columns) and entry.text.endswith(":")
