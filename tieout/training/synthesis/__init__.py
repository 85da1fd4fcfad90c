"""Questions made from a corpus's own graph, with no LLM.

They are not for people to read. Each takes a few words from its evidence and leaves out the name
that joins two hops, so that shared words alone cannot find all of it.
"""

import random
from collections.abc import Callable
from functools import partial

import numpy as np

from tieout.eval.dataset import Gold, Question
from tieout.graph.projection.arrays import Flags, Projection
from tieout.retrievers.protocol import CorpusView
from tieout.training.synthesis import figures, hops
from tieout.training.synthesis.material import Draft, Material

_TRIES_A_QUESTION = 30
# How often each kind is tried. The rarer its evidence, the more tries it needs.
_KINDS: dict[str, tuple[int, Callable[[Material, int], Draft]]] = {
    "fact": (2, hops.fact),
    "path": (8, partial(hops.path, hops=2)),
    "long path": (4, partial(hops.path, hops=3)),
    "comparison": (1, hops.comparison),
    "cell": (5, figures.cell),
    "statement lines": (3, figures.statement_lines),
    "cells across documents": (8, figures.cells_across_documents),
    "explanation": (12, figures.explanation),
}


def synthesise(
    graph: Projection, corpus: CorpusView, is_usable: Flags, count: int, seed: int
) -> list[Question]:
    """At most `count`, whose evidence lies in the usable chunks."""
    chance, tries = random.Random(seed), _TRIES_A_QUESTION * count
    material = Material(graph, corpus, is_usable, chance)
    if not material.chunks:
        return []
    # A long report gets more questions than a short one, but not in proportion.
    documents = graph.document_of[material.chunks]
    odds = np.bincount(documents)[documents] ** -0.5
    starts = chance.choices(material.chunks, odds.tolist(), k=tries)
    kinds = chance.choices(list(_KINDS), [weight for weight, _ in _KINDS.values()], k=tries)
    questions: dict[str, Question] = {}
    for kind, start in zip(kinds, starts, strict=True):
        if draft := _KINDS[kind][1](material, start):
            text, chunks = draft
            gold = tuple(dict.fromkeys(_gold(graph, chunk) for chunk in chunks))
            questions.setdefault(text, Question(f"{kind}:{len(questions)}", text, gold))
        if len(questions) == count:
            break
    return list(questions.values())


def _gold(graph: Projection, chunk: int) -> Gold:
    document = str(graph.documents[graph.document_of[chunk]])
    return Gold(document, int(graph.pages[graph.page_of[chunk]]))
