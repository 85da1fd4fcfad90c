"""What passes between a reader, the store and the verifier."""

from dataclasses import dataclass
from decimal import Decimal

from tieout.domain.answer import Citation, Step
from tieout.domain.inventory import StoredDocument


@dataclass(frozen=True, slots=True)
class TableOutline:
    """A table's title and its row and column labels, without its cells."""

    id: str
    document_id: str
    title: str
    labels: list[str]


@dataclass(frozen=True, slots=True)
class Evidence:
    """A cell with the surroundings that say what it is a figure of."""

    cell: Citation
    table_id: str
    table_title: str
    table_columns: int
    document: StoredDocument


@dataclass(frozen=True, slots=True)
class Plan:
    """A reader's proposal for one claim: cells, earliest period first, and a program over them.

    A reader that has worked out a `value` states it, and the verifier holds it to that.
    """

    cell_ids: tuple[str, ...]
    program: tuple[Step, ...] = ()
    value: Decimal | None = None
