"""The local reader on TAT-QA: each context is ingested as a Markdown file and named in the filter.

The questions, answers and evidence are those of TAT-QA's annotators. The unanswerable questions
are made from them by putting in a year or a row label that the context does not have.
"""

import argparse
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from decimal import Decimal
from pathlib import Path
from random import Random

import numpy as np
from parts import part, shown
from recomputing import recomputes

from tieout import Corpus, Experiment
from tieout.eval.context import Context, Exercise
from tieout.eval.dataset import Question
from tieout.eval.datasets import tatqa
from tieout.eval.metrics.resampling import Resampler
from tieout.eval.outcome import Outcome
from tieout.eval.report import Report

YEAR = re.compile(r"(?<!\d)(?:19|20)\d\d(?!\d)")
THRESHOLDS = (0.1, 0.3, 0.5, 0.6, 0.7, 0.8, 0.9, 0.95)
MEASURES = [
    ("arithmetic", "value_accuracy", lambda q: q.level.startswith("arithmetic")),
    ("arithmetic", "cell_f1", lambda q: q.level.startswith("arithmetic")),
    ("numbers in tables", "value_accuracy", lambda q: q.level.startswith("span") and q.cells),
    ("spans of text", "span_f1", lambda q: q.level == "span from text"),
    ("all", "tatqa_em", lambda q: q.tatqa),
    ("all", "tatqa_f1", lambda q: q.tatqa),
    ("absent period", "answered", lambda q: q.level == "period"),
    ("absent item", "answered", lambda q: q.level == "item"),
    ("absent period or item", "answered", lambda q: not q.is_answerable),
    ("absent period or item", "verified", lambda q: not q.is_answerable),
]


def unanswerable(
    context: Context, labels: Sequence[str], random: Random
) -> Iterator[tuple[str, str]]:
    whole = context.markdown().casefold()
    years = list(map(int, YEAR.findall(whole)))
    rows = sorted((row[0].strip() for row in context.grid[1:]), key=len, reverse=True)
    for exercise in (each for each in context.exercises if each.number is not None):
        question = exercise.question
        if years and (asked := YEAR.findall(question)):
            absent = (y for y in range(int(asked[0]) - 1, 0, -1) if y not in years)
            yield "period", question.replace(asked[0], str(next(absent)))
        named = (
            r for r in rows if len(r) > 5 and not YEAR.search(r) and r.lower() in question.lower()
        )
        if own := next(named, None):
            # Some word of it is nowhere in the context, so it is no row of it in other words.
            absent_rows = [
                r for r in labels if any(w[:5] not in whole for w in r.split() if len(w) > 4)
            ]
            other = random.choice(absent_rows)
            yield "item", re.sub(re.escape(own), other, question, count=1, flags=re.I)


def absent_questions(contexts: Sequence[Context]) -> Iterator[Question]:
    random = Random(0)
    rows = {row[0].strip().lower() for context in contexts for row in context.grid[1:]}
    labels = sorted(row for row in rows if re.fullmatch(r"[a-z ,-]{8,60}", row))
    for context in contexts:
        about = {"is_answerable": False, "scope": (context.name,), "pack": context.name}
        for number, (kind, text) in enumerate(unanswerable(context, labels, random)):
            yield Question(f"{context.name}-{number}", text, level=kind, **about)


def is_sound(outcome: Outcome) -> bool:
    """Verified, or doubted for nothing but its confidence."""
    reasons = [claim["reason"] for claim in outcome.claims]
    return bool(reasons) and all(not r or "reader's confidence" in r for r in reasons)


def is_right(outcome: Outcome, exercise: Exercise) -> bool:
    """Stricter than `value_accuracy`, which also takes a ratio for its percentage."""
    (value, scale), *others = [(c["value"], c["scale"]) for c in outcome.claims] or [(None, 1)]
    return value is not None and not others and exercise.has_value(Decimal(value), scale)


def print_values(report: Report, contexts: Sequence[Context]) -> None:
    exercises = {exercise.id: exercise for context in contexts for exercise in context.exercises}
    pairs = zip(report.questions, report.outcomes, strict=True)
    graded = [(q, o, is_right(o, exercises[q.id])) for q, o in pairs if q.figure]
    for title, metric, belongs in MEASURES:
        if metric == "value_accuracy":
            packs, rights = zip(*((q.pack, r) for q, _, r in graded if belongs(q)), strict=True)
            print(f"{title:22} {'right value':15} {Resampler(packs).estimate(rights)}")
    print_curve([(question.pack, outcome, right) for question, outcome, right in graded])


def print_curve(numeric: Sequence[tuple[str, Outcome, bool]]) -> None:
    print(f"Of {len(numeric)} questions with a number for an answer:")
    for least in THRESHOLDS:
        kept = [
            (pack, right) for pack, o, right in numeric if is_sound(o) and o.confidence >= least
        ]
        precision = Resampler([pack for pack, _ in kept]).estimate([right for _, right in kept])
        share = len(kept) / len(numeric)
        print(f"  from confidence {least:.2f}: {share:.3f} verified, precision {precision}")
    stated = np.array([(o.confidence, right) for _, o, right in numeric if o.scores["answered"]])
    fifths = np.minimum(stated[:, 0] * 5, 4).astype(int)
    for fifth in sorted(set(fifths)):
        confidence, right = stated[fifths == fifth].mean(axis=0)
        print(f"  mean confidence {confidence:.2f}: {right:.2f} of {(fifths == fifth).sum()} right")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tatqa", type=Path, help="the folder with dev.json")
    parser.add_argument("--home", type=Path, required=True, help="a corpus folder of its own")
    parser.add_argument(
        "--tuning", type=Path, metavar="PAGE", help="use the other dev contexts, and write a report"
    )
    arguments = parser.parse_args()
    contexts = tatqa.held_out(arguments.tatqa)
    if arguments.tuning:
        contexts = [c for c in tatqa.for_training(arguments.tatqa) if c.name.startswith("dev")]
    dataset = tatqa.dataset("tatqa", contexts)
    dataset = replace(dataset, questions=(*dataset.questions, *absent_questions(contexts)))
    with Corpus.open(arguments.home) as corpus:
        report = Experiment(corpus, dataset, {"ask": "auto"}, as_ask=True, reader="local").run()
    for title, metric, belongs in MEASURES:
        print(f"{title:22} {metric:15} {shown(part(report, belongs), 'ask', metric)}")
    sound = [all(map(recomputes, o.claims)) for o in report.outcomes if is_sound(o)]
    print(f"verified answers that recompute: {sum(sound)} of {len(sound)}")
    print_values(report, contexts)
    if arguments.tuning:
        report.save(arguments.tuning)


if __name__ == "__main__":
    main()
