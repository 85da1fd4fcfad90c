"""Questions with their gold answers and evidence, and the files that they are about.

Evidence is described by what is printed, not by ids, so a question set outlives a reader's version.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from random import Random
from typing import Literal

from tieout.domain.errors import InputError
from tieout.eval.metrics.tatqa import Key
from tieout.text.numbers import Figure

Family = Literal["lookup", "arithmetic", "insight"]
FAMILIES: tuple[Family, ...] = ("lookup", "arithmetic", "insight")


@dataclass(frozen=True, slots=True)
class Gold:
    """A page that holds the evidence, counted from 1; without one, anywhere in the document.

    `excerpt` is that evidence in someone else's extraction, if it is known.
    """

    document: str
    page: int | None = None
    excerpt: str = field(default="", compare=False)


@dataclass(frozen=True, slots=True)
class GoldCell:
    """`nth` picks among cells that are alike in all else. `also` are others of the same figure."""

    document: str
    text: str
    page: int | None = None
    row_label: str = ""
    column_label: str = ""
    nth: int = 0
    also: tuple["GoldCell", ...] = ()


@dataclass(frozen=True, slots=True)
class Quote:
    """`before` is the text that leads up to it, for words that are printed more than once."""

    document: str
    text: str
    page: int | None = None
    before: str = ""


@dataclass(frozen=True, slots=True)
class Question:
    """`figure` is the answer, if that is one number. `scope` names the documents that it assumes.

    Questions of one `pack` are resampled together. `origin` says what generated it, and `source`
    where it stands in its file.
    """

    id: str
    text: str
    gold: tuple[Gold, ...] = ()
    answer: str | None = None
    level: str | None = None
    family: Family | None = None
    figure: Figure | None = None
    aliases: tuple[str, ...] = ()
    is_answerable: bool = True
    cells: tuple[GoldCell, ...] = ()
    quotes: tuple[Quote, ...] = ()
    claims: tuple[str, ...] = ()
    working: tuple[str, ...] = ()
    tatqa: Key | None = None
    scope: tuple[str, ...] = ()
    pack: str | None = None
    origin: str | None = None
    source: str = field(default="", compare=False, repr=False)

    @property
    def documents(self) -> list[str]:
        """Those that hold its evidence."""
        return list(dict.fromkeys(each.document for each in self.evidence))

    @property
    def evidence(self) -> list[Gold | GoldCell | Quote]:
        others = (other for cell in self.cells for other in cell.also)
        return [*self.gold, *self.cells, *others, *self.quotes]

    @property
    def has_an_answer(self) -> bool:
        """Whether it is known what a right reply is, which may be to decline."""
        return self.answer is not None or not self.is_answerable


@dataclass(frozen=True, slots=True)
class Dataset:
    """It brings `files`, or `texts` by the names of the files that they make, or neither.

    With neither, it is about a corpus that already exists. `notes` go into every report on it.
    Of a sample, `left_out` has the ids of the other questions.
    """

    name: str
    questions: tuple[Question, ...]
    files: tuple[Path, ...] = ()
    texts: Mapping[str, str] = field(default_factory=dict, repr=False)
    notes: tuple[str, ...] = ()
    left_out: frozenset[str] = field(default=frozenset(), repr=False)

    def sample(self, size: int, seed: int = 0) -> "Dataset":
        """So many of its questions, drawn at random and kept in order."""
        if size < 1:
            raise InputError(f"a sample needs 1 question or more, not {size}")
        count = len(self.questions)
        kept = sorted(Random(seed).sample(range(count), min(size, count)))
        questions = tuple(self.questions[index] for index in kept)
        others = {q.id for q in self.questions} - {q.id for q in questions}
        return replace(self, questions=questions, left_out=self.left_out | others)
