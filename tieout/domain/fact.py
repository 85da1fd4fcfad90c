"""What a figure means: whose it is and what it is of. The model is XBRL's."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Literal, Self

Basis = Literal["actual", "adjusted", "constant currency", "budget", "guidance", "pro forma"]
Version = Literal["current", "as first reported", "adjustment"]
# A `share` is of a total. A `rate` is any other ratio, a price or an amount per share.
Kind = Literal["balance", "flow", "change", "share", "rate"]
# Where an aspect was found. `document` is what the report says of itself, such as its currency.
Source = Literal[
    "user",
    "tag",
    "cell",
    "row",
    "group",
    "column",
    "caption",
    "heading",
    "sentence",
    "statement",
    "tie",
    "document",
]
Dimensions = tuple[tuple[str, str], ...]

ASPECTS = ("company", "item", "concept", "dimensions", "basis", "version", "kind")


@dataclass(frozen=True, slots=True)
class Fact:
    """The aspects of a figure beside its period, unit and scale. None is unknown.

    `dimensions` are pairs of an axis and a member, such as ("segment", "Cloud"), sorted. The whole
    company has none. `sources` says where each known aspect was found, those three included.
    """

    company: str | None = None
    item: str | None = None
    concept: str | None = None
    dimensions: Dimensions | None = None
    basis: Basis | None = None
    version: Version | None = None
    kind: Kind | None = None
    sources: Mapping[str, Source] = field(default_factory=dict, hash=False)

    def settled(self, source: Source, **aspects: Any) -> Self:
        """With those of the aspects that it does not know yet. So the first source wins."""
        new = {
            name: value
            for name, value in aspects.items()
            if value is not None and getattr(self, name) is None
        }
        sources = {**self.sources, **dict.fromkeys(new, source)}
        return replace(self, **new, sources=sources) if new else self

    def to_dict(self) -> dict[str, Any]:
        aspects = {name: getattr(self, name) for name in ASPECTS}
        axes = None if self.dimensions is None else dict(self.dimensions)
        return aspects | {"dimensions": axes, "sources": dict(self.sources)}
