"""FinanceBench's "metrics-generated" questions, asked of its PDFs in one corpus, with no filter.

They are for measuring only, so no question is printed. An answer is right if it rounds to the
published one, in the scale that the question asks for. Each question is also timed against its
search, in turns.
"""

import argparse
import re
import statistics
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from decimal import Decimal
from pathlib import Path

import numpy as np
from intervals import with_interval
from recomputing import recomputes

from tieout import Corpus
from tieout.domain.answer import Answer
from tieout.jsonl import read_lines

SCALES = {"thousand": 10**3, "million": 10**6, "billion": 10**9}


def is_right(answer: Answer, question: str, published: str) -> bool:
    found = re.search(r"-?\d[\d,]*(?:\.\d+)?", published.replace("$", ""))
    if answer.value is None or found is None:
        return False
    expected = Decimal(found[0].replace(",", ""))
    value = answer.value * (answer.scale or 1)
    if "%" in published:
        value *= 1 if answer.unit in ("%", "ppt") else 100
    elif answer.unit == "%":
        value /= 100
    elif scale := next((SCALES[word] for word in SCALES if word in question.lower()), None):
        # Amounts are published as "$1577.00" or "$8.70", whatever they were rounded to.
        value, expected = abs(value) / scale, abs(expected).normalize()
        expected = expected.quantize(1) if expected == int(expected) else expected
    return abs(value - expected) <= Decimal("0.51").scaleb(int(expected.as_tuple().exponent))


def seconds(work: Callable[[str], object], question: str) -> float:
    started = time.perf_counter()
    work(question)
    return time.perf_counter() - started


def print_speed(corpus: Corpus, kinds: dict[str, Sequence[str]]) -> None:
    for kind, questions in kinds.items():
        pairs = [(seconds(corpus.ask, q), seconds(corpus.search, q)) for q in questions]
        median = statistics.median(ask / search for ask, search in pairs)
        total = sum(ask for ask, _ in pairs) / sum(search for _, search in pairs)
        print(f"ask / search, {kind:20} median {median:.2f}, in total {total:.2f} of {len(pairs)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("financebench", type=Path, help="the folder with questions.jsonl and pdfs")
    parser.add_argument("--home", type=Path, required=True, help="a corpus folder of its own")
    arguments = parser.parse_args()
    entries = [line.fields() for line in read_lines(arguments.financebench / "questions.jsonl")]
    outcomes: Counter[tuple[str, bool]] = Counter()
    kinds, sound = defaultdict(list), []
    with Corpus.open(arguments.home) as corpus:
        corpus.ingest(arguments.financebench / "pdfs")
        names = {Path(document.name).stem for document in corpus.status().documents}
        for entry in (entry for entry in entries if entry["doc_name"] in names):
            question, kind = entry["question"], entry["question_type"]
            answer = corpus.ask(question, reader="local")
            corpus.search(question)
            kinds[kind].append(question)
            if answer.status == "verified":
                sound.append(all(recomputes(claim.to_dict()) for claim in answer.claims))
            if kind == "metrics-generated":
                outcomes[answer.status, is_right(answer, question, entry["answer"])] += 1
        rights = np.array([right for _, right in outcomes.elements()], float)
        print(f"right value {with_interval(rights)} of {len(rights)}")
        for (status, right), count in sorted(outcomes.items()):
            print(f"{count:4}  {status}, {'right' if right else 'not right'}")
        print(f"verified answers that recompute: {sum(sound)} of {len(sound)}")
        print_speed(corpus, {**kinds, "all": [q for own in kinds.values() for q in own]})


if __name__ == "__main__":
    main()
