"""Lookups, changes and unanswerable questions on real filings, all in one corpus.

The expected figures are model-labelled, from the filings as pdftotext prints them.
"""

import argparse
import json
from collections import Counter
from decimal import Decimal
from pathlib import Path
from typing import Any

from tieout import Corpus
from tieout.domain.answer import Answer


def grade(answer: Answer, expected: dict[str, Any]) -> str:
    if expected["value"] is None:
        return "absent, " + ("declined" if answer.status == "no_answer" else answer.status)
    if answer.value is None:
        return "present, declined"
    same_measure = (answer.unit, answer.scale) == (expected["unit"], expected["scale"])
    right = same_measure and round(answer.value, 4) == Decimal(expected["value"])
    return f"present, {'right' if right else 'wrong'} and {answer.status}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("questions", type=Path)
    parser.add_argument("reports", type=Path, nargs="+")
    parser.add_argument("--home", type=Path, required=True, help="a corpus folder of its own")
    arguments = parser.parse_args()
    grades: Counter[str] = Counter()
    with Corpus.open(arguments.home) as corpus:
        corpus.ingest(arguments.reports)
        for line in arguments.questions.read_text("utf-8").splitlines():
            expected = json.loads(line)
            answer = corpus.ask(expected["question"])
            outcome = grade(answer, expected)
            grades[outcome] += 1
            if outcome not in ("present, right and verified", "absent, declined"):
                print(f"{outcome}: {answer.question}\n    {answer.text}")
    for outcome, count in sorted(grades.items()):
        print(f"{count:4}  {outcome}")


if __name__ == "__main__":
    main()
