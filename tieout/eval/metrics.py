"""Retrieval metrics. A hit finds a piece of gold evidence if it is on that page."""

from collections.abc import Sequence

from tieout.domain.search import Hit
from tieout.eval.dataset import Gold


def recall(gold: Sequence[Gold], hits: Sequence[Hit]) -> float:
    """The share of the gold pages that some hit is on."""
    return sum(_is_found(evidence, hits) for evidence in gold) / len(gold)


def hit_rate(gold: Sequence[Gold], hits: Sequence[Hit]) -> float:
    """1 if any hit is on a gold page."""
    return float(any(_is_found(evidence, hits) for evidence in gold))


def scores(gold: Sequence[Gold], hits: Sequence[Hit], cutoffs: Sequence[int]) -> dict[str, float]:
    metrics = (recall, hit_rate)
    return {f"{metric.__name__}@{k}": metric(gold, hits[:k]) for metric in metrics for k in cutoffs}


def _is_found(gold: Gold, hits: Sequence[Hit]) -> bool:
    return any(hit.document == gold.document and gold.page in (None, hit.page) for hit in hits)
