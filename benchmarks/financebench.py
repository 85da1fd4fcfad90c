"""How often a gold page is among the top hits, with all of FinanceBench's reports in one corpus.

Times are warm, and each question is put to a bare vector query and to every retriever in turn.
"""

import argparse
import time
from dataclasses import replace
from pathlib import Path
from statistics import median

from tieout import Corpus, Experiment, datasets

SYSTEMS = "keyword,vector,hybrid,raptor,graphrag,graphrag-scored,ppr,gnn,auto"
K = 5


class BareVector:
    """Times the embedding of a question and one query of the index, and nothing around them."""

    def __init__(self) -> None:
        self.ms: list[float] = []

    def retrieve(self, question, *, k, scope, corpus):
        started = time.perf_counter()
        hits = corpus.nearest_chunks(corpus.embed_question(question), k=k, scope=scope)
        self.ms.append(1000 * (time.perf_counter() - started))
        return hits


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="with questions.jsonl and pdfs/")
    parser.add_argument("--home", type=Path, required=True, help="a corpus folder of its own")
    parser.add_argument("--questions", type=Path, help="other questions on the same reports")
    parser.add_argument("-r", default=SYSTEMS, help="retrievers; the first is the baseline")
    arguments = parser.parse_args()
    dataset = datasets.load("financebench", arguments.folder)
    # Other questions warm the server up, so that no cache holds the timed ones.
    others = datasets.load(Path(__file__).with_name("tuning_auto.jsonl"))
    warming = replace(others, questions=others.questions[::6], files=dataset.files)
    timed = datasets.load(arguments.questions) if arguments.questions else dataset
    names = arguments.r.split(",")
    with Corpus.open(arguments.home) as corpus:
        for questions in (warming, timed):
            systems = {"bare": (bare := BareVector())} | {name: name for name in names}
            experiment = Experiment(corpus, questions, systems, cutoffs=[K], retrieval_only=True)
            report = experiment.run(resume=False)
    print(f"{len(report.questions)} questions; a bare vector query takes {median(bare.ms):.1f} ms")
    print(f"{'':16} {f'hit rate@{K}':22} {'over the baseline':25} {f'recall@{K}':22} time")
    for name in names:
        found, share = (report.estimate(name, f"{m}@{K}") for m in ("hit_rate", "recall"))
        gain = report.difference(name, names[0], f"hit_rate@{K}")
        ratio = report.systems[name]["median_ms"] / median(bare.ms)
        print(f"{name:16} {found!s:22} {gain!s:25} {share!s:22} {ratio:.1f} x")


if __name__ == "__main__":
    main()
