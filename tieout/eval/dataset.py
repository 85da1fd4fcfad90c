"""Questions with their gold evidence, and the files that they are about."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True, slots=True)
class Gold:
    """A page that holds the evidence, counted from 1; without one, anywhere in the document."""

    document: str
    page: int | None = None


@dataclass(frozen=True, slots=True)
class Question:
    id: str
    text: str
    gold: tuple[Gold, ...]
    answer: str | None = None


@dataclass(frozen=True, slots=True)
class Dataset:
    """`files` is empty for questions that are about a corpus which already exists."""

    name: str
    questions: tuple[Question, ...]
    files: tuple[Path, ...] = ()
