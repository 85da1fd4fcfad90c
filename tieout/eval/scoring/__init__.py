"""From an attempt to its outcome."""

from collections.abc import Sequence
from dataclasses import dataclass

from tieout.eval.attempt import Attempt
from tieout.eval.dataset import Question
from tieout.eval.judges.by_llm import LlmJudge
from tieout.eval.outcome import Cited, Outcome
from tieout.eval.places import Target
from tieout.eval.scoring import answers, blame, evidence, retrieval
from tieout.eval.scoring.likeness import Likeness


@dataclass(frozen=True, slots=True)
class Scorer:
    """A metric applies wherever the question has its gold, so a failure scores 0 on it."""

    cutoffs: Sequence[int]
    likeness: Likeness | None
    judge: LlmJudge | None

    def outcome(
        self, system: str, question: Question, target: Target, attempt: Attempt, was_read: bool
    ) -> Outcome:
        scores: dict[str, float] = {}
        if attempt.hits is not None:
            scores |= retrieval.scores(target, attempt, self.cutoffs)
        answer, cited = attempt.answer, attempt.cited
        if was_read:
            scores |= answers.scores(question, answer) | evidence.scores(target, cited)
            scores |= self._by_models(question, attempt)
        return Outcome(
            system,
            question.id,
            scores | attempt.costs,
            attempt.error,
            blame.cause(question, target, attempt) if scores.get("correct") == 0 else None,
            answer.text if answer else None,
            answer.status if answer else None,
            answer.confidence if answer else None,
            retrieval.retrieved(target, attempt),
            tuple(Cited(str(c), any(gold.holds(c) for gold in target.places)) for c in cited),
            tuple(claim.to_dict() for claim in answer.claims) if answer else (),
        )

    def _by_models(self, question: Question, attempt: Attempt) -> dict[str, float]:
        if question.answer is None:
            return {}
        claims = [claim.text for claim in answers.claims_of(attempt.answer)]
        scores = self.likeness.scores(question, claims) if self.likeness else {}
        if self.judge:
            scores |= self.judge.scores(question.text, question.answer, " ".join(claims))
        return scores
