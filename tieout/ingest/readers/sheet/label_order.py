"""Tables whose labels stand after or above their figures, and not before them."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import takewhile

from tieout.ingest.readers.sheet.cells import Line, is_dating
from tieout.ingest.tables.entries import Entry


def with_labels_first(lines: Sequence[Line]) -> list[Entry]:
    """The table's entries, with the columns of its labels moved to the left if they are not."""
    if _is_strip(lines):
        return _upright(*lines)
    entries = [entry for line in lines for entry in line.entries]
    data = [line for line in lines if line.value_columns]
    filled = Counter(entry.column for line in data for entry in line.entries)
    values = Counter(column for line in data for column in line.value_columns)
    columns = sorted(filled)
    is_text = {column: 2 * values[column] < filled[column] for column in columns}
    figures = list(takewhile(lambda column: not is_text[column], columns))
    labels = list(takewhile(is_text.__getitem__, columns[len(figures) :]))
    if not figures or not labels or any(entry.columns > 1 for entry in entries):
        return entries
    # Figures before the labels and after them too are account numbers, unless a period heads them.
    header = [entry for entry in lines[0].entries if entry.column == figures[0]]
    if labels[-1] != columns[-1] and not any(map(is_dating, header)):
        return entries
    if 2 * filled[labels[0]] <= len(data) or lines[0].value_columns:
        return entries
    shift = labels[-1] + 1
    return [e if e.column in labels else replace(e, column=e.column + shift) for e in entries]


def _is_strip(lines: Sequence[Line]) -> bool:
    """A row of names over one row of figures, as a dashboard shows them."""
    if len(lines) != 2 or lines[0].value_columns or any(map(is_dating, lines[0].entries)):
        return False
    names, figures = ({entry.column for entry in line.entries} for line in lines)
    return names == figures == lines[1].value_columns


def _upright(names: Line, figures: Line) -> list[Entry]:
    return [
        replace(entry, row=row, column=column, rows=1, columns=1)
        for row, pair in enumerate(zip(names.entries, figures.entries, strict=True))
        for column, entry in enumerate(pair)
    ]
