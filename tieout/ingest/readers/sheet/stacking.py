"""Tables that stand one under another, told from one table with blank rows between its parts."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from tieout.ingest.readers.sheet.cells import Line, is_dating
from tieout.ingest.readers.sheet.table_top import table_top
from tieout.ingest.tables.matrix.pieces import names_units

_MOST_PARTICULARS = 12
_GRADE = re.compile(
    r"(?:A{1,3}|B{2,3}|C{2,3})[+-]?|[BC][+-]|[ABC]a{0,2}[123]|Aaa"
    r"|(?i:yes|no|y|n|true|false|ok|pass|fail|stable|positive|negative)"
)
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
        if regions and run and _are_particulars(regions[-1].table):
            regions[-1].above += [*regions[-1].table, *between]
            regions[-1].table, regions[-1].value_columns = [], set()
        else:
            regions.append(Region(between))
        regions[-1].add(run)
    for region in regions:
        if region.value_columns:
            own = [*region.above, *region.table]
            top = table_top(own, len(region.above), region.value_columns)
            region.above, region.table = own[:top], own[top:]
    return regions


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


def _are_particulars(lines: list[Line]) -> bool:
    """Keys and values that only introduce the next table: "Currency: EUR", "Units: thousands"."""
    if len(lines) > _MOST_PARTICULARS or any(len(line.entries) > 2 for line in lines):
        return False
    figures = sum(bool(line.value_columns) for line in lines)
    states_units = any(names_units(line.entries[-1].text) for line in lines[1:])
    return not figures or (states_units and 2 * figures < len(lines))


def _continues(region: Region, between: list[Line], run: list[Line]) -> bool:
    columns = {column for line in run for column in line.value_columns}
    if not region.value_columns:
        return _is_header_of(region.table, run, columns)
    is_set_off = run[0].row - region.table[-1].row > len(between) + 1
    if is_set_off and any(_is_note(line.first.text) for line in between):
        return False
    if not run[0].value_columns:
        return not _starts_header(region, run, is_titled=bool(between))
    if not columns & region.value_columns:
        # Accounts put totals in a column of their own, but keep their labels in line.
        is_in_line = run[0].first.column < min(region.value_columns)
        is_beside = all({c - 1, c + 1} & region.value_columns for c in columns)
        return not is_set_off or (is_in_line and (is_beside or len(run) == 1))
    # A box of assumptions under a statement has one figure a row, and not the statement's dates.
    is_box = len(columns) == 1 < len(region.table[-1].value_columns) and len(run) > 1
    return not (is_box and is_set_off and between)


def _is_header_of(header: list[Line], run: list[Line], columns: set[int]) -> bool:
    """Whether some lines without figures belong to the run that follows them."""
    last = header[-1]
    if last.first.text.endswith(":"):
        return False
    cells = last.entries[last.first.column <= run[0].first.column :]
    if all(is_dating(entry) for entry in cells) and (run[0].value_columns or len(cells) > 1):
        return True
    if run[0].value_columns:
        return any(entry.column in columns for entry in cells)
    return len(run[0].entries) == len(last.entries) or cells[0].columns > 1


def _starts_header(region: Region, run: list[Line], *, is_titled: bool) -> bool:
    """Whether the first line of a run, which has no figures, is a header and no row of text."""
    line, label_edge = run[0], min(region.value_columns)
    cells = [entry for entry in line.entries if entry.column >= label_edge]
    own = {column for below in run for column in below.value_columns}
    if not any(entry.column in region.value_columns for entry in cells):
        return bool(cells) and any(entry.column in own for entry in line.entries)
    if len(cells) == len(line.entries):
        return True
    texts = {entry.text for entry in cells}
    if all(text.isdecimal() for text in texts):
        # 2010 and 1962 may as well be a row's figures.
        years = sorted(map(int, texts))
        is_close = years[-1] - years[0] <= 4 * len(years)
        return is_close and (len(cells) > 1 or (is_titled and len(run) > 1))
    if all(map(is_dating, cells)):
        return True
    if all(map(_GRADE.fullmatch, texts)):
        return False
    fills_row = len(texts) > 1 or len(own or region.value_columns) == 1
    return fills_row and (len(run) > 1 or len(texts) == len(cells))


def _is_note(text: str) -> bool:
    is_sentence = text.endswith(".") and text.count(" ") > 7
    return is_sentence or bool(_FOOTNOTE.match(text))
