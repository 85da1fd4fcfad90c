"""A figure as an inline XBRL tag states it."""

from dataclasses import dataclass
from datetime import date
from decimal import Decimal
from typing import Any


@dataclass(frozen=True, slots=True)
class Tag:
    """`value` is before scaling and has the tag's sign, which need not be the printed one.

    `scale` is a power of ten: 6 for millions, -2 for a percentage. `unit` is "USD", "shares",
    "USD/shares", "pure" or another measure's local name. An instant has no `start`. `members`
    are its context's dimensions, each as "axis=member".
    """

    concept: str
    value: Decimal | None
    scale: int = 0
    unit: str | None = None
    start: date | None = None
    end: date | None = None
    members: tuple[str, ...] = ()

    @classmethod
    def from_dict(cls, fields: dict[str, Any]) -> "Tag":
        start, end = (fields[key] and date.fromisoformat(fields[key]) for key in ("start", "end"))
        value = fields["value"] and Decimal(fields["value"])
        members = tuple(fields["members"])
        return cls(fields["concept"], value, fields["scale"], fields["unit"], start, end, members)

    def to_dict(self) -> dict[str, Any]:
        return {
            "concept": self.concept,
            "value": None if self.value is None else format(self.value, "f"),
            "scale": self.scale,
            "unit": self.unit,
            "start": self.start and self.start.isoformat(),
            "end": self.end and self.end.isoformat(),
            "members": list(self.members),
        }


@dataclass(frozen=True, slots=True)
class TaggedSpan:
    """A tagged figure in prose, at character offsets into its paragraph's text."""

    start: int
    end: int
    xbrl: Tag

    def to_dict(self) -> dict[str, Any]:
        return {"start": self.start, "end": self.end, "xbrl": self.xbrl.to_dict()}
