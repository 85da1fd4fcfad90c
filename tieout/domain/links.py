"""What a document's prose has to do with its tables. Blocks are given by their positions."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Statement:
    """A figure at `start:end` of a paragraph that restates a cell, rounded or not."""

    paragraph: int
    start: int
    end: int
    table: int
    row: int
    column: int


@dataclass(frozen=True, slots=True)
class Explanation:
    """A paragraph about a table. `score` is from 0.5 to 1."""

    paragraph: int
    table: int
    score: float


@dataclass(frozen=True, slots=True)
class Links:
    statements: tuple[Statement, ...]
    explanations: tuple[Explanation, ...]
