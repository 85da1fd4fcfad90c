"""What one system made of one question, before it is scored."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal

from tieout.domain.answer import Answer
from tieout.domain.search import Hit
from tieout.eval.places import Place

FOREIGN = "it is another system's"


@dataclass(slots=True)
class Attempt:
    """`hits` is None where there was no search to score, and `credits` has each hit's chunks.

    `context` is the chunks that the reader got. `loose` are citations beside the answer's own:
    whole pages, and what the corpus does not print. `costs` are milliseconds, tokens and dollars.
    """

    hits: Sequence[Hit] | None = None
    credits: Sequence[Sequence[Hit]] = ()
    context: Sequence[Hit] | None = None
    answer: Answer | None = None
    loose: Sequence[Place] = ()
    costs: dict[str, float] = field(default_factory=dict)
    error: str | None = None
    failed_in: Literal["retrieval", "reading"] | None = None

    @property
    def cited(self) -> list[Place]:
        own = self.answer.citations if self.answer else []
        return list(dict.fromkeys([*map(Place.of, own), *self.loose]))
