"""Recall, hit rate, MRR and nDCG. A piece of gold evidence earns once, at its first hit."""

import math
from collections.abc import Hashable, Sequence
from collections.abc import Set as AbstractSet

Keys = AbstractSet[Hashable]


def first_ranks(gold: Sequence[Keys], ranking: Sequence[Keys]) -> list[int | None]:
    """For each piece of gold, the rank from 1 of the first hit that has one of its keys."""
    return [
        next((rank for rank, keys in enumerate(ranking, 1) if not keys.isdisjoint(wanted)), None)
        for wanted in gold
    ]


def at_cutoff(ranks: Sequence[int | None], k: int) -> dict[str, float]:
    found = [rank for rank in ranks if rank is not None and rank <= k]
    ideal = range(1, min(len(ranks), k) + 1)
    return {
        "recall": len(found) / len(ranks),
        "hit_rate": float(bool(found)),
        "mrr": 1 / min(found) if found else 0.0,
        "ndcg": sum(map(_discount, set(found))) / sum(map(_discount, ideal)),
    }


def _discount(rank: int) -> float:
    return 1 / math.log2(rank + 1)
