"""Adapting the GNN to one corpus."""

import logging
import os
from collections.abc import Sequence
from importlib.util import find_spec
from statistics import fmean
from typing import NamedTuple

import numpy as np

from tieout.corpus import Corpus
from tieout.domain.errors import InputError, ModelError
from tieout.domain.search import Scope
from tieout.domain.training import TrainReport
from tieout.eval import datasets
from tieout.eval.dataset import Dataset, Gold, Question
from tieout.graph.projection.arrays import Projection
from tieout.models.gnn import Checkpoint
from tieout.retrievers.gnn import checkpoint_of
from tieout.retrievers.layered import LayeredView, at_least
from tieout.training.examples import Example, examples_of
from tieout.training.splits import HELD_OUT, apart_from, held_out_chunks, split_questions
from tieout.training.synthesis import synthesise

log = logging.getLogger(__name__)

_EXTRA = ("torch", "torch_geometric", "onnxscript")
_FEWEST_HELD_OUT = 10
_MOST_REPEATS = 4
_RATE = 5e-4


class _Parts(NamedTuple):
    training: list[Example]
    held_out: list[Example]
    validated_on: str


def train(
    corpus: Corpus,
    questions: Dataset | str | os.PathLike[str] | None = None,
    *,
    synthetic: int = 800,
    epochs: int = 3,
    seed: int = 0,
    device: str | None = None,
) -> TrainReport:
    """Adapt the corpus's GNN, and keep the result only if it wins on held-out questions.

    It learns from `synthetic` questions made from the graph, and from yours if you give any.
    """
    at_least(0, synthetic=synthetic, seed=seed)
    at_least(1, epochs=epochs)
    if questions is not None and not isinstance(questions, Dataset):
        questions = datasets.load(questions)
    if not all(map(find_spec, _EXTRA)):
        raise ModelError('training needs `pip install ".[train]"` in your clone of tieout')
    corpus._check_any_document()
    with corpus._viewing() as view:
        graph, current = view.projection(Scope()), checkpoint_of(view)
        for warning in view.warnings:
            log.warning("warning: %s", warning)
        given = _checked(questions, graph) if questions else ()
        from tieout.training import checkpoints, fitting

        device = fitting.chosen_device(device)
        parts = _parts(given, synthetic, seed, graph, view)
    with fitting.seeded(seed):
        network = checkpoints.load(current, view.embedder).to(device)
        fitting.fit(network, parts.training, epochs, _RATE, seed)
    before = _recalls_so_far(current, parts.held_out, view)
    after = [example.recall(fitting.logits_of(network, example)) for example in parts.held_out]
    kept, path = wins(before, after), view.resources.checkpoint
    sizes = len(set(map(id, parts.training))), len(parts.held_out)
    scores = fmean(before), fmean(after)
    report = TrainReport(
        kept, str(path) if kept else None, *scores, *sizes, parts.validated_on, device
    )
    if kept:
        facts = {"recall": scores, "questions": sizes, "epochs": epochs, "seed": seed}
        checkpoints.save(network, view.embedder, path, **facts)
    return report


def wins(before: Sequence[float], after: Sequence[float]) -> bool:
    """By more than the gain's standard error, which luck alone seldom gives."""
    gains = np.subtract(after, before)
    return bool(gains.mean() > gains.std(ddof=1) / np.sqrt(len(gains)))


def _checked(questions: Dataset, graph: Projection) -> Sequence[Question]:
    stored = set(graph.documents.tolist())
    documents, pages = graph.documents[graph.document_of], graph.pages[graph.page_of]
    printed = set(map(Gold, documents.tolist(), pages.tolist()))
    for question in questions.questions:
        about = f"{questions.name}: question {question.id}"
        if not question.gold:
            raise InputError(f"{about} has no gold evidence")
        if absent := [gold.document for gold in question.gold if gold.document not in stored]:
            raise InputError(
                f"{about} is about {absent[0]}, which the corpus does not hold; ingest it first"
            )
        if blank := [gold for gold in question.gold if gold.page and gold not in printed]:
            raise InputError(
                f"{about} is about page {blank[0].page} of {blank[0].document}, which has no text "
                "on such a page"
            )
    return questions.questions


def _parts(
    given: Sequence[Question], synthetic: int, seed: int, graph: Projection, view: LayeredView
) -> _Parts:
    """The user's own questions are the judge, if there are enough to hold some out."""
    is_held_out = held_out_chunks(graph, seed)
    own, held_out = split_questions(given, seed)
    validated_on = "given"
    log.info("Preparing the questions.")
    if len(held_out) < _FEWEST_HELD_OUT:
        held_out = synthesise(graph, view, is_held_out, round(synthetic * HELD_OUT), seed)
        own, validated_on = apart_from(held_out, given), "synthetic"
    made = synthesise(graph, view, ~is_held_out, round(synthetic * (1 - HELD_OUT)), seed)
    made = apart_from(held_out, made)
    if len(held_out) < _FEWEST_HELD_OUT or not (own or made):
        raise InputError(
            f"only {len(held_out)} questions can be held out, and training needs "
            f"{_FEWEST_HELD_OUT} besides those to learn from. Ingest more, raise --synthetic, or "
            "give questions of your own."
        )
    # A real question teaches more than a synthetic one, so a few are not drowned out.
    repeats = min(max(1, len(made) // max(1, len(own))), _MOST_REPEATS)
    training = examples_of(own, graph, view) * repeats + examples_of(made, graph, view)
    return _Parts(training, examples_of(held_out, graph, view), validated_on)


def _recalls_so_far(
    current: Checkpoint, examples: Sequence[Example], view: LayeredView
) -> list[float]:
    """Where the checkpoint is another embedder's, the score to beat is that of the cosines."""
    is_usable = current.embedder.matches(view.embedder)
    inputs = (example.inputs for example in examples)
    logits = (current(own).logits if is_usable else own.node_features[:, 0] for own in inputs)
    return list(map(Example.recall, examples, logits))
