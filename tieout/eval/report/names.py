"""The metrics' names: their order, which of them are shown first, and how."""

import re
from collections.abc import Collection, Iterable, Mapping
from typing import Any

AT_A_CUTOFF = [
    *(
        f"{level}{name}"
        for level in ("", "document_", "chunk_")
        for name in ("recall", "hit_rate", "mrr", "ndcg")
    ),
    "figure_recall",
]
OF_ANSWERS = (
    "correct answered verified verified_wrong llm_judge l3score em f1 bertscore tatqa_em tatqa_f1 "
    "value_accuracy vu_em recompute_accuracy cell_f1 span_f1 paragraph_hit_rate evidence_f1 "
    "semantic_f1 claim_f1 citation_validity citation_precision citation_recall"
).split()
_COSTS = "retrieval_ms reading_ms total_ms context_tokens llm_tokens cost".split()
_ORDER = [*AT_A_CUTOFF, *OF_ANSWERS, *_COSTS]
_AT_THE_LAST_CUTOFF = "hit_rate mrr ndcg document_recall chunk_recall figure_recall".split()
# These follow from the order of the turns, or are no merit.
UNMARKED = ("reading_ms", "context_tokens")
_MINOR = "em value_accuracy paragraph_hit_rate semantic_f1".split()


def is_a_cost(metric: str) -> bool:
    """Whether less of it is better."""
    return metric in _COSTS or metric == "verified_wrong"


def in_reading_order(metrics: Iterable[str]) -> list[str]:
    def place(metric: str) -> tuple[int, int]:
        name, _, k = metric.partition("@")
        return _ORDER.index(name), int(k or 0)

    return sorted(metrics, key=place)


def headlines(metrics: Collection[str]) -> list[str]:
    last = max((int(metric.partition("@")[2] or 0) for metric in metrics), default=0)

    def is_a_headline(name: str, k: str) -> bool:
        if k:
            return name == "recall" or (name in _AT_THE_LAST_CUTOFF and int(k) == last)
        return name not in _MINOR

    return [metric for metric in metrics if is_a_headline(*metric.partition("@")[::2])]


def for_levels(metrics: Collection[str]) -> list[str]:
    """One of the search, and those that judge the answer."""
    recalls = [metric for metric in metrics if metric.startswith("recall@")]
    figures = [metric for metric in metrics if metric.startswith("figure_recall@")]
    judged = [metric for metric in ("correct", "llm_judge") if metric in metrics]
    return [*recalls[len(recalls) // 2 :][:1], *figures[-1:], *judged]


def shown(metric: str, value: float, places: int = 3) -> str:
    if metric == "cost":
        return f"${value:.4f}"
    return f"{value:,.0f}" if metric in _COSTS else f"{value:.{places}f}"


def in_order(labels: Iterable[str]) -> list[str]:
    """L2 comes before L10."""

    def key(label: str) -> list[tuple[int, str]]:
        return [(int(d or 0), rest) for d, rest in re.findall(r"(\d{0,9})(\D*)", label.casefold())]

    return sorted(set(labels), key=lambda label: (key(label), label))


def particulars(record: Mapping[str, Any]) -> list[tuple[str, str]]:
    """A record as lines for people."""

    def text(value: object) -> str:
        if isinstance(value, Mapping):
            return "; ".join(f"{k}: {text(v)}" for k, v in value.items() if v is not None)
        return str(value)

    return [(name.replace("_", " "), text(value)) for name, value in record.items()]
