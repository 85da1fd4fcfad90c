"""Trains the GNN that tieout ships, and its two ablations. docs/gnn.md is the model card."""

import argparse
import logging
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from tieout import Corpus
from tieout.app.demo import corpus_folder
from tieout.database import Database
from tieout.domain.search import Scope
from tieout.eval.dataset import Question
from tieout.eval.datasets.multihop import musique_train
from tieout.models.minilm import MiniLm
from tieout.settings import Settings
from tieout.training import checkpoints, fitting
from tieout.training.examples import Example, examples_of
from tieout.training.network import Network, Shape
from tieout.training.splits import split_questions
from tieout.training.synthesis import synthesise

# None is in a benchmark, or from a company whose questions are held out there.
REPORTS = (
    "factsheet",
    "ixbrl/apple-10k.html",
    "ixbrl/apple-10q-2025-03-29.htm",
    "markdown/apple-10q-2024-06-29.md",
    "multicolumn/goldman-sachs-annual-report-2016.pdf",
    "xlsx/advanced-energy-10k-2022.xlsx",
)
FROM_PASSAGES, FROM_REPORTS, REPEATS = 900, 1000, 2
EPOCHS, RATE = 6, 3e-3


def examples(
    home: Path, files: Sequence[Path], given: Sequence[Question], synthetic: int, seed: int
) -> tuple[list[Example], list[Example]]:
    """Those to train on, and those held out."""
    with Corpus.open(home) as corpus:
        corpus.ingest(files)
        corpus.build(llm=False, only=["entities", "communities"])
        with corpus._viewing() as view:
            graph = view.projection(Scope())
            own, held_out = split_questions(given, seed)
            judged = [gold.page for question in held_out for gold in question.gold]
            is_usable = ~np.isin(graph.pages[graph.page_of], judged)
            made = synthesise(graph, view, is_usable, synthetic, seed)
            training = examples_of(own, graph, view) * REPEATS + examples_of(made, graph, view)
            parts = training, examples_of(held_out, graph, view)
    Database(Settings.read(home)).stop()
    return parts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with musique-train/ and documents/")
    parser.add_argument("output", type=Path, help="a folder for the corpora and checkpoints")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    data, output, seed = arguments.data, arguments.output, arguments.seed
    logging.basicConfig(format="%(message)s")
    fitting.log.setLevel(logging.INFO)
    output.mkdir(parents=True, exist_ok=True)
    dataset = musique_train(data / "musique-train")
    ((name, passages),) = dataset.texts.items()
    (file := output / name).write_text(passages, "utf-8")
    reports = [corpus_folder(), *(data / "documents" / name for name in REPORTS)]
    training, held_out = examples(
        output / "passages", [file], dataset.questions, FROM_PASSAGES, seed
    )
    training += examples(output / "reports", reports, (), FROM_REPORTS, seed)[0]
    embedder, first = MiniLm(Settings.read(output).cache).record, training[0].inputs
    shape = Shape(embedder.dimensions, first.node_features.shape[1], first.edge_features.shape[1])
    variants = {
        "gnn": (shape, EPOCHS),
        "no-messages": (replace(shape, layers=0), EPOCHS),
        "untrained": (shape, 0),
    }
    for name, (own_shape, epochs) in variants.items():
        with fitting.seeded(seed):
            network = Network(own_shape)
            fitting.fit(network, training, epochs, RATE, seed)
        recall = np.mean([e.recall(fitting.logits_of(network, e)) for e in held_out])
        checkpoints.save(network, embedder, output / f"{name}.onnx", epochs=epochs, seed=seed)
        size = sum(weights.numel() for weights in network.parameters())
        print(f"{name}: {size:,} parameters, recall@5 {recall:.3f} on {len(held_out)} held out")


if __name__ == "__main__":
    main()
