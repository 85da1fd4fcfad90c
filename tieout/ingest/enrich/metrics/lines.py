"""A table's lines: the figures that share a row label and a header, by period."""

import re
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date
from decimal import Decimal
from functools import cached_property, lru_cache

from tieout.domain.answer import NO_SCALE, Citation
from tieout.domain.content import StoredTable
from tieout.domain.document import PATH_SEPARATOR, VALUE_IN_DOUBT, Profile
from tieout.domain.series import amount_of
from tieout.ingest.enrich.metrics.dating import Slot, is_to_come, slot_of
from tieout.ingest.enrich.metrics.wording import FORWARD_LOOKING
from tieout.text.line_labels import header_words, is_only_period, shown
from tieout.text.periods import read_parts

# These columns compare or correct figures, and are no figures of their period.
_COMPARISON = re.compile(
    r"\b(?:changes?|chg|(?:in|de)cr(?:ease)?|growth|var(?:iance)?|vs|versus|better|worse|b/\(w\)"
    r"|y/y|q/q|yoy|(?:previously|originally) (?:reported|stated)|restatements?|veränderung)\b|[Δ∆]",
    re.I,
)
# A header that still says this once its period is taken out has had that period misread.
_PART_OF_A_YEAR = re.compile(
    r"\b(?:quarters?|qtr|months?|weeks?|half|ytd|1st|2nd|3rd|4th|first|second|third|fourth)\b", re.I
)
_QUARTERLY = re.compile(r"\bquarter|three months", re.I)
_OF_A_QUARTER = re.compile(r"\b(?:quarter|Q[1-4]|QTD|(?:three|six|nine) months|half)\b", re.I)
_OF_A_YEAR = re.compile(r"\b(?:full[- ]year|years? ended|annual|twelve|12 months)\b", re.I)
# The years that head these are not those of the figures.
_BY_VINTAGE = re.compile(r"\b(?:origination|vintage|(?:accident|underwriting) year)\b", re.I)
_SHARES_IN_ISSUE = re.compile(r"(?:shares )?(?:authori[sz]ed|issued|outstanding)\b.*\d", re.I)
_INDEX_BASE = 100
_REFERS_UP = re.compile(r"\(?(?:as an? )?(?:%|percent(?:age)?\b)", re.I)
_DASH = re.compile(r"\W*[-–—―−]\W*")
_OTHER_YEARS = re.compile(r"(?:\d{4} (?:and|&) )?(?:prior|earlier|thereafter|beyond)$", re.I)

_Places = dict[tuple[int, tuple[str, ...], str | None], list[Citation]]


@dataclass(eq=False)
class Line:
    """`labels` is the row's path and `heads` the column's, both less their periods."""

    table: StoredTable
    row: int
    labels: tuple[str, ...]
    heads: tuple[str, ...]
    unit: str | None
    is_guidance: bool = False
    figures: dict[Slot, Citation] = field(default_factory=dict)

    @property
    def label(self) -> str:
        return self.labels[-1] if self.labels else ""

    @property
    def groups(self) -> tuple[str, ...]:
        return self.labels[:-1]

    @cached_property
    def amounts(self) -> dict[Slot, Decimal]:
        """Those that must tie. A user's correction never takes a line out of its metric."""
        return {slot: amount_of(cell) for slot, cell in self.figures.items() if not cell.correction}


def lines_of(
    table: StoredTable,
    profile: Profile,
    until: date,
    *,
    is_primary: bool,
    currency: str | None = None,
) -> list[Line]:
    """In reading order. `currency` is that of the figures that have no unit."""
    if _is_by_vintage(table):
        return []
    by_place: _Places = defaultdict(list)
    labels = _row_labels(table)
    is_by_date = all(not path for path in labels.values())
    for cell in table.cells:
        if cell.value is not None and _is_usable(cell, is_primary):
            row = 0 if is_by_date else cell.row
            by_place[row, header_words(cell.column_path), cell.unit or currency].append(cell)
    if is_primary:
        _add_dashes(table, by_place)
    moves_between_dates = _is_roll_forward(table)
    lines = []
    for (row, heads, unit), cells in by_place.items():
        if moves_between_dates:
            cells = [cell for cell in cells if _states_its_year(cell)]
        line = Line(table, row, labels.get(row, ()), heads, unit)
        lines += _dated(line, cells, profile, until)
    return [] if _is_rebased(lines) else lines


def _add_dashes(table: StoredTable, by_place: _Places) -> None:
    """In a statement a dash is nil. In a note it may as well be "does not apply"."""
    by_row = {(row, heads): cells for (row, heads, _), cells in reversed(by_place.items())}
    for cell in table.cells:
        if cell.value is None and _DASH.fullmatch(cell.text) and _is_usable(cell, is_primary=True):
            by_row.get((cell.row, header_words(cell.column_path)), []).append(cell)


def _is_by_vintage(table: StoredTable) -> bool:
    """Years beside "Prior" or "Thereafter" are when something began or falls due."""
    headers = {cell.column_path[-1] for cell in table.cells if cell.column_path}
    return any(_OTHER_YEARS.match(shown(header)) for header in headers)


def _is_rebased(lines: list[Line]) -> bool:
    """A chart of returns starts at 100 in another year in each report."""
    long = [line.amounts for line in lines if len(line.amounts) > 3 and line.unit != "%"]
    return len(long) > 1 and all(amounts[min(amounts)] == _INDEX_BASE for amounts in long)


def _is_usable(cell: Citation, is_primary: bool) -> bool:
    if cell.period is None or _is_comparison(cell.column_path):
        return False
    in_doubt = any(mark in VALUE_IN_DOUBT for mark in cell.marks) and not cell.correction
    return not in_doubt and (is_primary or NO_SCALE not in cell.warnings)


@lru_cache(maxsize=4096)
def _is_comparison(column: tuple[str, ...]) -> bool:
    left = " ".join(header_words(column))
    is_misdated = _PART_OF_A_YEAR.search(left) or _BY_VINTAGE.search(left)
    return bool(_COMPARISON.search(" ".join(column)) or is_misdated)


def _row_labels(table: StoredTable) -> dict[int, tuple[str, ...]]:
    """A row such as "% of sales" is about the row above it."""
    labels: dict[int, tuple[str, ...]] = {}
    above: tuple[str, ...] = ()
    for row, path in {cell.row: cell.row_path for cell in table.cells}.items():
        own = tuple(label for label in path if not is_only_period(label))
        while own[1:] and _SHARES_IN_ISSUE.match(own[-1]):
            own = own[:-1]
        if own and above and _REFERS_UP.match(own[-1]) and own[:-1] != above:
            labels[row] = (*above, own[-1])
        else:
            labels[row] = above = own
    return labels


def _is_roll_forward(table: StoredTable) -> bool:
    """Whether its periods come from dated rows, between which the others are movements."""
    undated = (cell for cell in table.cells if not _years(cell.column_path))
    return any(_years(cell.row_path[-1:]) and read_parts(cell.row_path[-1]).day for cell in undated)


def _states_its_year(cell: Citation) -> bool:
    return bool(_years(cell.column_path) or _years(cell.row_path))


@lru_cache(maxsize=16384)
def _years(path: tuple[str, ...]) -> tuple[int, ...]:
    return read_parts(" ".join(path)).years


def _dated(line: Line, cells: list[Citation], profile: Profile, until: date) -> list[Line]:
    """The line, and its guidance. Nothing, if its periods cannot be believed."""
    guidance = Line(line.table, line.row, line.labels, line.heads, line.unit, is_guidance=True)
    for cell in cells:
        assert cell.period
        if not (slot := slot_of(cell.period, profile.calendar)):
            continue
        target = guidance if FORWARD_LOOKING.search(cell.column_label) else line
        if is_to_come(cell.period, profile.calendar, until):
            around = [line.table.title, line.table.caption, cell.row_label, cell.column_label]
            # Else it is a schedule of payments, or a part of a year that is headed as a year.
            if not FORWARD_LOOKING.search(" ".join(around)):
                return []
            target = guidance
        other = target.figures.setdefault(slot, cell)
        if (other.value, other.scale) != (cell.value, cell.scale):
            return []
    _drop_quarters_read_as_years(line)
    return [found for found in (line, guidance) if found.figures]


def _drop_quarters_read_as_years(line: Line) -> None:
    """A bare year is a quarter in a table of one quarter, or of several headed by their days."""
    around = f"{line.table.title.rpartition(PATH_SEPARATOR)[2]} {line.table.caption}"
    periods = {slot: cell.period for slot, cell in line.figures.items() if cell.period}
    unstated = [slot for slot, period in periods.items() if not period.months]
    is_of_quarters = _QUARTERLY.search(around) and len({slot.quarter for slot in unstated}) > 2
    is_of_one = _OF_A_QUARTER.search(around) and not _OF_A_YEAR.search(around)
    is_bare = all(not period.end and not period.is_interim for period in periods.values())
    if is_of_quarters or (is_of_one and is_bare):
        for slot in unstated:
            if slot.frequency == "year":
                del line.figures[slot]
