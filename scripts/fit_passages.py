"""Fits the confidence of the passage reader, and prints `WEIGHTS` for tieout/answer/passages.py.

Each question of TAT-QA's tuning part that is answered in its text is asked three ways: of its own
context, of another one, and of all of them.
"""

import argparse
from pathlib import Path
from random import Random

import numpy as np
from sklearn.linear_model import LogisticRegression

from tieout import Corpus
from tieout.answer.passages import best_passage
from tieout.eval.datasets import tatqa
from tieout.retrievers.registry import resolve


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tatqa", type=Path, help="the folder with dev.json")
    parser.add_argument("--home", type=Path, required=True, help="as for reading.py --tuning")
    arguments = parser.parse_args()
    random, rows, rights = Random(0), [], []
    with Corpus.open(arguments.home) as corpus:
        names = [document.name for document in corpus.status().documents]
        for context in (c for c in tatqa.for_training(arguments.tatqa) if c.name in names):
            for exercise in (e for e in context.exercises if e.spans and e.number is None):
                expected = context.paragraphs[exercise.spans[0][0]].split()
                for scope in ([context.name], [random.choice(names)], None):
                    asked = exercise.question, resolve("auto"), 10, scope, None, None, None
                    if best := best_passage(corpus._inquiry(*asked)[0]):
                        rows.append(best.features[1:])
                        rights.append(best.prose.text.split() == expected)
    model = LogisticRegression(C=10).fit(rows, rights)
    print("WEIGHTS =", tuple(round(float(w), 1) for w in (*model.intercept_, *model.coef_[0])))
    sure = model.predict_proba(rows)[:, 1] >= 0.8
    right = np.array(rights)[sure].mean()
    print(f"{sure.sum()} of {len(rows)} reach 0.8, and {right:.2f} of those are right")


if __name__ == "__main__":
    main()
