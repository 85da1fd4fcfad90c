"""The LLM reader's set-ups on the demo corpus, with the model that TIEOUT_LLM_MODEL names.

The expected figures are model-labelled, from the demo's sources. None means that there is none.
"""

import argparse
import time
from collections import Counter
from decimal import Decimal
from pathlib import Path

from recomputing import recomputes

from tieout import Corpus
from tieout.app.demo import corpus_folder

REPORT, SHEET = "marlowe-foods-2023.md", "alder-bay-mortgage.pdf"
QUESTIONS = [
    (REPORT, "What was Marlowe's revenue in 2023?", "431662"),
    (REPORT, "How much did Marlowe's inventories change from 2022 to 2023?", "9279"),
    (REPORT, "Why did Marlowe's inventories rise in 2023?", "9279"),
    (REPORT, "What was Marlowe's revenue in 2015?", None),
    (SHEET, "What is the arrangement fee?", "950"),
    (SHEET, "What is the sum of the arrangement fee and the valuation fee?", "1370"),
    (SHEET, "What is the largest loan that I can get?", "1200000"),
    (SHEET, "What is the account closing fee?", None),
]
SETUPS = [("single", True), ("typed", True), ("planner", True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--home", type=Path, required=True, help="a corpus folder of its own")
    arguments = parser.parse_args()
    with Corpus.open(arguments.home) as corpus:
        corpus.ingest(corpus_folder())
        for reader, few_shot in SETUPS:
            outcomes: Counter[str] = Counter()
            started = time.perf_counter()
            for document, question, expected in QUESTIONS:
                answer = corpus.ask(
                    question, documents=[document], reader=reader, few_shot=few_shot, k=3
                )
                verified = [claim for claim in answer.claims if claim.status == "verified"]
                assert all(recomputes(claim.to_dict()) for claim in verified)
                is_right = answer.value == Decimal(expected) if expected else not answer.claims
                outcomes[f"{answer.status} and {'right' if is_right else 'wrong'}"] += 1
                print(
                    f"  {question}\n    {answer.status}: {answer.text} [{answer.reason}]",
                    flush=True,
                )
            minutes = (time.perf_counter() - started) / 60
            print(
                f"{answer.reader}, {reader}{', few-shot' * few_shot}:",
                dict(outcomes),
                f"{minutes:.0f} min",
            )


if __name__ == "__main__":
    main()
