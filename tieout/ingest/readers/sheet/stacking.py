"""Tables that stand one under another, told from one table with blank rows between its parts."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from tieout.ingest.readers.sheet.cells import Line
from tieout.ingest.tables.entries import Entry
from tieout.ingest.tables.matrix.pieces import names_period, names_units
from tieout.text.periods import read_parts

_DEEPEST_HEADER = 4
_FOOTNOTE = re.compile(r"(?:\(\w\w?\)|\[\d\d?\]|\d\d?\)|[*†‡¹²³]+) ?\w|(?:sources?|notes?):", re.I)


@dataclass(slots=True)
class Region:
    """A table, and the lines of text above it. A sheet's last notes have no table."""

    above: list[Line]
    table: list[Line] = field(default_factory=list)
    value_columns: set[int] = field(default_factory=set)

    def add(self, lines: Sequence[Line]) -> None:
        self.table += lines
        self.value_columns.update(*(line.value_columns for line in lines))


def stacked(lines: Sequence[Line]) -> list[Region]:
    regions: list[Region] = []
    for between, run in _runs(lines):
        if regions and run and _continues(regions[-1], between, run):
            regions[-1].add([*between, *run])
            continue
        # What has no figures and two columns at most is a list of particulars: "Currency: EUR".
        if regions and not _is_table(regions[-1]):
            last = regions.pop()
            between = [*last.above, *last.table, *between]
        regions.append(Region(between))
        regions[-1].add(run)
    return [_with_own_top(region) for region in regions]


def _runs(lines: Sequence[Line]) -> Iterator[tuple[list[Line], list[Line]]]:
    """Each run of table rows with no blank or lone line in it, after the lone lines before it."""
    between: list[Line] = []
    run: list[Line] = []
    for line in lines:
        if run and (line.is_lone or line.row > run[-1].row + 1):
            yield between, run
            between, run = [], []
        (between if line.is_lone else run).append(line)
    yield between, run
    if run:
        yield [], []


def _is_table(region: Region) -> bool:
    return bool(region.value_columns) or any(len(line.entries) > 2 for line in region.table)


def _continues(region: Region, between: list[Line], run: list[Line]) -> bool:
    columns = {column for line in run for column in line.value_columns}
    if not region.value_columns:
        return _is_header_of(region.table, run, columns)
    is_set_off = run[0].row - region.table[-1].row > len(between) + 1
    if is_set_off and any(_is_note(line.first.text) for line in between):
        return False
    if not run[0].value_columns:
        return not _starts_header(region, run)
    if not columns & region.value_columns:
        # Accounts put totals in a column of their own, but keep their labels in line.
        return not is_set_off or (len(run) == 1 and run[0].first.column < min(region.value_columns))
    # A box of assumptions under a statement has one figure a row, and not the statement's dates.
    is_box = len(columns) == 1 < len(region.table[-1].value_columns) and len(run) > 1
    return not (is_box and is_set_off and between)


def _is_header_of(header: list[Line], run: list[Line], columns: set[int]) -> bool:
    """Whether some lines without figures belong to the run that follows them."""
    last = [line for line in header[-_DEEPEST_HEADER:] if not line.is_lone][-1]
    if last.first.text.endswith(":"):
        return False
    cells = last.entries[last.first.column <= run[0].first.column :]
    if all(_is_dating(entry) for entry in cells) and (run[0].value_columns or len(cells) > 1):
        return True
    if run[0].value_columns:
        return any(entry.column in columns for entry in cells)
    return len(run[0].entries) == len(last.entries) or cells[0].columns > 1


def _starts_header(region: Region, run: list[Line]) -> bool:
    """Whether the first line of a run, which has no figures, is a header and no row of text."""
    line, label_edge = run[0], min(region.value_columns)
    cells = [entry for entry in line.entries if entry.column >= label_edge]
    if not any(entry.column in region.value_columns for entry in cells):
        own = {column for below in run for column in below.value_columns}
        return bool(cells) and any(entry.column in own for entry in line.entries)
    if len(cells) == len(line.entries) or all(map(_is_dating, cells)):
        return True
    texts = {entry.text for entry in cells}
    fills_row = len(texts) > 1 or len(region.value_columns) == 1
    return fills_row and (len(run) > 1 or len(texts) == len(cells))


def _is_dating(entry: Entry) -> bool:
    return names_period(entry.text) or names_units(entry.text)


def _is_note(text: str) -> bool:
    is_sentence = text.endswith(".") and text.count(" ") > 7
    return is_sentence or bool(_FOOTNOTE.match(text))


def _with_own_top(region: Region) -> Region:
    """Moves the line between titles and table to where the header really starts."""
    above, table = list(region.above), region.table
    if not region.value_columns:
        return region
    start = 0
    while len(region.value_columns) > 1 and _is_particular(table[start], table[start + 1 :][:1]):
        start += 1
        while table[start].is_lone:
            start += 1
    above, table = above + table[:start], table[start:]
    label_edge = min(line.first.column for line in table)
    while above and above[-1].is_lone and _heads(above[-1], table[0], label_edge):
        table = [above.pop(), *table]
    return Region(above, table, region.value_columns)


def _is_particular(line: Line, following: list[Line]) -> bool:
    """A key and its value, as exports put them right above the header: "Company, Halden"."""
    if len(line.entries) != 2 or line.value_columns or not following or following[0].value_columns:
        return False
    key, value = line.entries
    if key.text.endswith(":"):
        return True
    if _is_dating(key) or key.rows > 1 or value.columns > 1:
        return False
    is_dated = bool(read_parts(value.text).years) and following[0].first.column == key.column
    return is_dated or (not _is_dating(value) and following[0].first.column <= value.column)


def _heads(line: Line, below: Line, label_edge: int) -> bool:
    """Whether a lone line is the top of a header, or the label of a table's first group."""
    entry = line.first
    distance = below.row - (entry.row + entry.rows - 1)
    if entry.column > label_edge:
        return distance <= 1 or (distance == 2 and names_period(entry.text))
    return distance <= 1 and bool(below.value_columns) and entry.text.endswith(":")
