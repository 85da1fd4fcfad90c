"""A chunk's score: how well it matches the question, and how closely the graph links it to it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from tieout.domain.search import Hit, Scope
from tieout.graph.layer_search import LayerSearch, Mention, NearEntity
from tieout.retrievers.layered import LayeredView
from tieout.text.terms import words

_DEPTH = 50
_SEEDS = 3
_FEWEST_WORDS = 8
# Tuned on MuSiQue, with `benchmarks/multihop.py`.
_KEYWORD_WEIGHT = 0.35
_NAMED_WEIGHT = 0.4
_LINKED_WEIGHT = 1.0
_SEED_DECAY = 0.4
_MERE_MENTION = 1.5


def scored_chunks(
    question: str,
    vector: NDArray[np.float32],
    near: Sequence[NearEntity],
    *,
    k: int,
    scope: Scope,
    corpus: LayeredView,
) -> list[Hit]:
    """Best first. The best chunks lend weight to those that share a rare entity with them."""
    graph, depth = corpus.within(scope), max(k, _DEPTH)
    nearest = corpus.nearest_chunks(vector, k=depth, scope=scope)
    if not nearest:
        return []
    hits = {hit.id: hit for hit in nearest}
    keyword = {hit.id: hit.score for hit in corpus.matching_chunks(question, k=depth, scope=scope)}
    named = _links(graph.mentions_of(_named_in(question, near)))
    low, high, best_match = nearest[-1].score, nearest[0].score, max(keyword.values(), default=1)

    def direct(chunks: Iterable[str]) -> dict[str, float]:
        unseen = [chunk for chunk in chunks if chunk not in hits]
        hits.update((hit.id, hit) for hit in graph.scored_chunks(unseen, vector.tolist()))
        return {
            chunk: (1 - _KEYWORD_WEIGHT) * (hit.score - low) / (high - low or 1)
            + _KEYWORD_WEIGHT * keyword.get(chunk, 0) / best_match
            + _NAMED_WEIGHT * named.get(chunk, 0)
            - is_a_scrap(hit.text)
            for chunk, hit in hits.items()
        }

    seeds = _ranked(direct({*keyword, *named}))[:_SEEDS]
    linked = _linked_to(seeds, graph)
    scores = {c: s + _LINKED_WEIGHT * linked.get(c, 0) for c, s in direct(linked).items()}
    return [replace(hits[chunk], score=max(scores[chunk], 0)) for chunk in _ranked(scores)]


def is_a_scrap(text: str) -> bool:
    """As "(In millions)" or "Costs were as follows:" is, which matches by its headings."""
    body = text.partition("\n")[2] or text
    fewest = 3 * _FEWEST_WORDS if body.endswith(":") else _FEWEST_WORDS
    return len(body.split()) < fewest and not body.endswith(".") and "|" not in body


def _named_in(question: str, near: Sequence[NearEntity]) -> list[str]:
    """Those whose name the question holds, unless only as a part of a longer one's."""
    asked = f" {' '.join(words(question))} "
    names = {e.hit.id: f" {' '.join(words(e.name.partition(' (')[0]))} " for e in near}
    held = {name for name in names.values() if name.strip() and name in asked}
    whole = {name for name in held if not any(name in other for other in held - {name})}
    return [entity for entity, name in names.items() if name in whole]


def _linked_to(seeds: Sequence[str], graph: LayerSearch) -> dict[str, float]:
    mentioned = graph.mentioned_in(seeds)
    by_entity = defaultdict(list)
    for mention in graph.mentions_of(sorted({entity for _, entity in mentioned})):
        by_entity[mention.entity].append(mention)
    linked: dict[str, float] = {}
    for rank, seed in enumerate(seeds):
        shared = (m for chunk, entity in mentioned if chunk == seed for m in by_entity[entity])
        for chunk, strength in _links(m for m in shared if m.chunk != seed).items():
            linked[chunk] = max(linked.get(chunk, 0), strength * _SEED_DECAY**rank)
        # A seed is as close to itself as any chunk can be, and must not fall behind them.
        linked[seed] = max(linked.get(seed, 0), _SEED_DECAY**rank)
    return linked


def _links(mentions: Iterable[Mention]) -> dict[str, float]:
    """Each chunk's strongest: 1 if it is about the entity, else less the commoner that is."""
    strengths: dict[str, float] = {}
    for mention in mentions:
        strength = 1.0 if mention.is_topic else min(1, _MERE_MENTION / mention.spread)
        strengths[mention.chunk] = max(strengths.get(mention.chunk, 0), strength)
    return strengths


def _ranked(scores: Mapping[str, float]) -> list[str]:
    return sorted(scores, key=lambda chunk: (-scores[chunk], chunk))
