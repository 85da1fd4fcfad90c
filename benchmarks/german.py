"""How often English questions find the right page of German reports, with each of two embedders.

The pages are model-labelled. The second embedder needs the extra `sentence-transformers`.
"""

import argparse
import logging
from pathlib import Path

from tieout import Corpus, Experiment, datasets

MULTILINGUAL = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
QUESTIONS = Path(__file__).with_name("german_questions.jsonl")
RETRIEVERS = ("vector", "keyword", "hybrid")
CUTOFFS = (1, 5, 10)


def measure(corpus: Corpus) -> None:
    systems = {name: name for name in RETRIEVERS}
    report = Experiment(
        corpus, datasets.load(QUESTIONS), systems, cutoffs=CUTOFFS, retrieval_only=True
    ).run()
    for name in RETRIEVERS:
        own = [outcome.scores for outcome in report.outcomes if outcome.system == name]
        found = (f"top {k}: {sum(s[f'hit_rate@{k}'] for s in own):2.0f}" for k in CUTOFFS)
        print(f"  {name:8}", *found, f"of {len(own)}", sep="  ")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reports", type=Path, help="the folder of the German reports")
    parser.add_argument("--home", type=Path, required=True, help="a corpus folder of its own")
    parser.add_argument("--model", default=MULTILINGUAL)
    arguments = parser.parse_args()
    logging.basicConfig(level=logging.WARNING)
    with Corpus.open(arguments.home) as corpus:
        if failed := corpus.ingest(arguments.reports).failed:
            raise SystemExit(f"{failed[0].document}: {failed[0].error}")
        for model in ("default", arguments.model):
            print(corpus.reembed(model).embedder)
            measure(corpus)


if __name__ == "__main__":
    main()
