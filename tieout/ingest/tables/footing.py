"""Whether a table's totals are the sums of its rows: the evidence that it was read correctly."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import groupby

from tieout.domain.document import Cell, Footing, Table
from tieout.text.numbers import is_placeholder

_TOTAL_WORDS = r"(?:sub-?|grand )?totals?|totaal|totale|(?:zwischen)?summe|summa|(?:ins)?gesamt"
_TOTAL = re.compile(rf"^(?:{_TOTAL_WORDS})\b|\b(?:{_TOTAL_WORDS})$|^net cash\b.*activities", re.I)
_DEDUCTED = re.compile(r"(?:less|deduct|abzüglich)\b", re.I)
_PART_OF_ROW_ABOVE = re.compile(r"\W*(?:of which|thereof|davon|darunter|dont|including)\b", re.I)
_NOT_ADDITIVE = re.compile(
    r"\b(?:average|per|price|rate|life|term|yield|ratio|margin|notes?|anhang)\b", re.I
)
_MOST_OPEN_ROWS = 5000
_MOST_SUBTOTAL_ROWS = 25
_NEAR_MISS = Decimal("0.1")


@dataclass(frozen=True, slots=True)
class _Line:
    path: tuple[str, ...]
    cells: dict[int, Cell]
    values: dict[int, Decimal]
    is_total: bool


@dataclass(frozen=True, slots=True)
class _Sum:
    """A total set against the `count` open rows above it."""

    count: int
    gaps: dict[int, Decimal]
    agreeing: frozenset[int]

    @property
    def rank(self) -> tuple[int, bool]:
        return len(self.agreeing), not any(self.gaps[column] for column in self.agreeing)


def with_footing(table: Table) -> Table:
    footing, doubted = check_totals(table.cells)
    rows = (
        replace(row, cells=tuple(remarked(cell, doubted) for cell in row.cells))
        for row in table.rows
    )
    return replace(table, rows=tuple(rows), footing=footing)


def remarked(cell: Cell, doubted: set[tuple[int, int]]) -> Cell:
    is_doubted = (cell.row, cell.column) in doubted
    if is_doubted == ("unfooted" in cell.marks):
        return cell
    others = tuple(mark for mark in cell.marks if mark != "unfooted")
    return replace(cell, marks=(*others, "unfooted") if is_doubted else others)


def check_totals(cells: Iterable[Cell]) -> tuple[Footing, set[tuple[int, int]]]:
    """The count of totals, and the row and column of each figure in a sum that does not foot.

    Rows stay open until a total takes their place, so that a grand total adds up subtotals.
    """
    lines = list(_lines(cells))
    footed = unfooted = 0
    doubted: set[tuple[int, int]] = set()
    rows: list[_Line] = []
    for index, line in enumerate(lines):
        found = _best_sum(line, rows)
        if line.is_total and not (found and found.agreeing):
            below = _best_sum(line, lines[index + _MOST_SUBTOTAL_ROWS : index : -1])
            if below and len(below.agreeing) == len(line.values):
                footed, found = footed + len(below.agreeing), None
        if found:
            addends, rows = rows[-found.count :], rows[: -found.count]
            if line.is_total:
                wrong = [c for c in found.gaps.keys() - found.agreeing if _adds_up(line.cells[c])]
                footed, unfooted = footed + len(found.agreeing), unfooted + len(wrong)
                doubted |= {
                    (row.cells[c].row, c)
                    for row in (*addends, line)
                    for c in wrong
                    if c in row.cells
                }
        rows.append(line)
    return Footing(footed, unfooted), doubted


def _lines(cells: Iterable[Cell]) -> Iterator[_Line]:
    above: tuple[str, ...] | None = None
    for _, group in groupby(cells, lambda cell: cell.row):
        row = {c.column: c for c in group if c.value is not None or is_placeholder(c.text)}
        values = {column: cell.value for column, cell in row.items() if cell.value is not None}
        if not values:
            continue
        path = row[next(iter(row))].row_path
        if any(map(_PART_OF_ROW_ABOVE.match, path)):
            continue
        # A row without a label has the path of the group that it closes.
        is_unlabelled = above is not None and len(path) < len(above) and above[: len(path)] == path
        yield _Line(path, row, values, is_unlabelled or bool(path and _TOTAL.search(path[-1])))
        above = path


def _best_sum(line: _Line, rows: Sequence[_Line]) -> _Sum | None:
    """The run of open rows that the line sums, or that it plainly claims to."""
    reach = _MOST_OPEN_ROWS if line.is_total else _MOST_SUBTOTAL_ROWS
    sums = list(_sums(line, rows[-reach:]))
    best = max(sums, key=lambda found: found.rank, default=None)
    if best is None:
        return None
    needed = {column for column in line.values if _adds_up(line.cells[column])} or set(line.values)
    is_telling = sum(len(line.values[c].as_tuple().digits) for c in best.agreeing) >= 3
    if needed <= best.agreeing and (line.is_total or is_telling):
        return best
    if not line.is_total:
        return None
    if best.count > 1 and is_telling and best.agreeing & needed:
        return best
    return _claimed(line, rows, sums, needed)


def _sums(line: _Line, rows: Sequence[_Line]) -> Iterator[_Sum]:
    """Each run of rows, added up; with "Less" rows deducted; and as the first less the others."""
    plain = dict.fromkeys(line.values, Decimal(0))
    netted = dict(plain)
    for count, row in enumerate(reversed(rows), start=1):
        sign = -1 if any(map(_DEDUCTED.match, row.path)) else 1
        own = {column: row.values.get(column, 0) for column in plain}
        results = [{column: own[column] - plain[column] for column in plain}] * (1 < count <= 8)
        plain = {column: plain[column] + own[column] for column in plain}
        netted = {column: netted[column] + sign * own[column] for column in plain}
        results = [plain, *[netted] * (netted != plain), *results]
        for result in results if count > 1 or line.is_total else []:
            gaps = {column: abs(result[column] - line.values[column]) for column in plain}
            agreeing = (c for c, gap in gaps.items() if _is_rounding(gap, line.values[c], count))
            yield _Sum(count, gaps, frozenset(agreeing))


def _claimed(
    line: _Line, rows: Sequence[_Line], sums: Sequence[_Sum], needed: set[int]
) -> _Sum | None:
    """A list of key figures has "Total assets" too, so failing needs signs of a real sum."""

    def miss(found: _Sum) -> Decimal:
        return max(found.gaps[c] / max(abs(line.values[c]), Decimal(1)) for c in needed)

    nearest = min((found for found in sums if found.count > 1), key=miss, default=None)
    if nearest is None:
        return None
    is_bare = not line.path or bool(re.fullmatch(_TOTAL_WORDS, line.path[-1], re.I))
    is_plain_run = not any(row.is_total for row in rows[-nearest.count :])
    return nearest if is_bare or (is_plain_run and miss(nearest) < _NEAR_MISS) else None


def _is_rounding(gap: Decimal, total: Decimal, count: int) -> bool:
    """Each printed figure may be off by half of its last digit, but a small total must be exact."""
    if not gap or gap * 50 > abs(total) or count == 1:
        return not gap
    last_digit = Decimal(1).scaleb(int(total.as_tuple().exponent))
    return gap <= last_digit * min(3, (count + 1) // 2)


def _adds_up(total: Cell) -> bool:
    is_rate = total.unit in ("%", "bps", "ppt", "x")
    return not is_rate and not _NOT_ADDITIVE.search(total.column_label)
