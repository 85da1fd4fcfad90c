"""Passage recall on HotpotQA or MuSiQue, with each set's passages as one corpus."""

import argparse
import json
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from intervals import with_interval

from tieout import Corpus, Experiment, retrievers
from tieout.eval.dataset import Dataset, Gold, Question
from tieout.eval.report import Outcome

SYSTEMS = "vector,keyword,hybrid,raptor,graphrag,graphrag-scored,ppr,gnn,auto"


def load(folder: Path) -> tuple[list[dict[str, str]], Dataset]:
    """The passages, and questions whose gold pages are their numbers."""
    corpus = json.loads((folder / "corpus.json").read_text("utf-8"))
    is_hotpot = isinstance(corpus, dict)
    passages = (
        [{"title": t, "text": "".join(s)} for t, s in corpus.items()] if is_hotpot else corpus
    )
    pages = {
        (p["title"], None if is_hotpot else p["text"]): page for page, p in enumerate(passages, 1)
    }
    questions = []
    for number, item in enumerate(json.loads((folder / "questions.json").read_text("utf-8"))):
        if is_hotpot:
            keys = {(title, None) for title, _ in item["supporting_facts"]}
        else:
            supporting = (p for p in item["paragraphs"] if p["is_supporting"])
            keys = {(p["title"], p["paragraph_text"]) for p in supporting}
        gold = tuple(Gold(f"{folder.name}.jsonl", pages[key]) for key in keys)
        questions.append(Question(str(number), item["question"], gold))
    return passages, Dataset(folder.name, tuple(questions))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="with corpus.json and questions.json")
    parser.add_argument("--home", type=Path, required=True, help="a corpus folder of its own")
    parser.add_argument("--triples", type=Path, help="an OpenIE file to import")
    parser.add_argument("-r", default=SYSTEMS, help="retrievers")
    parser.add_argument("--ablations", type=Path, help="the output folder of scripts/train_gnn")
    arguments = parser.parse_args()
    passages, dataset = load(arguments.folder)
    with Corpus.open(arguments.home) as corpus, tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, f"{dataset.name}.jsonl")
        file.write_text("".join(json.dumps(passage) + "\n" for passage in passages), "utf-8")
        corpus.ingest(file)
        print(corpus.build(llm=False, triples=arguments.triples).layers["entities"].to_dict())
        systems = {name: name for name in arguments.r.split(",")}
        for name in ("no-messages", "untrained") if arguments.ablations else ():
            systems[f"gnn, {name}"] = retrievers.GNN(arguments.ablations / f"{name}.onnx")
        outcomes = Experiment(corpus, dataset, systems, cutoffs=[2, 5]).run().outcomes
    show(outcomes)


def show(outcomes: Sequence[Outcome]) -> None:
    """Differences are paired by question."""
    if failed := [outcome for outcome in outcomes if outcome.error]:
        print(f"{len(failed)} searches failed, such as: {failed[0]}")

    def recalls(system: str, k: int = 5) -> np.ndarray:
        return np.array([o.scores[f"recall@{k}"] for o in outcomes if o.system == system])

    systems = list(dict.fromkeys(outcome.system for outcome in outcomes))
    against = "gnn" if "gnn" in systems else systems[0]
    print(f"{'':17} {'recall@2':22} {'recall@5':22} {'recall@5, second half':22} less {against}'s")
    for name in systems:
        five = recalls(name)
        columns = map(with_interval, (recalls(name, 2), five, five[len(five) // 2 :]))
        gain = with_interval(five - recalls(against), "+")
        print(f"{name:17}", *(f"{column:22}" for column in columns), gain)


if __name__ == "__main__":
    main()
