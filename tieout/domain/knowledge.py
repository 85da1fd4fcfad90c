"""Entities, triples and summaries, each with the places in a document that it rests on."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

VALUE = "value"


def digest(parts: Iterable[str]) -> str:
    """A short, stable name for whatever these parts identify."""
    return hashlib.sha256("\n".join(parts).encode()).hexdigest()[:20]


class Place(NamedTuple):
    """Characters `start:end` of the text of a paragraph or cell."""

    node: str
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Quote:
    """A sentence or a table's row, and the chunk that holds it."""

    text: str
    places: tuple[Place, ...]
    chunk: str


@dataclass(frozen=True, slots=True)
class Entity:
    """Two with one id are the same thing. `owner` is whose it is, if it means nothing elsewhere."""

    id: str
    name: str
    type: str
    owner: str | None = None


@dataclass(frozen=True, slots=True)
class Naming:
    """What one document says of an entity. The description is a quotation."""

    entity: Entity
    aliases: tuple[str, ...]
    description: str
    chunk: str
    mentions: int


@dataclass(frozen=True, slots=True)
class Triple:
    """`subject` and `object` are ids of entities."""

    subject: str
    predicate: str
    object: str
    evidence: Quote


@dataclass(slots=True)
class Knowledge:
    """One document's part of the graph.

    `mentions` maps (chunk, entity) to whether the chunk is about that entity, not just naming it.
    """

    namings: list[Naming] = field(default_factory=list)
    mentions: dict[tuple[str, str], bool] = field(default_factory=dict)
    triples: list[Triple] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class Statement:
    """A sentence of a summary."""

    text: str
    sources: tuple[Quote, ...]

    @classmethod
    def quoting(cls, quote: Quote) -> "Statement":
        return cls(quote.text, (quote,))


@dataclass(frozen=True, slots=True)
class Summary:
    """`rating` is its importance, from 0 to 10. `made_by` names the summariser."""

    title: str
    statements: tuple[Statement, ...]
    rating: float
    made_by: str

    @property
    def text(self) -> str:
        return "\n".join(filter(None, [self.title, *(s.text for s in self.statements)]))
