"""The share of a gold answer's figures that the top 10 hits hold, on Docugami's SEC 10-Q set.

Questions whose reports print none of their figures are left out. Amazon's were not tuned on.
"""

import argparse
from pathlib import Path

from parts import part, shown

from tieout import Corpus, Experiment, datasets

SYSTEMS = "keyword,vector,hybrid,graphrag-scored,ppr,gnn,auto"
METRIC = "figure_recall@10"
HELD_OUT = "AMZN"
PARTS = {
    "Across reports": lambda q: len(q.gold) > 1,
    "Across reports, held out": lambda q: len(q.gold) > 1 and HELD_OUT in q.documents[0],
    "On one report": lambda q: len(q.gold) == 1,
    "On one report, held out": lambda q: len(q.gold) == 1 and HELD_OUT in q.documents[0],
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="with qna_data.csv and docs/")
    parser.add_argument("--home", type=Path, required=True, help="a corpus folder of its own")
    parser.add_argument("-r", default=SYSTEMS, help="retrievers; the first is the baseline")
    arguments = parser.parse_args()
    dataset, names = datasets.load("sec10q", arguments.folder), arguments.r.split(",")
    with Corpus.open(arguments.home) as corpus:
        report = Experiment(corpus, dataset, {n: n for n in names}, retrieval_only=True).run()
    for title, belongs in PARTS.items():
        own = part(report, belongs)
        print(title)
        for name in names:
            print(f"  {name:16} {shown(own, name, METRIC)}", own.difference(name, names[0], METRIC))


if __name__ == "__main__":
    main()
