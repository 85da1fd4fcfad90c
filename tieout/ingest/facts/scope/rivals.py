"""Tables that cannot be the whole company's, since they give a main line another amount."""

import re
from collections import defaultdict
from collections.abc import Iterable
from decimal import Decimal

from tieout.domain.document import Cell
from tieout.ingest.facts.scope.outline import Placed
from tieout.ingest.facts.scope.revenue import is_plain_revenue
from tieout.ingest.facts.scope.statement_lines import amount
from tieout.ingest.facts.scope.wording import key
from tieout.text.units import is_currency

_MAIN_LINE = re.compile(
    r"(?:total )?(?:gross profit|operating (?:income|profit)|net (?:income|earnings|profit)"
    r"|profit (?:before tax\w*|for the year))(?: \(loss\))?|total (?:assets|liabilities)",
    re.I,
)
_TITLED = re.compile(
    r"statement|balance sheet|consolidated|group|konzern|profit (?:and|&) loss|p&l|bilanz", re.I
)


def main_line(label: str) -> str | None:
    if is_plain_revenue(label) and "other" not in label.lower():
        return "revenue"
    return key(label) if _MAIN_LINE.fullmatch(label) else None


def rivalled(figures: Iterable[tuple[Placed, str, Cell]]) -> set[int]:
    """The tables none of whose main lines is the statements', or, without those, undisputed.

    `figures` are those that nothing marks as a part's, each with its table and its main line.
    """
    printed: dict[object, list[tuple[Placed, Cell]]] = defaultdict(list)
    for placed, line, cell in figures:
        if (period := cell.period) and cell.value and (is_currency(cell.unit) or not cell.unit):
            when = period.fiscal_year, period.quarter, period.months if period.is_interim else None
            printed[line, when, cell.unit].append((placed, cell))
    agreeing: set[int] = set()
    differing: set[int] = set()
    for found in printed.values():
        stated = [value for placed, value in found if _is_statement(placed)]
        for placed, value in found:
            others = stated or [other for table, other in found if table is not placed]
            if others and not _is_statement(placed):
                same = [_agree(value, other) for other in others]
                (agreeing if (any(same) if stated else all(same)) else differing).add(placed.at)
    return differing - agreeing


def _is_statement(placed: Placed) -> bool:
    return bool(placed.table.statement and _TITLED.search(placed.topic))


def _agree(first: Cell, second: Cell) -> bool:
    (one, one_step), (other, other_step) = _digits(first), _digits(second)
    return abs(one - other) <= max(one_step, other_step)


def _digits(cell: Cell) -> tuple[Decimal, Decimal]:
    """Its amount and its last digit, scaled to below a thousand, since a scale may be missed."""
    value = amount(cell)
    shift = -3 * (value.adjusted() // 3)
    step = Decimal(cell.scale).scaleb(int((cell.value or value).as_tuple().exponent))
    return value.scaleb(shift), step.scaleb(shift)
