"""Passage recall on HotpotQA or MuSiQue, with each set's passages as one corpus."""

import argparse
import json
import tempfile
from pathlib import Path

import numpy as np
from intervals import with_interval

from tieout import Corpus, Experiment
from tieout.eval.dataset import Dataset, Gold, Question

SYSTEMS = "keyword,vector,hybrid,raptor,graphrag,graphrag-scored"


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
    parser.add_argument("-r", default=SYSTEMS, help="retrievers; the first is the baseline")
    arguments = parser.parse_args()
    passages, dataset = load(arguments.folder)
    with Corpus.open(arguments.home) as corpus, tempfile.TemporaryDirectory() as scratch:
        file = Path(scratch, f"{dataset.name}.jsonl")
        file.write_text("".join(json.dumps(passage) + "\n" for passage in passages), "utf-8")
        corpus.ingest(file)
        print(corpus.build(llm=False, triples=arguments.triples).layers["entities"].to_dict())
        systems = {name: name for name in arguments.r.split(",")}
        outcomes = Experiment(corpus, dataset, systems, cutoffs=[2, 5]).run().outcomes
    print(f"{'':16} {'recall@2':22} {'recall@5':22} recall@5 over the baseline")
    baseline = None
    for name in systems:
        own = [outcome for outcome in outcomes if outcome.system == name]
        two, five = (np.array([o.scores[f"recall@{k}"] for o in own]) for k in (2, 5))
        baseline = five if baseline is None else baseline
        gain = with_interval(five - baseline, "+")
        print(f"{name:16} {with_interval(two):22} {with_interval(five):22} {gain}")


if __name__ == "__main__":
    main()
