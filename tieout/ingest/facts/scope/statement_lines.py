"""The whole company's figures as its primary statements print them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from decimal import Decimal

from tieout.domain.document import Cell
from tieout.ingest.facts.scope.outline import Placed
from tieout.ingest.facts.scope.wording import REVENUE, bare, key
from tieout.text.concepts.chart import concept_named

_TELLING_DIGITS = 3


class StatementLines:
    def __init__(self, statements: Iterable[Placed]) -> None:
        self._by_amount: dict[Decimal, list[Cell]] = defaultdict(list)
        self._concepts: dict[str, str] = {}
        for placed in statements:
            for row, cells in placed.figures.items():
                if concept := cells[0].fact.concept:
                    self._concepts.setdefault(key(placed.rows[row][-1]), concept)
                for cell in filter(_is_telling, cells):
                    self._by_amount[amount(cell)].append(cell)

    def repeated(self, cells: Iterable[Cell]) -> Cell | None:
        """A statement's cell that has the amount and the year of one of these."""
        for cell in cells:
            for line in self._by_amount.get(amount(cell), ()):
                years = {c.period.fiscal_year for c in (cell, line) if c.period}
                if len(years) < 2 and _is_telling(cell):
                    return line
        return None

    def has_revenue(self, cells: Iterable[Cell]) -> bool:
        lines = ((cell, self.repeated([cell])) for cell in cells)
        found = [bool(line and is_revenue(line)) for cell, line in lines if _is_telling(cell)]
        return 2 * sum(found) >= max(len(found) - 1, 1) and any(found)

    def is_line(self, label: str, cells: Sequence[Cell]) -> bool:
        """Whether a row has the label of a statement's line, and most of its amounts."""
        found = (self._by_amount.get(amount(cell), ()) for cell in cells)
        same = sum(any(key(label) == _key(line) for line in lines) for lines in found)
        return same > 0 and 3 * same >= len(cells)

    def concept_of(self, label: str) -> str | None:
        return self._concepts.get(key(label)) or concept_named(label)


def amount(cell: Cell) -> Decimal:
    return abs(cell.value or Decimal()) * cell.scale


def is_revenue(cell: Cell) -> bool:
    if concept := cell.fact.concept:
        return concept == "revenue"
    return bool(cell.row_path and REVENUE.search(cell.row_path[-1]))


def _key(cell: Cell) -> str:
    return key(bare(cell.row_path[-1])) if cell.row_path else ""


def _is_telling(cell: Cell) -> bool:
    """Whether it has too many digits to be equal to another by chance."""
    digits = str(cell.value).replace(".", "").strip("-0")
    return len(digits) >= _TELLING_DIGITS and cell.unit != "%"
