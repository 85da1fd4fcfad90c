"""The ties that a table's own structure shows: sums down, sums across and roll-forwards."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from itertools import combinations

from tieout.domain.document import Cell, Table, unprinted_mark
from tieout.domain.tie import Address, Term, Tie, TieKind
from tieout.ingest.ties import labels
from tieout.ingest.ties.doubts import members
from tieout.ingest.ties.evidence import Outcome, Terms, outcome, weight
from tieout.ingest.ties.failures import wrong_lanes
from tieout.ingest.ties.labels import Role
from tieout.ingest.ties.lines import Line, by_label, by_measure, columns_of, rows_of
from tieout.ingest.ties.rounding import is_slip
from tieout.ingest.ties.search import LONGEST_STATEMENT, Search, Sum

Rows = Sequence[Sequence[Cell]]

_CARRIED_LINES = 30
_PAGES_APART = 2  # A printed web page may break twice.
_CHANGE_REACH = 6
_CHANGE_EVIDENCE = 2.5
_FEWEST_LEANING = 8


def sums_of(tables: Sequence[tuple[int, Table]]) -> list[Tie]:
    """The sums of a document's tables, each of which is given with its block's position."""
    reader = _Reader(is_truncated=False)
    ties = reader.ties(tables)
    # Japanese reports cut figures off, so that their totals are above their addends.
    if reader.above >= _FEWEST_LEANING and reader.above > 6 * reader.below:
        return _Reader(is_truncated=True).ties(tables)
    return ties


@dataclass
class _Reader:
    """`above` and `below` count the totals of positive figures that rounding put on each side."""

    is_truncated: bool
    above: int = 0
    below: int = 0
    _open: list[Line] = field(default_factory=list)
    _last: tuple[int, tuple[object, ...]] = (0, ())

    def ties(self, tables: Sequence[tuple[int, Table]]) -> list[Tie]:
        return [tie for block, table in tables for tie in self._of_table(block, table)]

    def _of_table(self, block: int, table: Table) -> list[Tie]:
        """A total may take hidden rows in, as SUM does, or leave them out, as SUBTOTAL can."""
        whole = [row.cells for row in table.rows if row.cells]
        if not any(cell.marks and unprinted_mark(cell.marks) for row in whole for cell in row):
            return self._of_rows(block, table, whole)
        printed = ([cell for cell in row if not unprinted_mark(cell.marks)] for row in whole)
        shown = self._of_rows(block, table, list(filter(None, printed)))
        with_hidden = _Reader(self.is_truncated)._of_rows(block, table, whole)
        return max(shown, with_hidden, key=lambda ties: sum(1 if t.agrees else -2 for t in ties))

    def _of_rows(self, block: int, table: Table, rows: Rows) -> list[Tie]:
        if not rows:
            return []
        return _without_misfits([*self._down(block, table, rows), *self._across(block, rows)])

    def _down(self, block: int, table: Table, rows: Rows) -> Iterator[Tie]:
        names = (name for row in rows for name in row[0].row_path[-1:] or ("Total",))
        if len(rows) > LONGEST_STATEMENT and not any(map(labels.is_total, set(names))):
            self._open = []
            return
        amounts, *others = by_measure(rows_of(block, rows))
        lanes = _periods_of(amounts)
        last_page, last_lanes = self._last
        goes_on = table.page - last_page <= _PAGES_APART and _are_alike(lanes, last_lanes)
        search = Search(self.is_truncated, bool(table.statement), self._open if goes_on else [])
        sums = list(search.sums(amounts))
        for lines in by_label(amounts) if len(amounts) <= LONGEST_STATEMENT else ():
            for each in Search(self.is_truncated).sums(lines):
                if _is_new(each, sums):
                    is_plain = each.result.role is Role.RESULT and all(s > 0 for _, s in each.terms)
                    sums.append(each._replace(may_fail=is_plain))
        yield from self._ties(sums, amounts, False)
        self._open = [line for line in search.open[-_CARRIED_LINES:] if line.block == block]
        self._last = rows[-1][0].page, lanes
        for lines in others:
            yield from self._ties(list(Search(self.is_truncated).sums(lines)), lines, False)

    def _across(self, block: int, rows: Rows) -> Iterator[Tie]:
        if max(map(len, rows)) < 3:
            return
        if len(rows) > LONGEST_STATEMENT:
            # Two hundred thousand rows are added up only where the first and last of them add up.
            sample = [*rows[: LONGEST_STATEMENT // 4], *rows[-LONGEST_STATEMENT // 4 :]]
            if not self._cross_sums(columns_of(block, sample)):
                return
        columns = columns_of(block, rows)
        yield from self._ties(self._cross_sums(columns), columns, True)

    def _cross_sums(self, columns: Sequence[Line]) -> list[Sum]:
        found: dict[Line, Sum] = {}
        for lines in _column_runs(columns):
            for each in Search(self.is_truncated).sums(lines):
                if len(each.terms) > 1 and each.result not in found:
                    found[each.result] = each
        for at, column in enumerate(columns):
            if column not in found and labels.is_change(column.label):
                before = columns[max(0, at - _CHANGE_REACH) : at]
                if change := _change(column, before, self.is_truncated):
                    found[column] = change
        return list(found.values())

    def _ties(self, sums: Sequence[Sum], lines: Sequence[Line], is_across: bool) -> Iterator[Tie]:
        judged = [list(self._outcomes(each)) for each in sums]
        additive = {
            lane for lanes in judged for lane, _, found in lanes if found.agrees and found.count > 1
        }
        for each, lanes in zip(sums, judged, strict=True):
            outcomes = {lane: found for lane, _, found in lanes}
            known = None if is_across else additive
            wrong = set(wrong_lanes(each, outcomes, lines, known, self.is_truncated))
            kind = _kind(each, is_across)
            for lane, terms, found in lanes:
                if found.agrees or lane in wrong:
                    yield _tie(kind, each.result, terms, lane, found)
                if 0 < abs(found.gap) <= len(found.addends) and min(found.addends) >= 0:
                    self.above += found.gap > 0
                    self.below += found.gap < 0

    def _outcomes(self, each: Sum) -> Iterator[tuple[int, Terms, Outcome]]:
        # A change may be signed as better or worse, so that it is reversed for costs.
        may_reverse = len(each.terms) == 2 and labels.is_change(each.result.label)
        for lane in each.result.cells:
            terms, found = each.terms, outcome(each.result, each.terms, lane, self.is_truncated)
            if found and not found.agrees and may_reverse:
                negated = [(line, -sign) for line, sign in terms]
                other = outcome(each.result, negated, lane, self.is_truncated)
                terms, found = (negated, other) if other and other.agrees else (terms, found)
            if found and (found.digits > 1 or not found.gap or lane not in each.result.loose):
                yield lane, terms, found


def _without_misfits(ties: list[Tie]) -> list[Tie]:
    """Where other sums bear out every figure of one that is far off, it was no sum in that lane."""
    if all(tie.agrees for tie in ties):
        return ties
    borne_out = {cell for tie in ties if tie.agrees for cell in members(tie)}
    return [
        tie
        for tie in ties
        if tie.agrees
        or is_slip(float(tie.difference.scaleb(6)))
        or not borne_out.issuperset(members(tie))
    ]


def _is_new(each: Sum, known: Sequence[Sum]) -> bool:
    """Whether it adds up several lines, none of which is in a known sum to the same result."""
    same = (other for other in known if other.result.cells is each.result.cells)
    taken = {id(line.cells) for other in same for line, _ in other.terms}
    return len(each.terms) > 1 and not any(id(line.cells) in taken for line, _ in each.terms)


def _periods_of(lines: Sequence[Line]) -> tuple[object, ...]:
    """What each lane is of: its year and quarter, or else its heading."""
    cells = {lane: cell for line in lines[:_CARRIED_LINES] for lane, cell in line.cells.items()}
    return tuple(
        (cell.period.fiscal_year, cell.period.quarter) if cell.period else cell.column_path
        for _, cell in sorted(cells.items())
    )


def _are_alike(lanes: Sequence[object], before: Sequence[object]) -> bool:
    return len(lanes) == len(before) and (lanes == before or not any(lanes))


def _column_runs(columns: Sequence[Line]) -> Iterator[list[Line]]:
    """All columns, and then those under one heading, as each segment's column for one year."""
    yield list(columns)
    alike: dict[object, list[Line]] = defaultdict(list)
    for column in columns:
        path = next(iter(column.cells.values())).column_path
        if len(path) > 1:
            alike[path[-1]].append(column)
    for run in alike.values():
        if 2 < len(run) < len(columns) and not any(column.terms for column in run):
            yield run


def _change(column: Line, before: Sequence[Line], is_truncated: bool) -> Sum | None:
    """The two columns of which this one is the difference."""
    pairs = ([(a, s), (b, -s)] for a, b in combinations(before, 2) for s in (1, -1))
    sums = (Sum(column, terms, weight(column, terms, is_truncated).digits) for terms in pairs)
    best = max(sums, key=lambda each: each.score, default=None)
    return best if best and best.score > _CHANGE_EVIDENCE else None


def _kind(each: Sum, is_across: bool) -> TieKind:
    roles = [line.role for line, _ in each.terms]
    opens = Role.OPENING in roles or (roles[0] is Role.BALANCE and roles.count(Role.BALANCE) == 1)
    if opens and len(roles) > 1 and each.result.role is not Role.ITEM:
        return "roll-forward"
    if len(roles) == 1 and each.result.role is not Role.TOTAL:
        return "repeat"
    return "cross sum" if is_across else "sum"


def _tie(kind: TieKind, result: Line, terms: Terms, lane: int, found: Outcome) -> Tie:
    printed = list(_printed(terms, lane))
    cell = result.cells[lane]
    difference = Decimal(0)
    if found.gap:
        scale = cell.scale if cell.value is not None else printed[0][0].cells[lane].scale
        added = sum(sign * _exact(line, lane, scale) for line, sign in printed)
        difference = _exact(result, lane, scale) - added
    return Tie(
        kind,
        _address(result, lane),
        tuple(Term(_address(line, lane), sign) for line, sign in printed),
        difference,
        found.agrees,
    )


def _exact(line: Line, lane: int, scale: int) -> Decimal:
    """In whole units. A figure that was added as it is printed has the scale of its sum."""
    cell = line.cells[lane]
    value = cell.value or Decimal(0)
    return value * (scale if float(value) == line.values[lane] else cell.scale)


def _printed(terms: Terms, lane: int) -> Iterable[tuple[Line, int]]:
    """The terms that have a figure in the lane, with a blank subtotal's own in its place."""
    pending = list(reversed(terms))
    while pending:
        line, sign = pending.pop()
        if lane not in line.cells:
            pending += [(term, sign * own) for term, own in reversed(line.terms)]
        elif line.cells[lane].value is not None:
            yield line, sign


def _address(line: Line, lane: int) -> Address:
    return Address(line.block, line.cells[lane].row, line.cells[lane].column)
