"""The LLM reader's set-ups on the demo corpus, with the model that TIEOUT_LLM_MODEL names.

The expected figures are model-labelled, from the demo's sources. None means that there is none.
"""

import argparse
from collections import Counter
from pathlib import Path

from recomputing import recomputes

from tieout import Corpus, Experiment
from tieout.app.demo import corpus_folder
from tieout.eval.dataset import Dataset, Question

REPORT, SHEET = "marlowe-foods-2023.md", "alder-bay-mortgage.pdf"
QUESTIONS = [
    (REPORT, "What was Marlowe's revenue in 2023?", "£431,662 thousand"),
    (REPORT, "How much did Marlowe's inventories change from 2022 to 2023?", "£9,279 thousand"),
    (REPORT, "Why did Marlowe's inventories rise in 2023?", "£9,279 thousand"),
    (REPORT, "What was Marlowe's revenue in 2015?", None),
    (SHEET, "What is the arrangement fee?", "950"),
    (SHEET, "What is the sum of the arrangement fee and the valuation fee?", "1,370"),
    (SHEET, "What is the largest loan that I can get?", "1,200,000"),
    (SHEET, "What is the account closing fee?", None),
]
SETUPS = ("single", "typed", "planner")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--home", type=Path, required=True, help="a corpus folder of its own")
    arguments = parser.parse_args()
    questions = tuple(
        Question(str(number), text, answer=answer, is_answerable=bool(answer), scope=(document,))
        for number, (document, text, answer) in enumerate(QUESTIONS)
    )
    terms = {"cutoffs": [3], "as_ask": True, "few_shot": True, "judge": "numeric"}
    with Corpus.open(arguments.home) as corpus:
        corpus.ingest(corpus_folder())
        for reader in SETUPS:
            dataset = Dataset("llm-reading", questions)
            report = Experiment(corpus, dataset, {"ask": "auto"}, reader=reader, **terms).run()
            for question, outcome in zip(questions, report.outcomes, strict=True):
                assert all(recomputes(c) for c in outcome.claims if c["status"] == "verified")
                print(f"  {question.text}\n    {outcome.status}: {outcome.answer}", flush=True)
            grades = Counter(
                f"{outcome.status} and {'right' if outcome.scores['correct'] else 'wrong'}"
                for outcome in report.outcomes
            )
            print(f"{report.record['models']['reader']}, {reader}:", dict(grades))


if __name__ == "__main__":
    main()
