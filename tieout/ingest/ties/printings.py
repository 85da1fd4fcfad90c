"""The figures of a document's tables that ties between tables are made of."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from tieout.domain.document import Cell, Statement, Table, unprinted_mark
from tieout.domain.tie import Address
from tieout.ingest.ties.rounding import last_digit
from tieout.ingest.ties.search import LONGEST_STATEMENT

_WHOSE = ("company", "dimensions", "basis", "version")


class Printing(NamedTuple):
    """A figure that is shown and has a period. `amount` is in whole units."""

    address: Address
    cell: Cell
    amount: Decimal
    statement: Statement | None

    @property
    def row(self) -> tuple[int, int]:
        return self.address.block, self.address.row

    @property
    def step(self) -> Decimal:
        """What a unit of its last digit is worth."""
        return Decimal(repr(last_digit(self.cell.value or Decimal(0)))) * self.cell.scale

    @property
    def digits(self) -> int:
        """How many are significant."""
        return len(self.amount.normalize().as_tuple().digits)

    @property
    def concept(self) -> str | None:
        """Not one that a tie gave it, which would then be its own evidence."""
        fact = self.cell.fact
        return None if fact.sources.get("concept") == "tie" else fact.concept

    def is_at_time_of(self, other: "Printing") -> bool:
        """A balance under "year ended" is that of the year's last day."""
        own, others = self.cell.period, other.cell.period
        assert own
        assert others
        if own.months and others.months and own.months != others.months:
            return False
        if own.end and others.end:
            return own.end == others.end
        return (own.fiscal_year, own.quarter) == (others.fiscal_year, others.quarter)

    def may_be_fact_of(self, other: "Printing") -> bool:
        """Whether no aspect that both know sets them apart, but for what they are of."""
        pairs = [(getattr(self.cell.fact, a), getattr(other.cell.fact, a)) for a in _WHOSE]
        pairs.append((self.cell.unit, other.cell.unit))
        are_alike = all(a is None or b is None or a == b for a, b in pairs)
        return are_alike and self.is_at_time_of(other)


def printings(tables: Sequence[tuple[int, Table]]) -> list[Printing]:
    """Those of the primary statements come first. A ledger's entries are printed only once."""
    lengths = (sum(bool(row.cells) for row in table.rows) for _, table in tables)
    short = [each for each, rows in zip(tables, lengths, strict=True) if rows <= LONGEST_STATEMENT]
    short.sort(key=lambda each: each[1].statement is None)
    return [printing for at, table in short for printing in _of_table(at, table)]


def _of_table(block: int, table: Table) -> Iterator[Printing]:
    for cell in table.cells:
        if cell.value and cell.period and not (cell.marks and unprinted_mark(cell.marks)):
            address = Address(block, cell.row, cell.column)
            yield Printing(address, cell, cell.value * cell.scale, table.statement)
