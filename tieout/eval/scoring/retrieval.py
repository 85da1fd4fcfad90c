"""A ranking against the gold evidence, by page, by document and by chunk."""

from collections.abc import Hashable, Iterable, Sequence
from typing import TypeVar

from tieout.domain.search import Hit
from tieout.eval.attempt import Attempt
from tieout.eval.metrics.figures import numbers_in
from tieout.eval.metrics.ranking import Keys, at_cutoff, first_ranks
from tieout.eval.outcome import Retrieved
from tieout.eval.places import Page, Target

Key = TypeVar("Key")


def scores(target: Target, attempt: Attempt, cutoffs: Sequence[int]) -> dict[str, float]:
    ranking = [keys_of(chunks) for chunks in attempt.credits]
    levels: dict[str, Sequence[Keys]] = {
        "": pages_of(target),
        "document_": _documents(target),
        "chunk_": _chunks(target),
    }
    found: dict[str, float] = {}
    for level, gold in levels.items():
        ranks = first_ranks(gold, ranking)
        for k in cutoffs if gold else ():
            found |= {f"{level}{name}@{k}": score for name, score in at_cutoff(ranks, k).items()}
    if target.figures:
        ranks = [_first_printing(figure, attempt.hits or ()) for figure in target.figures]
        found |= {f"figure_recall@{k}": at_cutoff(ranks, k)["recall"] for k in cutoffs}
    return found


def retrieved(target: Target, attempt: Attempt) -> tuple[Retrieved, ...]:
    gold = set[Hashable]().union(*pages_of(target))
    return tuple(
        Retrieved(
            hit.id,
            str(hit.kind),
            tuple(dict.fromkeys((str(c.document), c.page) for c in chunks if c.document)),
            not gold.isdisjoint(keys_of(chunks)),
        )
        for hit, chunks in zip(attempt.hits or (), attempt.credits, strict=True)
    )


def keys_of(chunks: Iterable[Hit]) -> Keys:
    return {key for c in chunks for key in (c.id, (c.document, c.page), (c.document, None))}


def pages_of(target: Target) -> list[frozenset[Page]]:
    """Gold that names no page is met anywhere in its document."""
    return _distinct({(place.document, place.page) for place in item} for item in target.items)


def _first_printing(figure: str, hits: Sequence[Hit]) -> int | None:
    ranked = enumerate(hits, start=1)
    return next(
        (r for r, hit in ranked if figure in hit.text and figure in numbers_in(hit.text)), None
    )


def _documents(target: Target) -> Sequence[Keys]:
    return _distinct({(place.document, None) for place in item} for item in target.items)


def _chunks(target: Target) -> Sequence[Keys]:
    """Each chunk of a gold page is wanted. What parsing has lost stays as one that none meets."""
    if target.of_kinds("document"):
        return []
    pages = [page.chunks for page, *_ in target.of_kinds("page")]
    exact = target.of_kinds("cell", "label", "span")
    wanted = [{chunk} for page in pages for chunk in sorted(page)] + [set() for p in pages if not p]
    return _distinct([*wanted, *({c for place in item for c in place.chunks} for item in exact)])


def _distinct(items: Iterable[set[Key]]) -> list[frozenset[Key]]:
    return list(dict.fromkeys(map(frozenset, items)))
