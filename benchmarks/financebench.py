"""How often a gold page is among the top hits, with all of FinanceBench's reports in one corpus.

Times are warm, and each question is put to a bare vector query and to every retriever in turn.
"""

import argparse
import time
from pathlib import Path

import numpy as np
from intervals import with_interval

from tieout import Corpus, datasets
from tieout.eval.datasets import financebench
from tieout.eval.metrics import hit_rate, recall

SYSTEMS = "keyword,vector,hybrid,graphrag-scored,ppr,gnn,auto"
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
    parser.add_argument("--as-is", action="store_true", help="neither ingest nor build")
    parser.add_argument("-r", default=SYSTEMS, help="retrievers; the first is the baseline")
    arguments = parser.parse_args()
    dataset = financebench.load(arguments.folder)
    questions = (datasets.load(arguments.questions) if arguments.questions else dataset).questions
    results = {name: [] for name in arguments.r.split(",")}
    with Corpus.open(arguments.home) as corpus:
        if not arguments.as_is:
            corpus.ingest(dataset.files)
            corpus.build(llm=False)
        # Other questions warm the server up, so that no cache holds the timed ones.
        warming = datasets.load(Path(__file__).with_name("tuning_auto.jsonl")).questions[::6]
        for question in warming:
            for retriever in (BareVector(), *results):
                corpus.search(question.text, retriever=retriever, k=K)
        bare = BareVector()
        for question in questions:
            corpus.search(question.text, retriever=bare, k=K)
            for name, own in results.items():
                own.append(corpus.search(question.text, retriever=name, k=K))
    print(f"{len(questions)} questions; a bare vector query takes {np.median(bare.ms):.1f} ms")
    print(f"{'':16} {f'hit rate@{K}':22} {'over the baseline':25} {f'recall@{K}':22} time")
    baseline = None
    for name, own in results.items():
        found, share = (
            np.array([metric(q.gold, r.hits) for q, r in zip(questions, own, strict=True)])
            for metric in (hit_rate, recall)
        )
        baseline = found if baseline is None else baseline
        ratio = np.median([result.ms for result in own]) / np.median(bare.ms)
        columns = with_interval(found), with_interval(found - baseline, "+"), with_interval(share)
        print(f"{name:16} {columns[0]:22} {columns[1]:25} {columns[2]:22} {ratio:.1f} x")


if __name__ == "__main__":
    main()
