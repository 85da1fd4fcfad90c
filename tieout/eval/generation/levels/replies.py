"""What the model writes for a level."""

from typing import Literal

from pydantic import BaseModel

from tieout.answer.llm.resolving import RESULT
from tieout.eval.generation.levels.rules import MOST_QUOTES
from tieout.models.llm.lists import at_most


class Calculation(BaseModel):
    op: Literal["add", "subtract", "divide", "share", "percent_change", "average"]
    first: str
    second: str


class Written(BaseModel):
    sources: list[int] = at_most(MOST_QUOTES)
    question: str
    calculation: list[Calculation] = at_most(1)
    answer: str

    @property
    def operands(self) -> list[str]:
        """A calculation whose result the answer has no place for is no part of it."""
        used = self.calculation[:1] if RESULT.search(self.answer) else []
        return [figure for each in used for figure in (each.first, each.second)]
