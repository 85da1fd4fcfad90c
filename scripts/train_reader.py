"""Fits the local reader that tieout ships. docs/reader.md is the model card."""

import argparse
import logging
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from tieout.answer.learned.model import SHIPPED
from tieout.eval.datasets import finqa, tatqa
from tieout.training.reader.course import course
from tieout.training.reader.fitting import Trial, fit

GENERATED_EACH = 35


def report(trials: Sequence[Trial]) -> None:
    outcomes = defaultdict(list)
    for trial in trials:
        lesson = trial.lesson
        if lesson.is_present:
            source = lesson.exercise.kind or ("generated" if lesson.is_generated else "unannotated")
            outcomes[source].append(trial.is_right)
    for source, own in sorted(outcomes.items()):
        print(f"  {source:28} {sum(own) / len(own):.3f} of {len(own):,}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder that holds tatqa and finqa")
    parser.add_argument("--out", type=Path, default=SHIPPED)
    arguments = parser.parse_args()
    logging.basicConfig(level=logging.INFO, format="%(message)s")
    contexts = tatqa.for_training(arguments.data / "tatqa") + finqa.contexts(
        arguments.data / "finqa"
    )
    model, with_figures, _ = fit(course(contexts, GENERATED_EACH))
    model.save(arguments.out)
    print("Right with figures, cross-validated by table:")
    report(with_figures)


if __name__ == "__main__":
    main()
