"""FinanceBench's questions, asked of its PDFs in one corpus, with no filter.

They are for measuring only, so no question is printed. Each is also timed against its search.
"""

import argparse
import statistics
import time
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

from parts import part, shown
from recomputing import recomputes

from tieout import Corpus, Experiment, datasets


def seconds(work: Callable[[str], object], question: str) -> float:
    started = time.perf_counter()
    work(question)
    return time.perf_counter() - started


def print_speed(corpus: Corpus, kind: str, questions: Sequence[str]) -> None:
    pairs = [(seconds(corpus.ask, q), seconds(corpus.search, q)) for q in questions]
    median = statistics.median(ask / search for ask, search in pairs)
    total = sum(ask for ask, _ in pairs) / sum(search for _, search in pairs)
    print(f"ask / search, {kind:20} median {median:.2f}, in total {total:.2f} of {len(pairs)}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("financebench", type=Path, help="the folder with questions.jsonl and pdfs")
    parser.add_argument("--home", type=Path, required=True, help="a corpus folder of its own")
    arguments = parser.parse_args()
    dataset = datasets.load("financebench", arguments.financebench)
    with Corpus.open(arguments.home) as corpus:
        report = Experiment(corpus, dataset, {"ask": "auto"}, as_ask=True, reader="local").run()
        for level in report.levels:
            own = part(report, lambda question, level=level: question.level == level)
            grades = Counter((o.status, bool(o.scores["correct"])) for o in own.outcomes)
            print(f"{level}: right {shown(own, 'ask', 'correct')}")
            for (status, is_right), count in sorted(grades.items()):
                print(f"{count:4}  {status}, {'right' if is_right else 'not right'}")
            print_speed(corpus, level, [question.text for question in own.questions])
        print_speed(corpus, "all", [question.text for question in dataset.questions])
    sound = [all(map(recomputes, o.claims)) for o in report.outcomes if o.status == "verified"]
    print(f"verified answers that recompute: {sum(sound)} of {len(sound)}")


if __name__ == "__main__":
    main()
