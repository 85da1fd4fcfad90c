"""Whether a note's line has the unit and scale that were read for it.

A table says "in millions" once, and may hold prices, counts and percentages as well. The
statements show how the report prints money, and a line that is unlike them is left out.
"""

import re
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal

from tieout.domain.document import PATH_SEPARATOR, Cell
from tieout.domain.series import amount_of
from tieout.ingest.enrich.metrics.lines import Line
from tieout.text.units import currency_of, is_currency

# A bank's derivatives have notional amounts of up to some fifty times its assets.
_TIMES_THE_LARGEST = 200
_OF_A_PERCENTAGE = re.compile(r"%|percent|\brates?\b|margin|ratio|growth|return|yield|quote", re.I)

_COUNTED = re.compile(r"\b(?:shares|units|number)\b", re.I)
_OF_EPS = re.compile(r"(?:income|earnings|loss\)?) per .*share$", re.I)
_OF_MONEY = re.compile(
    r"income|earnings|loss|profit|dividend|interest|value|price|cost|amount|expense|tax", re.I
)


class Measure:
    def __init__(self, statement_lines: Sequence[Line]) -> None:
        money = [line for line in statement_lines if is_currency(line.unit)]
        cells = [cell for line in money for cell in line.figures.values() if cell.value]
        forms = Counter((cell.scale, _places(cell)) for cell in cells)
        self._scale, self._decimals = max(forms, key=forms.__getitem__, default=(1, 0))
        self._largest = max((abs(amount_of(cell)) for cell in cells), default=Decimal())

    def fits(self, line: Line) -> bool:
        cells = list(line.figures.values())
        if any(cell.xbrl or cell.correction for cell in cells):
            return True
        if line.unit == "%":
            return not _is_money_read_as_percent(line)
        if not is_currency(line.unit):
            return True
        if not any(currency_of(cell.text) for cell in cells) and _is_a_count(line):
            return False
        if self._scale == 1:
            return True
        places, scale = max(map(_places, cells)), cells[0].scale
        if scale == 1:
            return places > 1
        if scale == self._scale and places > self._decimals:
            return False
        return all(abs(amount_of(cell)) <= _TIMES_THE_LARGEST * self._largest for cell in cells)


def _places(cell: Cell) -> int:
    return -int((cell.value or Decimal()).as_tuple().exponent)


def _is_a_count(line: Line) -> bool:
    """By its header, or because it is no income in the calculation of income per share."""
    if any(_COUNTED.search(head) and not _OF_MONEY.search(head) for head in line.heads):
        return True
    is_scaled = any(cell.scale > 1 for cell in line.figures.values())
    is_of_shares = _OF_EPS.search(line.table.title.rpartition(PATH_SEPARATOR)[2])
    return is_scaled and bool(is_of_shares) and not _OF_MONEY.search(line.label)


def _is_money_read_as_percent(line: Line) -> bool:
    columns = {cell.column for cell in line.figures.values()}
    printed = [cell.text for cell in line.table.cells if cell.column in columns]
    is_said = _OF_A_PERCENTAGE.search(" ".join((*line.labels, *line.heads, *printed)))
    return not is_said and any(map(currency_of, printed))
