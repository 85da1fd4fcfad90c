"""The metrics that compare meaning: BERTScore, and ARQA's semantic and claim F1."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from tieout.eval.dataset import Question
from tieout.eval.metrics import arqa, bertscore
from tieout.models.token_vectors import TokenModel

_TEXTS_KEPT = 64


class Likeness:
    def __init__(self, model: TokenModel) -> None:
        # A question's gold comes up for each system, and systems often give the same answer.
        self._tokens = lru_cache(_TEXTS_KEPT)(model.token_vectors)

    def scores(self, question: Question, claims: Sequence[str]) -> dict[str, float]:
        found = {"bertscore": self._f1(" ".join(claims), question.answer or "")}
        if question.family == "insight" or question.claims:
            found["semantic_f1"] = found["bertscore"]
        if question.claims:
            found["claim_f1"] = self._claim_f1(claims, question.claims) if claims else 0.0
        return found

    def _f1(self, candidate: str, gold: str) -> float:
        return bertscore.f1(self._tokens(candidate), self._tokens(gold)) if candidate else 0.0

    def _claim_f1(self, claims: Sequence[str], gold: Sequence[str]) -> float:
        ours, theirs = (
            np.array([self._tokens(t).mean(axis=0) for t in own]) for own in (claims, gold)
        )
        lengths = np.outer(np.linalg.norm(ours, axis=1), np.linalg.norm(theirs, axis=1))
        return arqa.claim_f1(
            ours @ theirs.T / lengths, [[self._f1(c, g) for g in gold] for c in claims]
        )
