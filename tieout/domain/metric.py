"""A metric: one line item of one company, whichever table or report prints it."""

from dataclasses import asdict, dataclass
from datetime import date
from typing import Any, Literal

from tieout.domain.knowledge import Entity

MetricScope = Literal["group", "segment", "parent"]
Basis = Literal["reported", "adjusted", "guidance"]
Frequency = Literal["year", "quarter", "6 months", "9 months", "trailing 12 months"]


@dataclass(frozen=True, slots=True)
class Metric:
    """`item` is shared by the metrics that differ only in frequency.

    `statement` is the primary statement that has the line, or whose line it is a part of.
    `context` is the title of its table, where the name alone would not say what it is.
    """

    id: str
    item: str
    name: str
    context: str
    company: str | None
    statement: str | None
    scope: MetricScope
    basis: Basis
    frequency: Frequency
    unit: str | None

    @property
    def title(self) -> str:
        return f"{self.name} ({self.context})" if self.context else self.name

    def to_dict(self) -> dict[str, Any]:
        return asdict(self)


@dataclass(frozen=True, slots=True)
class Reported:
    """A metric as one document words it, and the ids of that document's cells.

    `is_primary` marks a line of the statement itself. `as_of` is the day that the document reports
    up to. `core` holds the terms that its label keeps from one report to the next.
    """

    metric: Metric
    is_primary: bool
    as_of: date
    core: frozenset[str]
    cells: tuple[str, ...]
    issuer: Entity | None


@dataclass(frozen=True, slots=True)
class Wording:
    """What the store keeps of a `Reported`. Of two reports, the later has the greater `rank`."""

    metric: Metric
    is_primary: bool
    core: frozenset[str]
    document: str
    rank: str
