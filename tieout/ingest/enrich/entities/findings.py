"""What an extractor is, and what it returns."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from tieout.domain.knowledge import Quote
from tieout.ingest.enrich.entities.lexicon import Lexicon
from tieout.ingest.enrich.passages import Passage


class Mention(NamedTuple):
    """A name as it is printed. The type is the extractor's guess."""

    text: str
    type: str = "name"


class Relation(NamedTuple):
    subject: Mention
    predicate: str
    object: Mention
    evidence: Quote


@dataclass(slots=True)
class Findings:
    """What one passage holds. `dropped` counts the triples that its text did not bear out."""

    made_by: str
    mentions: list[tuple[Mention, Quote]] = field(default_factory=list)
    relations: list[Relation] = field(default_factory=list)
    dropped: int = 0
    failure: str | None = None


class Extractor(Protocol):
    @property
    def name(self) -> str:
        """It changes whenever the same text might give other findings."""

    def extract(self, passages: Sequence[Passage], lexicon: Lexicon) -> list[Findings]:
        """The findings of each of one document's passages, in order."""
