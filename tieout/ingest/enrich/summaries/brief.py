"""What a summariser is given, and what it returns."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, Protocol

from tieout.domain.knowledge import Statement, Summary


@dataclass(frozen=True, slots=True)
class Brief:
    """`statements` are the material, most telling first. `tokens` bounds the summary."""

    kind: Literal["community", "cluster"]
    title: str
    statements: Sequence[Statement]
    tokens: int
    rating: float = 0.0


@dataclass(frozen=True, slots=True)
class Summarised:
    """`dropped` counts the statements that their sources did not bear out."""

    summary: Summary
    dropped: int = 0
    failure: str | None = None


class Summariser(Protocol):
    @property
    def name(self) -> str:
        """It changes whenever the same brief might give another summary."""

    @property
    def most_facts(self) -> int:
        """How many of a community's facts it can make use of."""

    def summarise(self, briefs: Sequence[Brief]) -> list[Summarised]: ...
