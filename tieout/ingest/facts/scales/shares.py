"""The scale of share counts: earnings per share times shares is the profit."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from decimal import Decimal
from itertools import islice

from tieout.domain.document import Block, Cell, Table
from tieout.domain.fact import Source
from tieout.ingest.facts.scales.cells import is_open, printed_cells, rescaled, size_of
from tieout.text.units import is_currency

_EARNINGS = re.compile(r"\b(?:earnings|income|profit|loss|EPS|ergebnis)\b", re.I)
_PER_SHARE = re.compile(r"\bper (?:[\w-]+ ){0,2}share|\bEPS\b|je aktie", re.I)
_PROFIT = re.compile(
    r"\bnet (?:\(?\w+\)?[ /]*){0,2}?\(?(?:income|earnings|profit|loss)|attributable to"
    r"|(?:profit|loss)\)? (?:for the|after)|konzernergebnis|jahresüberschuss",
    re.I,
)
_AVERAGE = re.compile(r"average|avg|basic|diluted|used (?:in|to)|durchschnitt", re.I)
_IN_ISSUE = re.compile(rf"{_AVERAGE.pattern}|outstanding|issue|balance", re.I)
_AWARDS = re.compile(r"grant|vest|exercis|forfeit", re.I)
_NUMBER = re.compile(r"\bnumber\b|\bno\.", re.I)
_SCALES = (1, 10**3, 10**5, 10**6, 10**7, 10**9)
# Preferred dividends and rounding keep the product from being exact.
_TOLERANCE = Decimal("0.1")
_MOST_SHARES = 5 * 10**11
_MANY_SHARES = 5 * 10**10
_MOST_FIGURES = 2000
# The largest figures that are likelier to be scaled than whole, where only money is said to be.
_LARGEST_SCALED = {10**3: 10**6, 10**6: 10**5}
_LARGEST_SCALED_AWARD = 1000
_DISTINCT = 1000


def with_share_scales(blocks: Sequence[Block]) -> list[Block]:
    counts = {
        at: (block, cells)
        for at, block in enumerate(blocks)
        if isinstance(block, Table) and (cells := list(filter(_is_count, printed_cells(block))))
    }
    proved = {at: scale for at, (table, _) in counts.items() if (scale := _by_earnings(table))}
    known: dict[Decimal | None, set[int]] = defaultdict(set)
    for at, (_, cells) in counts.items():
        for cell in cells:
            if at in proved or not is_open(cell):
                known[cell.value].add(proved.get(at, cell.scale))
    settled = list(blocks)
    for at, (table, cells) in counts.items():
        if at in proved:
            settled[at] = _with_proved(table, cells, proved[at])
        else:
            settled[at] = _with_likeliest(table, cells, known)
    return settled


def _is_count(cell: Cell) -> bool:
    return cell.unit == "shares" and cell.fact.sources.get("scale") not in ("tag", "cell")


def _with_proved(table: Table, cells: list[Cell], scale: int) -> Table:
    """Counts that were read like the average, and so stand under the same note, go with it."""
    read_as = {cell.scale for cell in cells if _AVERAGE.search(cell.row_label)}

    def is_wrong(cell: Cell) -> bool:
        return _is_count(cell) and cell.scale in read_as and (is_open(cell) or cell.scale != scale)

    return rescaled(table, is_wrong, scale, "tie")


def _with_likeliest(
    table: Table, cells: list[Cell], known: dict[Decimal | None, set[int]]
) -> Table:
    def is_open_count(cell: Cell) -> bool:
        return _is_count(cell) and is_open(cell)

    most = max(size_of(cell) * cell.scale for cell in cells)
    if most > (_MANY_SHARES if any(map(is_open, cells)) else _MOST_SHARES):
        # No company has that many, so the table's scale is not meant for them.
        are_counted = all(_NUMBER.search(f"{c.row_label} {c.column_label}") for c in cells)
        source: Source | None = "cell" if are_counted else None
        return rescaled(table, lambda cell: _is_count(cell) and cell.scale > 1, 1, source)
    if not (cells := list(filter(is_open, cells))):
        return table
    distinct = (cell.value for cell in cells if cell.value and _is_distinct(cell.value))
    if len(repeated := {scale for value in distinct for scale in known.get(value, ())}) == 1:
        return rescaled(table, is_open_count, repeated.pop(), "tie")
    labels = " ".join({f"{cell.row_label} {cell.column_label}" for cell in cells})
    are_in_issue = _IN_ISSUE.search(labels) and not _AWARDS.search(labels)
    limit = _LARGEST_SCALED.get(cells[0].scale, 0) if are_in_issue else _LARGEST_SCALED_AWARD
    is_scaled = max(size_of(cell) for cell in cells) < limit
    return table if is_scaled else rescaled(table, is_open_count, 1, None)


def _is_distinct(value: Decimal) -> bool:
    return int("".join(map(str, value.normalize().as_tuple().digits))) >= _DISTINCT


def _by_earnings(table: Table) -> int | None:
    """The scale under which the average number of shares gives the earnings per share."""
    columns: dict[int, list[Cell]] = defaultdict(list)
    for cell in islice(printed_cells(table), _MOST_FIGURES):
        columns[cell.column].append(cell)
    votes = Counter(scale for cells in columns.values() for scale in _scales_that_fit(cells))
    return next(iter(votes)) if len(votes) == 1 else None


def _scales_that_fit(column: list[Cell]) -> set[int]:
    counts = [c for c in column if c.unit == "shares" and _AVERAGE.search(c.row_label)]
    if not counts:
        return set()
    rates, profits = set(), set()
    for cell in column:
        size, label = size_of(cell), cell.row_label
        if cell.unit in ("%", "shares") or is_open(cell):
            continue
        if (
            cell.scale == 1
            and _PER_SHARE.search(label)
            and _EARNINGS.search(label)
            and size < _DISTINCT
        ):
            rates.add(size if cell.unit is None or is_currency(cell.unit) else size / 100)
        elif cell.row_path and _PROFIT.search(cell.row_path[-1]):
            profits.add(size * cell.scale)
    # The largest of each is the whole, and not that of minorities or discontinued operations.
    if not rates or not profits:
        return set()
    needed = [profit / max(rates) for profit in profits if profit * 3 > max(profits)]
    count = max(size_of(cell) for cell in counts)
    return {s for s in _SCALES if any(abs(count * s / n - 1) < _TOLERANCE for n in needed)}
