"""The shapes of the model's replies."""

from typing import Literal

from pydantic import BaseModel

from tieout.models.llm.lists import at_most

Family = Literal["lookup", "arithmetic", "insight"]


class Quote(BaseModel):
    paragraph: str
    words: str


class ProposedStep(BaseModel):
    op: str
    inputs: list[str] = at_most(12)


class ProposedClaim(BaseModel):
    cells: list[str] = at_most(12)
    quotes: list[Quote] = at_most(3)
    steps: list[ProposedStep] = at_most(8)
    text: str


class Proposal(BaseModel):
    claims: list[ProposedClaim] = at_most(6)


class ReasonedProposal(BaseModel):
    """The reasoning comes first, so that the claims can follow from it."""

    reasoning: str
    claims: list[ProposedClaim] = at_most(6)


class Classified(BaseModel):
    family: Family


class Outline(BaseModel):
    family: Family
    steps: list[str] = at_most(5)


class Review(BaseModel):
    answers_the_question: bool
    objection: str
