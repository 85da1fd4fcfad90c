"""Training and validation parts that share no evidence."""

import random
from collections.abc import Sequence

import numpy as np
from scipy.cluster.hierarchy import DisjointSet

from tieout.eval.dataset import Question
from tieout.graph.projection.arrays import Flags, Projection

HELD_OUT = 0.25
_ENOUGH_DOCUMENTS = 8


def split_questions(
    questions: Sequence[Question], seed: int
) -> tuple[list[Question], list[Question]]:
    """Those for training and those held out. Questions that share a page stay together."""
    linked = DisjointSet(range(len(questions)))
    first_with = {gold: n for n, question in enumerate(questions) for gold in question.gold}
    for number, question in enumerate(questions):
        for gold in question.gold:
            linked.merge(number, first_with[gold])
    groups = sorted(map(sorted, linked.subsets()))
    random.Random(seed).shuffle(groups)
    held_out: set[int] = set()
    for group in groups:
        if len(held_out) + len(group) <= HELD_OUT * len(questions):
            held_out.update(group)
    training = [question for n, question in enumerate(questions) if n not in held_out]
    return training, [questions[number] for number in sorted(held_out)]


def held_out_chunks(graph: Projection, seed: int) -> Flags:
    """Whole documents, if there are enough and none is too large a part. Otherwise whole pages."""
    sizes = np.bincount(graph.document_of)
    by_document = len(sizes) >= _ENOUGH_DOCUMENTS and sizes.max() <= HELD_OUT * sizes.sum()
    units = graph.document_of if by_document else graph.page_of
    order = np.random.default_rng(seed).permutation(units.max() + 1)
    sizes = np.bincount(units)[order]
    return np.isin(units, order[np.cumsum(sizes) - sizes < HELD_OUT * sizes.sum()])
