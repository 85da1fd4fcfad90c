"""The share of a gold answer's figures that the top 10 hits hold, on Docugami's SEC 10-Q set.

A figure is a number with a thousands separator, a decimal point, a currency or a percent sign, so
years, days, quarters and the numbers of lists are none. It counts if the question's source reports
print it. Questions with no such figure are left out. Amazon's questions were not tuned on.
"""

import argparse
import csv
import re
from fnmatch import fnmatch
from pathlib import Path
from typing import NamedTuple

import numpy as np
from intervals import with_interval

from tieout import Corpus

SYSTEMS = "keyword,vector,hybrid,graphrag-scored,ppr,gnn,auto"
K = 10
HELD_OUT = "AMZN"
NUMBER = re.compile(r"(?<![\w.,])(\$ ?)?(\d{1,3}(?:,\d{3})+|\d+)(\.\d+)?(?!\d)( ?%)?")


class Question(NamedTuple):
    text: str
    figures: set[str]
    spans_reports: bool
    is_held_out: bool


def numbers(text: str) -> set[str]:
    return {whole + fraction for _, whole, fraction, _ in NUMBER.findall(text)}


def figures(answer: str) -> set[str]:
    return {
        whole + fraction
        for currency, whole, fraction, percent in NUMBER.findall(answer)
        if currency or fraction or percent or "," in whole
    }


def load(folder: Path, corpus: Corpus) -> list[Question]:
    query = "MATCH (chunk:Chunk) RETURN chunk.document AS name, collect(chunk.text) AS texts"
    printed = {row["name"]: numbers("\n".join(row["texts"])) for row in corpus.cypher(query)}
    questions = []
    with (folder / "qna_data.csv").open(encoding="utf-8-sig", newline="") as file:
        for row in csv.DictReader(file):
            sources = [own for name, own in printed.items() if fnmatch(name, row["Source Docs"])]
            wanted = figures(row["Answer"]) & set().union(*sources)
            is_held_out = HELD_OUT in row["Source Docs"]
            questions.append(Question(row["Question"], wanted, len(sources) > 1, is_held_out))
    return questions


def found(question: Question, retriever: str, corpus: Corpus) -> float:
    hits = corpus.search(question.text, retriever=retriever, k=K)
    return len(question.figures & numbers("\n".join(h.text for h in hits))) / len(question.figures)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="with qna_data.csv and docs/")
    parser.add_argument("--home", type=Path, required=True, help="a corpus folder of its own")
    parser.add_argument("--as-is", action="store_true", help="neither ingest nor build")
    parser.add_argument("-r", default=SYSTEMS, help="retrievers; the first is the baseline")
    arguments = parser.parse_args()
    with Corpus.open(arguments.home) as corpus:
        if not arguments.as_is:
            corpus.ingest(arguments.folder / "docs")
            corpus.build(llm=False)
        every = load(arguments.folder, corpus)
        questions = [question for question in every if question.figures]
        scores = {
            name: np.array([found(question, name, corpus) for question in questions])
            for name in arguments.r.split(",")
        }
    print(f"{len(questions)} of {len(every)} questions have a printed figure")
    spans = np.array([question.spans_reports for question in questions])
    held_out = np.array([question.is_held_out for question in questions])
    parts = {
        "Across reports": spans,
        "Across reports, held out": spans & held_out,
        "On one report": ~spans,
        "On one report, held out": ~spans & held_out,
    }
    baseline = next(iter(scores.values()))
    for title, part in parts.items():
        print(f"{title}: {part.sum()} questions")
        for name, own in scores.items():
            gain = with_interval((own - baseline)[part], "+")
            print(f"  {name:16} {with_interval(own[part]):22} {gain}")


if __name__ == "__main__":
    main()
