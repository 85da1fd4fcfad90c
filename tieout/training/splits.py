"""Training and validation parts that share no evidence."""

import random
from collections.abc import Sequence
from itertools import compress

import numpy as np
from scipy.cluster.hierarchy import DisjointSet

from tieout.eval.dataset import Gold, Question
from tieout.graph.projection.arrays import Flags, Projection

HELD_OUT = 0.25
_ENOUGH_DOCUMENTS = 8


def split_questions(
    questions: Sequence[Question], seed: int
) -> tuple[list[Question], list[Question]]:
    """Those for training and those held out. Questions that share a page stay together."""
    linked = DisjointSet(range(len(questions)))
    evidence = _evidence(questions)
    first_with = {gold: number for number, own in enumerate(evidence) for gold in own}
    for number, own in enumerate(evidence):
        for gold in own:
            linked.merge(number, first_with[gold])
    groups = sorted(map(sorted, linked.subsets()))
    random.Random(seed).shuffle(groups)
    held_out: set[int] = set()
    for group in groups:
        if len(held_out) + len(group) <= HELD_OUT * len(questions):
            held_out.update(group)
    training = [question for n, question in enumerate(questions) if n not in held_out]
    return training, [questions[number] for number in sorted(held_out)]


def apart_from(others: Sequence[Question], questions: Sequence[Question]) -> list[Question]:
    """Those of the questions that share no evidence with the others."""
    evidence = _evidence([*others, *questions])
    used = set[Gold]().union(*evidence[: len(others)])
    return list(compress(questions, map(used.isdisjoint, evidence[len(others) :])))


def _evidence(questions: Sequence[Question]) -> list[set[Gold]]:
    """A document that any of them cites without a page counts as one piece for all."""
    whole = {gold.document for q in questions for gold in q.gold if gold.page is None}
    return [{Gold(g.document) if g.document in whole else g for g in q.gold} for q in questions]


def held_out_chunks(graph: Projection, seed: int) -> Flags:
    """Whole documents, if there are enough and none is too large a part. Otherwise whole pages."""
    sizes = np.bincount(graph.document_of)
    by_document = len(sizes) >= _ENOUGH_DOCUMENTS and sizes.max() <= HELD_OUT * sizes.sum()
    units = graph.document_of if by_document else graph.page_of
    order = np.random.default_rng(seed).permutation(units.max() + 1)
    sizes = np.bincount(units)[order]
    return np.isin(units, order[np.cumsum(sizes) - sizes < HELD_OUT * sizes.sum()])
