"""Whether a table's totals are the sums of its rows: the evidence that it was read correctly."""

import re
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from decimal import Decimal
from itertools import groupby, islice

from tieout.domain.document import Cell, Footing, Table
from tieout.domain.tie import Address, Term, Tie

_TOTAL_WORDS = r"(?:sub-?|grand )?totals?|totaal|totale|(?:zwischen)?summe|summa|(?:ins)?gesamt"
_TOTAL = re.compile(rf"^(?:{_TOTAL_WORDS})\b|\b(?:{_TOTAL_WORDS})$|^net cash\b.*activities", re.I)
# These total a cash flow statement, but stand among key figures too, so they never fail.
_CASH_FLOW = re.compile(
    r"(?:net )?cash (?:flows? )?(?:generated|provided|used|from)\b.*\b(?:operat|invest|financ)",
    re.I,
)
_DEDUCTED = re.compile(r"(?:less|deduct|abzüglich)\b", re.I)
_EXPENSE = re.compile(r"\b(?:expenses?|costs?|tax(?:es)?|depreciation|allowances?)\b", re.I)
_PART_OF_ROW_ABOVE = re.compile(r"\W*(?:of which|thereof|davon|darunter|dont|including)\b", re.I)
_NOT_ADDITIVE = re.compile(
    r"\b(?:average|per|price|rate|life|term|yield|ratio|margin|notes?|anhang)\b", re.I
)
_RATES = ("%", "bps", "ppt", "x")
_MOST_ROWS_TRIED = 200_000
_MOST_RUNS = 8
_LONGEST_STATEMENT = 300
_MOST_SUBTOTAL_ROWS = 25
_NEAR_MISS = Decimal("0.1")


@dataclass(frozen=True, slots=True)
class _Line:
    """`first_row` is where it starts: for a sum, at its first addend."""

    first_row: int
    path: tuple[str, ...]
    cells: dict[int, Cell]
    values: dict[int, Decimal]
    is_total: bool
    must_foot: bool

    @property
    def is_rate(self) -> bool:
        return all(self.cells[column].unit in _RATES for column in self.values)

    @property
    def additive_columns(self) -> set[int]:
        cells = (self.cells[column] for column in self.values)
        amounts = (cell for cell in cells if cell.unit not in _RATES)
        return {cell.column for cell in amounts if not _NOT_ADDITIVE.search(cell.column_label)}


@dataclass(frozen=True, slots=True)
class _Sum:
    """A total set against the last `count` of some rows. `gaps` are how far it is off."""

    rows: Sequence[_Line]
    count: int
    gaps: dict[int, Decimal]
    agreeing: frozenset[int]

    @property
    def addends(self) -> Sequence[_Line]:
        return self.rows[-self.count :]

    @property
    def is_exact(self) -> bool:
        return not any(self.gaps[column] for column in self.agreeing)

    @property
    def rank(self) -> tuple[int, bool]:
        return len(self.agreeing), self.is_exact


def sums_of(block: int, table: Table) -> Iterator[Tie]:
    for total, found in _totals(list(_lines(table.shown.cells))):
        for column in sorted(found.agreeing):
            cells = [row.cells[column] for row in found.addends if column in row.values]
            gap = total.values[column] - sum(cell.value or 0 for cell in cells)
            if cells and abs(gap) == found.gaps[column]:
                result = total.cells[column]
                terms = tuple(Term(Address(block, cell.row, column)) for cell in cells)
                yield Tie(
                    "sum", Address(block, result.row, column), terms, gap * result.scale, True
                )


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

    A total may take hidden rows in, as SUM does, or leave them out, as SUBTOTAL can.
    """
    whole = list(cells)
    shown = [cell for cell in whole if "hidden" not in cell.marks]
    found = _checked(whole)
    if found[0].unfooted and 0 < len(shown) < len(whole):
        return min(found, _checked(shown), key=lambda each: each[0].unfooted)
    return found


def _checked(cells: Iterable[Cell]) -> tuple[Footing, set[tuple[int, int]]]:
    footed = unfooted = 0
    doubted: set[tuple[int, int]] = set()
    for total, found in _totals(list(_lines(cells))):
        wrong = [c for c in total.values.keys() - found.agreeing if _must_add_up(total, found, c)]
        footed, unfooted = footed + len(found.agreeing), unfooted + len(wrong)
        summed = (cell for row in (*found.addends, total) for cell in row.cells.values())
        doubted |= {(cell.row, cell.column) for cell in summed if cell.column in wrong}
    return Footing(footed, unfooted), doubted


def _totals(lines: Sequence[_Line]) -> Iterator[tuple[_Line, _Sum]]:
    """Rows stay open until their sum takes their place, so that a grand total adds up subtotals.

    A row such as "Gross profit" is known for a subtotal only by its figures, which may be chance.
    So each total is also tried on `printed`, where only labelled totals have closed rows.
    """
    if not (totals := sum(line.is_total for line in lines)):
        return
    reach = max(_MOST_SUBTOTAL_ROWS, _MOST_ROWS_TRIED // totals)
    rows: list[_Line] = []
    printed: list[_Line] = []
    for index, line in enumerate(lines):
        if line.is_total:
            found = _agreeing(line, rows[-reach:]) or _agreeing(line, printed[-reach:])
            following = lines[index + _MOST_SUBTOTAL_ROWS : index : -1]
            if not found and (below := _agreeing(line, following)):
                yield line, below
            elif found := found or _best_failing(line, rows[-reach:], printed[-reach:]):
                yield line, found
            _close(rows, line, found)
            _close(printed, line, found)
        elif not line.is_rate or not rows or rows[-1].is_rate:
            is_ledger = len(lines) > _LONGEST_STATEMENT
            _close(rows, line, None if is_ledger else _agreeing(line, rows[-_MOST_SUBTOTAL_ROWS:]))
            printed.append(line)


def _close(rows: list[_Line], line: _Line, summing: _Sum | None) -> None:
    first_row = summing.addends[0].first_row if summing else line.first_row
    while rows and rows[-1].first_row >= first_row:
        rows.pop()
    rows.append(replace(line, first_row=first_row))


def _lines(cells: Iterable[Cell]) -> Iterator[_Line]:
    above: tuple[str, ...] = ()
    for number, group in groupby(cells, lambda cell: cell.row):
        row = {cell.column: cell for cell in group}
        values = {column: cell.value for column, cell in row.items() if cell.value is not None}
        path = next(iter(row.values())).row_path
        if not values or any(map(_PART_OF_ROW_ABOVE.match, path)):
            continue
        # A row without a label has the path of the group that it closes.
        is_unlabelled = len(path) < len(above) and above[: len(path)] == path
        must_foot = is_unlabelled or bool(path and _TOTAL.search(path[-1]))
        is_total = must_foot or bool(path and _CASH_FLOW.match(path[-1]))
        yield _Line(number, path, row, values, is_total, must_foot)
        above = path


def _agreeing(line: _Line, rows: Sequence[_Line]) -> _Sum | None:
    """The run of rows of which the line is the sum in every column that can be added up."""
    needed = line.additive_columns or set(line.values)
    if not line.is_total and not _is_telling(line, needed):
        return None
    largest = max(needed, key=lambda column: abs(line.values[column]))
    best = None
    counts = (found.count for found in _sums(line, rows, [largest]) if found.agreeing)
    for count in _few(counts):
        whole = [s for s in _sums(line, rows[-count:], line.values) if needed <= s.agreeing]
        best = max(whole, key=lambda found: found.rank, default=None)
        if best and best.is_exact:
            break
    return best


def _few(counts: Iterator[int]) -> Iterator[int]:
    """The shortest runs and the longest: over rows of zeros, every run agrees."""
    yield from islice(counts, _MOST_RUNS)
    yield from deque(counts, maxlen=_MOST_RUNS)


def _best_failing(total: _Line, rows: Sequence[_Line], printed: Sequence[_Line]) -> _Sum | None:
    """A subtotal that was chance must not cost the columns that do foot."""
    found, plain = _failing(total, rows), _failing(total, printed)
    return plain if found and plain and len(plain.agreeing) > len(found.agreeing) else found


def _failing(total: _Line, rows: Sequence[_Line]) -> _Sum | None:
    """A list of key figures has "Total assets" too, so to fail a row must look like a real sum."""
    needed = total.additive_columns if total.must_foot else set()
    sums = [found for found in _sums(total, rows, total.values) if found.count > 1]
    # One label on row after row is a figure for each of several segments or measures.
    if not sums or not needed or rows[-1].path[-1:] == total.path[-1:]:
        return None
    best = max(sums, key=lambda found: found.rank)
    if best.agreeing & needed and _is_telling(total, best.agreeing):
        return best

    def miss(found: _Sum) -> Decimal:
        return max(found.gaps[c] / max(abs(total.values[c]), Decimal(1)) for c in needed)

    nearest = min(sums, key=miss)
    is_bare = not total.path or bool(re.fullmatch(_TOTAL_WORDS, total.path[-1], re.I))
    is_plain_run = not any(row.is_total for row in nearest.addends)
    return nearest if is_bare or (is_plain_run and miss(nearest) < _NEAR_MISS) else None


def _sums(line: _Line, rows: Sequence[_Line], columns: Collection[int]) -> Iterator[_Sum]:
    """Each run of last rows: added; with deductions taken off; as the first less the others."""
    plain = netted = dict.fromkeys(columns, Decimal(0))
    for count, row in enumerate(reversed(rows), start=1):
        own = {column: row.values.get(column, 0) for column in columns}
        first_less_others = {column: own[column] - plain[column] for column in columns}
        plain = {column: plain[column] + own[column] for column in columns}
        is_last_expense = count == 1 and bool(row.path and _EXPENSE.search(row.path[-1]))
        sign = -1 if is_last_expense or any(map(_DEDUCTED.match, row.path)) else 1
        netted = {column: netted[column] + sign * own[column] for column in columns}
        results = [plain] if count > 1 or line.is_total else []
        results += [netted] * (netted != plain) + [first_less_others] * (1 < count <= 8)
        for result in results:
            gaps = {column: abs(result[column] - line.values[column]) for column in columns}
            agreeing = (c for c, gap in gaps.items() if _is_rounding(gap, line.values[c], count))
            yield _Sum(rows, count, gaps, frozenset(agreeing))


def _is_telling(line: _Line, columns: Iterable[int]) -> bool:
    """Whether the figures have too many digits to agree by chance."""
    return sum(len(line.values[column].as_tuple().digits) for column in columns) >= 3


def _is_rounding(gap: Decimal, total: Decimal, count: int) -> bool:
    """Each printed figure may be off by half of its last digit, but a small total must be exact."""
    if not gap or gap * 50 > abs(total) or count == 1:
        return not gap
    return gap <= _last_digit(total) * min(3, (count + 1) // 2)


def _last_digit(value: Decimal) -> Decimal:
    return Decimal(1).scaleb(int(value.as_tuple().exponent))


def _must_add_up(total: _Line, found: _Sum, column: int) -> bool:
    """A column of running balances closes on its last figure, and one may have a total alone."""
    figures = [row.values[column] for row in found.addends if column in row.values]
    is_balance = not figures or figures[-1] == total.values[column]
    may_be_rounding = found.gaps[column] <= _last_digit(total.values[column])
    return column in total.additive_columns and not is_balance and not may_be_rounding
