"""A table as lines that may add up: its rows for sums down, and its columns for sums across.

A line has a figure in each lane. A row's lanes are the columns, and a column's are the rows.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, pairwise

from tieout.domain.document import Cell
from tieout.domain.period import Period
from tieout.ingest.ties import labels
from tieout.ingest.ties.labels import Role
from tieout.ingest.ties.rounding import last_digit

RATES = frozenset(("%", "bps", "ppt", "x"))
_DASH = re.compile(r"[^\w*<>]*[-–—−‒―][^\w*<>]*|nil", re.I)
_YEAR = re.compile(r"(?:19|20)\d\d")
_WORDS = re.compile(r"[^\W\d]{3,} [^\W\d]{3,}")
_GROSS_REACH = 6
_UNREAD = re.compile(r"\d|\*")


@dataclass(eq=False, slots=True)
class Line:
    """`values` has nil for a dash. Once a line is known for a sum, its `terms` fill its blanks.

    A lane is `loose` where the figure need not add up, as a rate or an average need not, and
    `unread` where a figure is printed that has no value.
    """

    block: int
    label: str
    groups: tuple[str, ...]
    role: Role
    cells: dict[int, Cell] = field(default_factory=dict)
    values: dict[int, float] = field(default_factory=dict)
    loose: frozenset[int] = frozenset()
    unread: frozenset[int] = frozenset()
    terms: Sequence[tuple["Line", int]] = ()
    position: int = 0

    @property
    def is_deducted(self) -> bool:
        return labels.is_deducted(self.label) or any(map(labels.is_deducted, self.groups[-1:]))

    def step(self, lane: int) -> float:
        """What a unit of the last digit of its figure is worth."""
        cell = self.cells.get(lane)
        if cell is None or not cell.value:
            return 1.0 if cell is None or cell.value is None else last_digit(cell.value)
        return last_digit(cell.value) * abs(self.values[lane] / float(cell.value))


def rows_of(block: int, rows: Sequence[Sequence[Cell]]) -> list[Line]:
    """A line for each row that has figures, but for those that say "of which"."""
    lanes = _lanes(rows)
    headings = {cell.column: cell.column_path for row in rows for cell in row}
    loose = {at for at, path in headings.items() if any(map(labels.may_not_add_up, path))}
    lines: list[Line] = []
    above: tuple[str, ...] = ()
    for row in rows:
        path = row[0].row_path
        if any(map(labels.is_of_which, path)):
            continue
        # A row without a label has the path of the group that it closes.
        if not path or (len(path) < len(above) and above[: len(path)] == path):
            name = _description(row)
            role = labels.role_of(name) if name or not above else Role.TOTAL
            line = Line(block, name, path, role)
        else:
            line = Line(block, path[-1], path[:-1], labels.role_of(path[-1]))
            recent = (each.label for each in lines[-_GROSS_REACH:-1])
            if line.role is Role.ITEM and labels.is_net_of(line.label, recent):
                line.role = Role.RESULT
        for cell in row:
            if (lane := lanes.get(cell.column)) is not None:
                _enter(line, lane, cell, cell.column in loose)
        if (line.values or line.unread) and not _holds_years(line):
            lines.append(line)
            above = path
    return lines


def _description(row: Sequence[Cell]) -> str:
    """The words in a later column that name a row which has no label, as in a list of bonds."""
    before_last = row[: max((at for at, c in enumerate(row) if c.value is not None), default=0)]
    return next((c.text for c in before_last if c.value is None and _WORDS.search(c.text)), "")


def _holds_years(line: Line) -> bool:
    """A heading of columns in the middle of a table."""
    texts = [cell.text for cell in line.cells.values()]
    steps = {abs(b - a) for a, b in pairwise(line.values.values())}
    return len(texts) > 1 and steps <= {0, 1} and all(map(_YEAR.fullmatch, texts))


def columns_of(block: int, rows: Sequence[Sequence[Cell]]) -> list[Line]:
    """A line for each column of amounts."""
    lines: dict[int, Line] = {}
    loose: set[int] = set()
    for row in rows:
        if any(map(labels.may_not_add_up, row[0].row_path[-2:])):
            loose.add(row[0].row)
        for cell in row:
            if cell.column not in lines:
                *groups, heading = cell.column_path or ("",)
                label = cell.column_label
                role = Role.TOTAL if labels.is_total(label) else labels.role_of_column(heading)
                lines[cell.column] = Line(block, label, tuple(groups), role)
            if cell.unit not in RATES:
                _enter(lines[cell.column], cell.row, cell, False)
    shared = frozenset(loose)
    periods = {
        line: cell.period for line in lines.values() for cell in islice(line.cells.values(), 1)
    }
    shortest = min(map(_months, filter(None, periods.values())), default=12)
    for line, period in periods.items():
        line.loose = shared
        if line.role is not Role.TOTAL and period and _months(period) > shortest:
            line.role = Role.RESULT
    columns = [lines[at] for at in sorted(lines)]
    return [own for left, own in pairwise([None, *columns]) if own and _holds_amounts(own, left)]


def _months(period: Period) -> int:
    return period.months or (3 if period.quarter else 12)


def _holds_amounts(column: Line, left: Line | None) -> bool:
    """One with no heading of its own may hold marks of footnotes, which read as negatives."""
    figures = [value for value in column.values.values() if value]
    is_unheaded = column.label in ("", left and left.label)
    are_marks = is_unheaded and all(-20 < value < 0 for value in figures)
    is_of_which = any(map(labels.is_of_which, (*column.groups, column.label.rpartition("/")[2])))
    return bool(figures) and not are_marks and not is_of_which


def by_label(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """The rows that have one label in several groups, such as each segment's revenue.

    Each is named for its group, so that the one in the group "Total" is their total.
    """
    alike: dict[str, list[Line]] = defaultdict(list)
    for line in lines:
        alike["" if line.role is Role.OPENING else line.label.casefold()].append(line)
    for run in alike.values():
        if len({line.groups for line in run}) == len(run) > 2:
            yield [_as_its_group(line) for line in run]


def _as_its_group(line: Line) -> Line:
    name = line.groups[-1] if line.groups else line.label
    role = Role.RESULT if labels.is_total(name) or labels.is_whole(name) else Role.ITEM
    return replace(line, label=name, groups=(), role=role, terms=())


def by_measure(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """The amounts, the rates and the amounts per share: none takes part in the others' sums."""
    steps = [max(map(line.step, _figures(line)), default=None) for line in lines]
    usual = Counter(filter(None, steps)).most_common(1)
    measures = defaultdict(list)
    for line, step in zip(lines, steps, strict=True):
        units = {line.cells[lane].unit for lane in _figures(line)}
        is_fine = step and step < min(0.1, usual[0][0]) and not _is_of_sheet(line)
        measures[2 if units and units <= RATES else 1 if is_fine else 0].append(line)
    return (measures[measure] for measure in range(3))


def _figures(line: Line) -> Iterable[int]:
    return (lane for lane, value in line.values.items() if value)


def _is_of_sheet(line: Line) -> bool:
    """A workbook's figure has as many decimals as it happens to need."""
    return next(iter(line.cells.values())).address is not None


def _enter(line: Line, lane: int, cell: Cell, is_loose: bool) -> None:
    if cell.value is not None:
        # "$1.2 billion" may stand above "$300 million". Any other figure adds up as it is printed.
        has_own_scale = cell.scale > 1 and cell.text.rstrip(")")[-1:].isalpha()
        line.values[lane] = float(cell.value) * (cell.scale if has_own_scale else 1)
        line.cells[lane] = cell
    elif _DASH.fullmatch(cell.text):
        line.values[lane], line.cells[lane] = 0.0, cell
    elif _UNREAD.search(cell.text):
        line.unread |= {lane}
    if is_loose or cell.unit in RATES:
        line.loose |= {lane}


def _lanes(rows: Sequence[Sequence[Cell]]) -> dict[int, int]:
    """The columns of figures, numbered. An inner column shares the lane of its outer one."""
    filled: dict[int, set[int]] = defaultdict(set)
    headings: dict[int, tuple[str, ...]] = {}
    for row in rows:
        for cell in row:
            if cell.value is not None:
                filled[cell.column].add(cell.row)
                headings[cell.column] = cell.column_path
    columns = sorted(filled)
    lanes = dict.fromkeys(columns[:1], 0)
    is_paired = False
    for left, right in pairwise(columns):
        is_alike = headings[left] == headings[right] or not (headings[left] and headings[right])
        is_paired = not is_paired and is_alike and filled[left].isdisjoint(filled[right])
        lanes[right] = lanes[left] + (not is_paired)
    return lanes
