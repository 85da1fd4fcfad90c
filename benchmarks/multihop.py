"""Passage recall on HotpotQA or MuSiQue, with each set's passages as one corpus."""

import argparse
from pathlib import Path

from parts import part

from tieout import Corpus, Experiment, datasets, retrievers

SYSTEMS = "vector,keyword,hybrid,raptor,graphrag,graphrag-scored,ppr,gnn,auto"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="named hotpotqa or musique")
    parser.add_argument("--home", type=Path, required=True, help="a corpus folder of its own")
    parser.add_argument("--triples", type=Path, help="an OpenIE file to import")
    parser.add_argument("-r", default=SYSTEMS, help="retrievers")
    parser.add_argument("--ablations", type=Path, help="the output folder of scripts/train_gnn")
    arguments = parser.parse_args()
    dataset = datasets.load(arguments.folder.name, arguments.folder)
    systems = {name: name for name in arguments.r.split(",")}
    for name in ("no-messages", "untrained") if arguments.ablations else ():
        systems[f"gnn, {name}"] = retrievers.GNN(arguments.ablations / f"{name}.onnx")
    with Corpus.open(arguments.home) as corpus:
        if arguments.triples:
            # The passages have to be in before their triples can be located.
            Experiment(corpus, dataset.sample(1), {"in": "keyword"}, retrieval_only=True).run()
            print(corpus.build(llm=False, triples=arguments.triples).layers["entities"].to_dict())
        report = Experiment(corpus, dataset, systems, cutoffs=[2, 5], retrieval_only=True).run()
    if report.failures:
        print(f"{len(report.failures)} searches failed, such as: {report.failures[0]}")
    later = part(report, set(dataset.questions[len(dataset.questions) // 2 :]).__contains__)
    against = "gnn" if "gnn" in systems else next(iter(systems))
    print(f"{'':17} {'recall@2':22} {'recall@5':22} {'recall@5, second half':22} less {against}'s")
    for name in systems:
        pairs = ((report, 2), (report, 5), (later, 5))
        columns = (f"{own.estimate(name, f'recall@{k}')!s:22}" for own, k in pairs)
        print(f"{name:17}", *columns, report.difference(name, against, "recall@5"))


if __name__ == "__main__":
    main()
