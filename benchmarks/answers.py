"""Lookups, changes and unanswerable questions on real filings, all in one corpus.

The expected figures are model-labelled, from the filings as pdftotext prints them.
"""

import argparse
from collections import Counter
from pathlib import Path

from tieout import Corpus, Experiment, datasets
from tieout.eval.dataset import Question
from tieout.eval.outcome import Outcome


def grade(question: Question, outcome: Outcome) -> str:
    if not question.is_answerable:
        return "absent, " + ("declined" if outcome.status == "no_answer" else str(outcome.status))
    if outcome.status == "no_answer":
        return "present, declined"
    return (
        f"present, {'right' if outcome.scores['value_accuracy'] else 'wrong'} and {outcome.status}"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("questions", type=Path)
    parser.add_argument("reports", type=Path, nargs="+")
    parser.add_argument("--home", type=Path, required=True, help="a corpus folder of its own")
    arguments = parser.parse_args()
    dataset = datasets.load(arguments.questions)
    with Corpus.open(arguments.home) as corpus:
        corpus.ingest(arguments.reports)
        report = Experiment(corpus, dataset, {"ask": "auto"}, as_ask=True, reader="local").run()
    grades = list(map(grade, report.questions, report.outcomes))
    for own, question, outcome in zip(grades, report.questions, report.outcomes, strict=True):
        if own not in ("present, right and verified", "absent, declined"):
            print(f"{own}: {question.text}\n    {outcome.answer}")
    for own, count in sorted(Counter(grades).items()):
        print(f"{count:4}  {own}")


if __name__ == "__main__":
    main()
