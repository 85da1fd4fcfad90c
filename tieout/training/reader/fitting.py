"""Each stage is fitted on what the one before says of tables that it has not seen."""

import logging
import zlib
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from tieout.answer.learned import figure_reader, span_reader
from tieout.answer.learned.forest import Forest, Matrix
from tieout.answer.learned.intent import IntentModel, grams_of
from tieout.answer.learned.model import Model
from tieout.answer.learned.option_features import INTENTS, OptionFeatures
from tieout.answer.learned.options import Option
from tieout.training.reader import boosting
from tieout.training.reader.boosting import Flags
from tieout.training.reader.lessons import Lesson, answers

log = logging.getLogger(__name__)
Fitted = TypeVar("Fitted")

_FOLDS = 4


@dataclass(frozen=True, slots=True)
class Trial:
    """What a reader that had not seen a lesson's table made of it."""

    lesson: Lesson
    answer: Option | span_reader.Candidate
    features: Matrix
    is_right: bool


def fit(lessons: Sequence[Lesson]) -> tuple[Model, list[Trial], list[Trial]]:
    """The model, and its trials with figures and with spans."""
    intent, chances = _intent(lessons)
    figures, relevance = _figures(lessons, chances)
    options, with_figures = _options(lessons, chances, relevance)
    spans, with_spans = _spans(lessons, chances)
    forests = figures, options, *_judges(with_figures), spans, *_judges(with_spans)
    return Model(lessons[0].match.common, intent, *forests), with_figures, with_spans


def fold_of(lesson: Lesson) -> int:
    return zlib.crc32(lesson.group.encode()) % _FOLDS


def _crossed(
    lessons: Sequence[Lesson], usable: Sequence[int], fitted: Callable[[list[int]], Fitted]
) -> tuple[Fitted, list[Fitted]]:
    """One fitted on all the usable lessons, and for each lesson one fitted without its fold."""
    folds = [fitted([i for i in usable if fold_of(lessons[i]) != fold]) for fold in range(_FOLDS)]
    return fitted(list(usable)), [folds[fold_of(lesson)] for lesson in lessons]


def _intent(lessons: Sequence[Lesson]) -> tuple[IntentModel, list[Matrix]]:
    grams = [grams_of(lesson.match.asked, lesson.match.sheet.labels) for lesson in lessons]

    def fitted(chosen: list[int]) -> IntentModel:
        seen = Counter(
            gram for gram, _ in {(g, lessons[i].group) for i in chosen for g in grams[i]}
        )
        vectorizer = DictVectorizer()
        rows = vectorizer.fit_transform({g: 1 for g in grams[i] if seen[g] > 2} for i in chosen)
        truth = [INTENTS.index(lessons[i].intent) for i in chosen]
        regression = LogisticRegression(C=2, max_iter=300).fit(rows, truth)
        weights = np.zeros((rows.shape[1] + 1, len(INTENTS)), np.float32)
        weights[-1] = -30  # For a shape that no lesson has.
        weights[:, regression.classes_] = np.vstack([regression.coef_.T, regression.intercept_])
        return IntentModel(vectorizer.feature_names_, weights)

    whole, unseen = _crossed(lessons, [i for i, each in enumerate(lessons) if each.intent], fitted)
    return whole, [model.chances(own) for model, own in zip(unseen, grams, strict=True)]


def _figures(
    lessons: Sequence[Lesson], intents: list[Matrix]
) -> tuple[Forest, list[dict[int, float]]]:
    log.info("ranking figures")
    rows = [each.match.features(intent) for each, intent in zip(lessons, intents, strict=True)]
    truth = {
        i: np.isin(each.match.considered, each.option.figures)
        for i, each in enumerate(lessons)
        if each.option
    }

    def fitted(chosen: list[int]) -> Forest:
        data = np.vstack([rows[i] for i in chosen]), np.concatenate([truth[i] for i in chosen])
        return boosting.classifier(*data, trees=200, depth=7, rate=0.1)

    whole, unseen = _crossed(lessons, list(truth), fitted)
    return whole, [
        dict(zip(each.match.considered, forest.chances(own).tolist(), strict=True))
        if len(own)
        else {}
        for each, forest, own in zip(lessons, unseen, rows, strict=True)
    ]


def _options(
    lessons: Sequence[Lesson], intents: list[Matrix], relevance: list[dict[int, float]]
) -> tuple[Forest, list[Trial]]:
    log.info("ranking options")
    seen = list(zip((lesson.match for lesson in lessons), relevance, intents, strict=True))
    options = [figure_reader.options_for(*own) for own in seen]
    features = [OptionFeatures(*own) for own in seen]
    lists: dict[int, tuple[Matrix, Flags]] = {
        i: (features[i].rows(own), np.array([lessons[i].is_met_by(option) for option in own]))
        for i, own in enumerate(options)
        if own
    }
    whole, unseen = _crossed(
        lessons,
        [i for i, (_, truth) in lists.items() if truth.any()],
        lambda chosen: boosting.ranker([lists[i] for i in chosen], trees=300, depth=7, rate=0.05),
    )
    trials = []
    for i, (rows, truth) in lists.items():
        lesson = lessons[i]
        best, *beliefs = figure_reader.best_of(lesson.match, options[i], unseen[i].shares(rows))
        chosen = options[i][best]
        is_real = lesson.is_present and not lesson.is_generated
        is_right = truth[best] or (is_real and answers(lesson.match, chosen, lesson.exercise))
        judged = features[i].of_the_best(chosen, rows[best], *beliefs)
        trials.append(Trial(lesson, chosen, judged, bool(is_right)))
    return whole, trials


def _spans(lessons: Sequence[Lesson], intents: list[Matrix]) -> tuple[Forest, list[Trial]]:
    log.info("ranking spans")
    found, lists = {}, {}
    for i, lesson in enumerate(lessons):
        match = lesson.match
        if span_reader.is_wanted(intents[i]) and not lesson.is_generated:
            passages = span_reader.Passages(match.asked, match.sheet.pack.paragraphs, match.common)
            candidates, rows = passages.candidates(intents[i])
            if candidates:
                found[i] = candidates
                lists[i] = rows, np.array([overlap_with(lesson, c) >= 0.5 for c in candidates])
    whole, unseen = _crossed(
        lessons,
        [i for i, (_, truth) in lists.items() if truth.any()],
        lambda chosen: boosting.ranker([lists[i] for i in chosen], trees=200, depth=4, rate=0.06),
    )
    trials = []
    for i, (rows, _) in lists.items():
        best, judged = span_reader.best_of(found[i], rows, unseen[i].shares(rows))
        lesson, chosen = lessons[i], found[i][best]
        least = 0.01 if lesson.intent == "prose" else 0.5
        trials.append(Trial(lesson, chosen, judged, overlap_with(lesson, chosen) >= least))
    return whole, trials


def overlap_with(lesson: Lesson, candidate: span_reader.Candidate) -> float:
    if lesson.quote is None or lesson.quote[0] is not candidate.prose:
        return 0.0
    return span_reader.overlap(lesson.quote[1:], candidate.place)


def _judges(trials: Sequence[Trial]) -> tuple[Forest, Forest]:
    """Of whether what is asked for is there, and of whether the answer is right if it is."""
    rows = np.vstack([trial.features for trial in trials])
    is_present = np.array([trial.lesson.is_present for trial in trials])
    is_right = np.array([trial.is_right for trial in trials])
    return (
        boosting.classifier(rows, is_present, trees=150, depth=4, rate=0.05),
        boosting.classifier(rows[is_present], is_right[is_present], trees=150, depth=4, rate=0.04),
    )
