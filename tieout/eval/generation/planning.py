"""ARQA's planner. It picks a row before it asks: else a small model asks about the focus points."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from pydantic import BaseModel, Field, create_model

from tieout.answer.llm.exhibits import Exhibits
from tieout.domain.evidence import Pack
from tieout.eval.dataset import Family
from tieout.eval.generation.drafts import UnfitError
from tieout.models.llm import Llm, NoReplyError, Prompts, Request
from tieout.models.llm.lists import at_most
from tieout.text.causes import MOVEMENT
from tieout.text.terms import terms

# ARQA's questions are about half lookups, and a quarter each of the others.
_MOST_A_PACK: dict[Family, int] = {"lookup": 2, "arithmetic": 1, "insight": 1}
_IN_A_PARAGRAPH = "(paragraph)"
_REPLY_TOKENS = 400


class Intent(BaseModel):
    row: str
    question: str

    def why_astray(self) -> str | None:
        row = terms(self.row)
        is_astray = self.row != _IN_A_PARAGRAPH and 2 * len(row & terms(self.question)) < len(row)
        return f"it is not about its row, “{self.row}”" if is_astray else None

    def part_of(self, pack: Pack, family: Family) -> Pack:
        """The rows that it names, and the paragraphs if it needs them: less to go wrong among."""
        assert pack.table is not None
        named = terms(f"{self.row} {self.question}")
        cells = tuple(c for c in pack.table.cells if terms("".join(c.row_path[-1:])) <= named)
        if self.row == _IN_A_PARAGRAPH or not cells:
            return pack
        paragraphs = pack.paragraphs if family == "insight" else ()
        return Pack(pack.document, replace(pack.table, cells=cells), paragraphs)


def planned(
    exhibits: Exhibits, focus: Sequence[str], llm: Llm, prompts: Prompts
) -> list[tuple[Family, Intent]]:
    """No insight is planned where no paragraph speaks of a movement."""
    has_a_movement = any(MOVEMENT.search(prose.text) for prose in exhibits.paragraphs.values())
    most = {f: count for f, count in _MOST_A_PACK.items() if has_a_movement or f != "insight"}
    data = f"Focus points: {'; '.join(focus)}\n\n{exhibits.text}"
    shape = _shape(exhibits, most)
    (plan,) = llm.each([Request(prompts.messages("generate-plan", data), shape, _REPLY_TOKENS)])
    if isinstance(plan, NoReplyError):
        raise UnfitError("reply", str(plan))
    if intents := [(f, intent) for f, count in most.items() for intent in getattr(plan, f)[:count]]:
        return intents
    raise UnfitError("reply", "the plan has no question")


def _shape(exhibits: Exhibits, most: dict[Family, int]) -> type[BaseModel]:
    # OpenAI's server refuses a double quote in a schema's strings.
    labels = (e.cell.row_path[-1] for e in exhibits.cells.values() if e.cell.row_path)
    rows: list[Any] = list(dict.fromkeys(label.replace('"', "'") for label in labels))
    rows += [_IN_A_PARAGRAPH] * bool(exhibits.paragraphs or not rows)
    row = str, Field(json_schema_extra={"enum": rows})
    intent: Any = create_model("Intent", __base__=Intent, row=row)
    lists: dict[str, Any] = {family: (list[intent], at_most(n)) for family, n in most.items()}
    return create_model("Plan", **lists)
