"""Entities, triples and summaries, each with the places in a document that it rests on."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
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
    """What one document says of an entity.

    `neighbour` is the id of an entity named beside it, and `short_form` the id that it would have
    under a shorter name.
    """

    entity: Entity
    aliases: tuple[str, ...]
    description: Quote
    chunks: int
    is_topic: bool
    neighbour: str | None
    short_form: str | None


class Link(NamedTuple):
    """A chunk mentions an entity, in so many triples. It may be what the chunk is about."""

    chunk: str
    entity: str
    triples: int
    is_topic: bool


@dataclass(frozen=True, slots=True)
class Triple:
    """`subject` and `object` are ids of entities."""

    subject: str
    predicate: str
    object: str
    evidence: Quote
    made_by: str


@dataclass(frozen=True, slots=True)
class Knowledge:
    """One document's part of the graph."""

    namings: list[Naming]
    links: list[Link]
    triples: list[Triple]


@dataclass(frozen=True, slots=True)
class Statement:
    """A sentence of a summary."""

    text: str
    sources: tuple[Quote, ...]

    @classmethod
    def quoting(cls, quote: Quote) -> "Statement":
        return cls(quote.text, (quote,))


def chunks_beneath(statements: Iterable[Statement]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(quote.chunk for s in statements for quote in s.sources))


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


@dataclass(frozen=True, slots=True)
class TreeNode:
    """A summary in a RAPTOR tree, with the ids of its children and of all chunks beneath it."""

    id: str
    level: int
    summary: Summary
    children: tuple[str, ...]
    chunks: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Community:
    """Its id derives from its members. Level 0 is the coarsest."""

    id: str
    level: int
    parent: str | None
    members: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Report:
    """A community's summary, with the names of the documents that shaped it.

    One that an LLM wrote from its children's reports `inherits` their documents too.
    """

    community: str
    summary: Summary
    documents: Sequence[str]
    inherits: bool
    failure: str | None


class GraphEntity(NamedTuple):
    id: str
    name: str
    type: str
    owner: str | None
    described_in: str
    neighbour: str | None
    community: str | None


class GraphTriple(NamedTuple):
    id: str
    subject: str
    object: str
    document: str


@dataclass(frozen=True, slots=True)
class EntityGraph:
    """All that clustering reads. Triples of later reports come later.

    `documents` has their names by id. `generation` counts the changes that the graph has seen.
    """

    entities: Sequence[GraphEntity]
    triples: Sequence[GraphTriple]
    same: Sequence[tuple[str, str]]
    documents: Mapping[str, str]
    generation: int
