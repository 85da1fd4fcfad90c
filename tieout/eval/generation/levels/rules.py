"""What each level is made from, and how many quotes and documents its answer must rest on."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from tieout.domain.errors import InputError

Basis = Literal["short", "long", "any", "sections", "documents", "summaries"]

MOST_QUOTES = 12
PERSONAS = (
    "a young student who is trying out banking and investing by app",
    "an elderly widow with little to spare, who wants safety above all",
    "a well-paid digital nomad who has little use for a traditional bank",
)


@dataclass(frozen=True, slots=True)
class Rule:
    """`shown` is how many documents the model sees, and None is all those of a cluster."""

    name: str
    basis: Basis
    prompts: tuple[str, ...]
    quotes: range
    least_documents: int | None = 1
    shown: int | None = 1

    @property
    def has_a_persona(self) -> bool:
        return "generate-persona" in self.prompts

    def breach(self, quotes: int, documents: int, shown: int) -> str | None:
        least = self.least_documents or shown
        if documents < least:
            return f"{self.name} needs {least} documents, and its answer rests on {documents}"
        if quotes not in self.quotes:
            bound = self.quotes[0] if quotes < self.quotes[0] else self.quotes[-1]
            side = "at least" if quotes < bound else "at most"
            return f"the quotes of {self.name} are {side} {bound}, and its answer rests on {quotes}"
        return None


def _from(least: int, most: int = MOST_QUOTES) -> range:
    return range(least, most + 1)


_SINGLE, _COMBINED, _ACROSS = ("generate-single",), ("generate-combined",), ("generate-across",)
RULES = (
    Rule("L0", "short", _SINGLE, _from(1, 1)),
    Rule("L1", "long", _SINGLE, _from(1, 1)),
    Rule("L2", "sections", _COMBINED, _from(2)),
    Rule("L3", "documents", _ACROSS, _from(2), least_documents=2, shown=2),
    Rule("L4", "any", (*_SINGLE, "generate-persona"), _from(1, 1)),
    Rule("L5", "summaries", (*_SINGLE, "generate-topic"), _from(1)),
    Rule("L6", "summaries", _COMBINED, _from(2, 3), shown=2),
    Rule("L7", "summaries", _ACROSS, _from(3), least_documents=3, shown=3),
    Rule("L8", "summaries", _ACROSS, _from(2), least_documents=None, shown=None),
)


def named(names: Sequence[str]) -> list[Rule]:
    """All of them, if none is named."""
    wanted = {name.strip().upper() for name in names}
    if unknown := wanted - {rule.name for rule in RULES}:
        raise InputError(f"there is no level {min(unknown)!r}; use L0 to L8")
    return [rule for rule in RULES if not wanted or rule.name in wanted]
