"""What a user says of a document, in place of what tieout would read from it."""

from dataclasses import asdict, dataclass, replace
from typing import Literal


@dataclass(frozen=True, slots=True)
class Overrides:
    """None says nothing of a field. An empty string takes back what was said before.

    `aliases` are further names of the company, with semicolons between them.
    """

    company: str | None = None
    type: str | None = None
    period: str | None = None
    language: str | None = None
    decimal_mark: Literal[".", ",", ""] | None = None
    encoding: str | None = None
    aliases: str | None = None

    def over(self, earlier: "Overrides") -> "Overrides":
        said = {name: value or None for name, value in asdict(self).items() if value is not None}
        return replace(earlier, **said)

    def to_dict(self) -> dict[str, str]:
        return {name: value for name, value in asdict(self).items() if value}
