"""How far the raters agree, and what becomes of each question."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any, Literal

import numpy as np

from tieout.eval.audit.sheet import Rating
from tieout.eval.dataset import Question
from tieout.eval.metrics import agreement
from tieout.eval.metrics.resampling import Estimate, Floats, Resampler, interval

Fate = Literal["kept", "rejected", "undecided", "unrated"]
FATES: tuple[Fate, ...] = ("kept", "rejected", "undecided", "unrated")

_FAILS_THAT_REJECT, _LEAST_QUALITY = 2, 2


@dataclass(frozen=True, slots=True)
class Audit:
    """An estimate is None where the ratings do not define it. `fates` are by question id."""

    raters: Sequence[str]
    estimates: dict[str, Estimate | None]
    fates: dict[str, Fate]

    @classmethod
    def of(cls, questions: Sequence[Question], ratings: Sequence[Rating], seed: int = 0) -> "Audit":
        by_question = defaultdict(list)
        for rating in ratings:
            by_question[rating.question].append(rating)
        rated = [question for question in questions if question.id in by_question]
        own = [by_question[question.id] for question in rated]
        resampler = Resampler([question.pack or (question.id,) for question in rated], seed)
        return cls(
            sorted({rating.rater for rating in ratings}),
            _agreement(own, resampler) | _pass_rates(rated, own, resampler),
            {q.id: _fate(q, by_question.get(q.id, [])) for q in questions},
        )

    def with_the_fate(self, fate: Fate) -> list[str]:
        return [question for question, own in self.fates.items() if own == fate]

    def to_dict(self) -> dict[str, Any]:
        estimates = {name: each and each._asdict() for name, each in self.estimates.items()}
        return {"raters": self.raters} | estimates | {f: self.with_the_fate(f) for f in FATES}


def _fate(question: Question, ratings: Sequence[Rating]) -> Fate:
    """A lookup needs no rating, as the verifier has read it back."""
    if not ratings:
        return "kept" if question.family == "lookup" and question.origin else "unrated"
    fails = sum(rating.passes is False for rating in ratings)
    if fails >= _FAILS_THAT_REJECT or _is_useful(ratings) == 0:
        return "rejected"
    return "kept" if _is_grounded(ratings) == 1 else "undecided"


def _is_grounded(ratings: Sequence[Rating]) -> float:
    """By the majority, and NaN without one."""
    lead = sum(1 if rating.passes else -1 for rating in ratings if rating.passes is not None)
    return float(lead > 0) if lead else math.nan


def _is_useful(ratings: Sequence[Rating]) -> float:
    qualities = [rating.quality for rating in ratings if rating.quality]
    return float(fmean(qualities) >= _LEAST_QUALITY) if qualities else math.nan


def _agreement(
    ratings: Sequence[Sequence[Rating]], resampler: Resampler
) -> dict[str, Estimate | None]:
    verdicts = np.array(
        [[sum(r.passes is v for r in own) for v in (True, False)] for own in ratings]
    )
    qualities = np.array([[sum(r.quality == q for r in own) for q in (1, 2, 3)] for own in ratings])
    weights = resampler.weights

    def estimate(measure: Callable[[Floats, Floats], Floats], counts: Floats) -> Estimate | None:
        (value,) = measure(counts, np.ones((1, len(counts))))
        if math.isnan(value):
            return None
        rated_twice = int((counts.sum(axis=1) > 1).sum())
        return Estimate(float(value), *interval(measure(counts, weights)), rated_twice)

    return {
        "gc_percent_agreement": estimate(agreement.percent_agreement, verdicts),
        "gc_gwet_ac1": estimate(agreement.gwet_ac1, verdicts),
        "iq_percent_agreement": estimate(agreement.percent_agreement, qualities),
        "iq_krippendorff_alpha": estimate(agreement.krippendorff_alpha, qualities),
    }


def _pass_rates(
    questions: Sequence[Question], ratings: Sequence[Sequence[Rating]], resampler: Resampler
) -> dict[str, Estimate | None]:
    families = sorted({question.family for question in questions if question.family})
    rates: dict[str, Estimate | None] = {}
    for name, passes in (("gc", _is_grounded), ("iq", _is_useful)):
        for family in [None, *families * (len(families) > 1)]:
            pairs = zip(questions, ratings, strict=True)
            scores = [passes(own) if family in (None, q.family) else math.nan for q, own in pairs]
            estimate = None if np.isnan(scores).all() else resampler.estimate(scores)
            rates["_".join(filter(None, [name, "pass_rate", family]))] = estimate
    return rates
