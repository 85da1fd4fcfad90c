"""FinDoc-RAG's two judges: correct or not over three runs, and L3Score."""

import math
from collections.abc import Sequence

from pydantic import BaseModel

from tieout.models.llm import Llm, NoProbabilitiesError, NoReplyError, Prompts, Request

RUNS = 3
_REPLY_TOKENS = 150
_YES, _NO = ("yes", "yeah"), ("no",)
_LEAST_CHANCE = 1e-8


class Verdict(BaseModel):
    """The reason comes first, so that the verdict can follow from it."""

    reason: str
    correct: bool


class LlmJudge:
    """`unusable` counts the replies that gave no verdict. Each of them counts as incorrect."""

    def __init__(self, llm: Llm, prompts: Prompts) -> None:
        self._llm, self._prompts = llm, prompts
        self.model, self.unusable = llm.model, 0
        self.why_no_l3score: str | None = None

    def scores(self, question: str, gold: str, candidate: str) -> dict[str, float]:
        if not candidate:
            return {"llm_judge": 0.0, "l3score": 0.0}
        data = f"Question: {question}\n\nReference answer: {gold}\n\nCandidate answer: {candidate}"
        messages = self._prompts.messages("judge", data)
        runs = [Request(messages, Verdict, _REPLY_TOKENS, draw=run + 1) for run in range(RUNS)]
        verdicts = [reply for reply in self._llm.each(runs) if isinstance(reply, Verdict)]
        self.unusable += RUNS - len(verdicts)
        return {"llm_judge": sum(verdict.correct for verdict in verdicts) / RUNS} | self._l3(data)

    def _l3(self, data: str) -> dict[str, float]:
        if self.why_no_l3score:
            return {}
        try:
            tokens = self._llm.first_tokens(self._prompts.messages("judge-word", data))
        except NoProbabilitiesError as error:
            self.why_no_l3score = str(error)
            return {}
        except NoReplyError:
            self.unusable += 1
            return {"l3score": 0.0}
        return {"l3score": l3score([(token, math.exp(log)) for token, log in tokens])}


def l3score(likeliest: Sequence[tuple[str, float]]) -> float:
    """From the five likeliest first tokens, in order, with their probabilities."""
    yes, no = (
        next((chance for token, chance in likeliest if token.strip().lower() in words), None)
        for words in (_YES, _NO)
    )
    if yes is None and no is None:
        return 0.0
    chances = [chance for _, chance in likeliest]
    unseen = max(_LEAST_CHANCE, min(chances[-1], 1 - sum(chances)))
    yes, no = (unseen if chance is None else chance for chance in (yes, no))
    return yes / (yes + no)
