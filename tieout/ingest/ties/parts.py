"""Rows that have no total of their own, and add up to a line of a primary statement."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from decimal import Decimal

from tieout.domain.tie import Term, Tie
from tieout.ingest.ties.doubts import members
from tieout.ingest.ties.lines import RATES
from tieout.ingest.ties.printings import Printing
from tieout.ingest.ties.rounding import allowance, is_slip

# The digits that must agree, over all columns.
_FEWEST_DIGITS = 6

Row = tuple[int, int]
Run = dict[int, list[Printing]]


def parts(figures: Sequence[Printing], sums: Sequence[Tie]) -> Iterator[Tie]:
    wholes: dict[Decimal, list[Printing]] = defaultdict(list)
    lines: dict[Row, list[Printing]] = defaultdict(list)
    for figure in figures:
        if figure.statement and figure.statement != "equity":
            lines[figure.row].append(figure)
            wholes[abs(figure.amount)].append(figure)
    for run in _untotalled(figures, sums) if lines else ():
        totals = (abs(_total(column)) for column in run.values())
        rows = {whole.row for total in totals for whole in wholes.get(total, ())}
        for row in sorted(rows):
            if ties := _against(run, lines[row]):
                yield from ties
                break


def _total(column: Sequence[Printing]) -> Decimal:
    return sum((part.amount for part in column), Decimal(0))


def _untotalled(figures: Sequence[Printing], sums: Sequence[Tie]) -> Iterator[Run]:
    """By column, the figures of each group of rows that are in no sum down."""
    down = (tie for tie in sums if any(term.cell.row != tie.result.row for term in tie.terms[:1]))
    summed = {(cell.block, cell.row) for tie in down for cell in members(tie)}
    runs: dict[object, Run] = defaultdict(lambda: defaultdict(list))
    for figure in figures:
        if not figure.statement and figure.row not in summed and figure.cell.unit not in RATES:
            group = figure.address.block, figure.cell.row_path[:-1]
            runs[group][figure.address.column].append(figure)
    return (run for run in runs.values() if max(map(len, run.values())) > 1)


def _against(run: Run, line: Sequence[Printing]) -> list[Tie]:
    """A column fails only by a slip, and where the others show that these are the line's parts."""
    ties, digits = [], 0
    for column in run.values():
        first, total = column[0], _total(column)
        if len(column) < 2 or not all(map(first.is_at_time_of, column)):
            continue
        alike = (w for w in line if w.is_at_time_of(first) and w.cell.unit == first.cell.unit)
        if not (whole := min(alike, key=lambda w: abs(abs(w.amount) - abs(total)), default=None)):
            continue
        sign = 1 if (whole.amount > 0) == (total > 0) else -1
        difference, step = whole.amount - sign * total, max(first.step, whole.step)
        agrees = abs(difference) <= allowance(len(column)) * step
        digits += whole.digits if agrees else 0
        if agrees or is_slip(float(difference / step)):
            terms = tuple(Term(part.address, sign) for part in column)
            ties.append(Tie("parts", whole.address, terms, difference, agrees))
        if not agrees and is_slip(float(difference / step)):
            digits += 2 if abs(whole.amount) >= 1000 * step else 0
    return ties if digits >= _FEWEST_DIGITS and any(tie.agrees for tie in ties) else []
