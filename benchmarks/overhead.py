"""What the harness adds to the time of the searches and answers themselves, within one run.

It covers checking the corpus, locating the gold evidence, scoring, storing and the statistics.
"""

import argparse
import time
from pathlib import Path

from tieout import Corpus, Experiment, datasets

FOUR = "vector,raptor,graphrag,gnn"
RUNS = [(FOUR, False), (FOUR, True), ("auto", False), ("vector", False), ("vector", True)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dataset")
    parser.add_argument("folder", type=Path, nargs="?")
    parser.add_argument("--home", type=Path, required=True, help="a corpus folder of its own")
    arguments = parser.parse_args()
    dataset = datasets.load(arguments.dataset, arguments.folder)
    with Corpus.open(arguments.home) as corpus:
        # This ingests and builds what is due, and warms the server up.
        Experiment(corpus, dataset.sample(10), {name: name for name in FOUR.split(",")}).run()
        for names, retrieval_only in RUNS:
            started = time.perf_counter()
            systems = {name: name for name in names.split(",")}
            experiment = Experiment(corpus, dataset, systems, retrieval_only=retrieval_only)
            report = experiment.run(resume=False)
            report.to_dict()
            whole = time.perf_counter() - started
            scores = (outcome.scores for outcome in report.outcomes)
            own = sum(each["retrieval_ms"] + each.get("reading_ms", 0) for each in scores) / 1000
            what = f"{names}, {'searching' if retrieval_only else 'answering'}"
            print(f"{what:40} queries {own:5.1f} s, the harness adds {whole / own - 1:.0%}")


if __name__ == "__main__":
    main()
