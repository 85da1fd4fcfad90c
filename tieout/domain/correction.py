"""A user's correction of a misread cell."""

from dataclasses import dataclass
from datetime import datetime
from typing import Any


@dataclass(frozen=True, slots=True)
class Correction:
    """The cell holds the corrected figure. `read_as` is what the reader had made of it."""

    read_as: str
    by: str
    at: datetime
    reason: str | None = None

    def __str__(self) -> str:
        reason = f" ({self.reason})" if self.reason else ""
        return f"corrected by {self.by} on {self.at.date()}{reason}; it was read as {self.read_as}"

    @classmethod
    def from_dict(cls, fields: dict[str, Any]) -> "Correction":
        at = datetime.fromisoformat(fields["at"])
        return cls(fields["read_as"], fields["by"], at, fields["reason"])

    def to_dict(self) -> dict[str, Any]:
        at = self.at.isoformat()
        return {"read_as": self.read_as, "by": self.by, "at": at, "reason": self.reason}
