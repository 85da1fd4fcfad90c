"""From a question and a sheet to the likeliest option, with the chances that it is right."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tieout.answer.learned.forest import Matrix
from tieout.answer.learned.matching import Match
from tieout.answer.learned.model import Model
from tieout.answer.learned.option_features import INTENTS, OptionFeatures
from tieout.answer.learned.options import Option, Options
from tieout.answer.shapes import SHAPES

_FIGURES_KEPT = 8
_SHAPES_KEPT = 4
_LEAST_INTENT = 0.015


@dataclass(frozen=True, slots=True)
class Choice:
    """`presence` is the chance that the sheet has what is asked for at all."""

    match: Match
    option: Option
    presence: float
    confidence: float


def relevance_of(model: Model, match: Match, intent: Matrix) -> dict[int, float]:
    if not match.considered:
        return {}
    chances = model.figures.chances(match.features(intent))
    return dict(zip(match.considered, chances.tolist(), strict=True))


def choose(
    model: Model, match: Match, relevance: dict[int, float], intent: Matrix
) -> Choice | None:
    if not (options := options_for(match, relevance, intent)):
        return None
    features = OptionFeatures(match, relevance, intent)
    rows = features.rows(options)
    best, share, rival = best_of(match, options, model.options.shares(rows))
    judged = features.of_the_best(options[best], rows[best], share, rival)[None]
    presence, right = model.presence.chances(judged)[0], model.rightness.chances(judged)[0]
    return Choice(match, options[best], float(presence), float(presence * right))


def options_for(match: Match, relevance: dict[int, float], intent: Matrix) -> list[Option]:
    ranked = sorted(relevance, key=lambda index: -relevance[index])[:_FIGURES_KEPT]
    likeliest = np.argsort(-intent[: len(SHAPES)], kind="stable")[:_SHAPES_KEPT]
    shapes = [
        INTENTS[i] for place, i in enumerate(likeliest) if place < 2 or intent[i] > _LEAST_INTENT
    ]
    return [option for option in Options(match, ranked).of(shapes) if not _is_idle(match, option)]


def _is_idle(match: Match, option: Option) -> bool:
    """Beside a row of 100%, the shares are printed already."""
    entries = (match.sheet.entries[index] for index in option.figures)
    return option.shape in ("share", "ratio") and any(
        e.is_rate and e.number == 100 for e in entries
    )


def best_of(match: Match, options: Sequence[Option], shares: Matrix) -> tuple[int, float, float]:
    """Its index, the belief in its answer and that in the next. Equal figures are one answer."""
    entries = match.sheet.entries
    answers: dict[object, list[int]] = defaultdict(list)
    for place in np.argsort(-shares, kind="stable")[:20].tolist():
        shape, figures, is_unsigned = options[place]
        numbers = tuple(entries[i].number or entries[i].source.text for i in figures)
        answers[shape, numbers, is_unsigned].append(place)
    beliefs = sorted(((float(shares[p].sum()), p[0]) for p in answers.values()), reverse=True)
    return beliefs[0][1], beliefs[0][0], beliefs[1][0] if len(beliefs) > 1 else 0.0
