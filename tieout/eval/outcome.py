"""One system on one question, as it is stored and reported."""

from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

ORACLE = "oracle"

Cause = Literal["parsing", "retrieval", "reading", "arithmetic"]
CAUSES: tuple[Cause, ...] = ("parsing", "retrieval", "reading", "arithmetic")


class Retrieved(NamedTuple):
    """`pages` are those that the hit earns credit for, each with its document."""

    id: str
    kind: str
    pages: tuple[tuple[str, int | None], ...]
    is_gold: bool


class Cited(NamedTuple):
    place: str
    is_gold: bool


@dataclass(frozen=True, slots=True)
class Outcome:
    """With an `error` it is wrong. `cause` says where a wrong answer lost its evidence.

    `claims` are as `ask --json` gives them.
    """

    system: str
    question_id: str
    scores: dict[str, float]
    error: str | None = None
    cause: Cause | None = None
    answer: str | None = None
    status: str | None = None
    confidence: float | None = None
    hits: tuple[Retrieved, ...] = ()
    citations: tuple[Cited, ...] = ()
    claims: tuple[dict[str, Any], ...] = ()

    def to_dict(self) -> dict[str, Any]:
        plain = {name: getattr(self, name) for name in self.__dataclass_fields__}
        return plain | {
            name: [each._asdict() for each in plain[name]] for name in ("hits", "citations")
        }

    @classmethod
    def from_dict(cls, fields: dict[str, Any]) -> "Outcome":
        hits = (Retrieved(**h | {"pages": tuple(map(tuple, h["pages"]))}) for h in fields["hits"])
        cited = (Cited(**citation) for citation in fields["citations"])
        claims = tuple(fields["claims"])
        return replace(cls(**fields), hits=tuple(hits), citations=tuple(cited), claims=claims)
