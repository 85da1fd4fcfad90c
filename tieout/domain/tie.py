"""A relation that must hold between figures of one report, and whether it does."""

from dataclasses import dataclass
from decimal import Decimal
from typing import Literal, NamedTuple

# A `sum` runs down a table and a `cross sum` along a row. `parts` add up to a whole that stands
# elsewhere. An `identity` is one of accounting, such as assets = liabilities + equity.
TieKind = Literal["sum", "cross sum", "roll-forward", "parts", "identity", "repeat"]


class Address(NamedTuple):
    """A cell of a parsed document: its table's position among the blocks, its row and column."""

    block: int
    row: int
    column: int


class Term(NamedTuple):
    """`sign` is 1 or -1, and applies to the value as it is printed."""

    cell: Address
    sign: int = 1


@dataclass(frozen=True, slots=True)
class Tie:
    """The `result` should be the sum of the `terms`, or with `is_product` their product.

    `difference` is the result less that, in whole units. It `agrees` if rounding explains it.
    """

    kind: TieKind
    result: Address
    terms: tuple[Term, ...]
    difference: Decimal
    agrees: bool
    is_product: bool = False
