"""A step that reorders any retriever's best hits with a cross-encoder."""

import os
from dataclasses import dataclass, replace
from typing import NoReturn

from tieout.domain.errors import InputError
from tieout.domain.search import Hit, Scope
from tieout.models.cross_encoder import CrossEncoder
from tieout.retrievers.layered import at_least, layered
from tieout.retrievers.protocol import CorpusView, Retriever
from tieout.text.clean import storable

_NOT_ALONE = "Rerank() finds nothing itself; put it after a retriever, as in Hybrid() >> Rerank()"


class Rerank:
    """`retriever >> Rerank()` is a retriever, whose best `depth` hits a cross-encoder has scored.

    `model` is "default", or a sentence-transformers cross-encoder or its folder.
    """

    def __init__(self, model: str | os.PathLike[str] = "default", *, depth: int = 30) -> None:
        if not isinstance(depth, int):
            raise InputError(f"depth must be a whole number, not {depth!r}")
        if not isinstance(model, str | os.PathLike):
            raise InputError(
                f"Rerank takes a model's name or folder, not a {type(model).__name__}; a retriever "
                "goes before it, as in Hybrid() >> Rerank()"
            )
        at_least(1, depth=depth)
        self._model = CrossEncoder(os.fspath(model))
        self._depth = depth

    def __rrshift__(self, retriever: Retriever) -> Retriever:
        check_retriever(retriever)
        return Reranked(retriever, self._model, self._depth)

    def __rshift__(self, _: object) -> NoReturn:
        raise InputError(_NOT_ALONE)


@dataclass(frozen=True, slots=True)
class Reranked:
    """Hits beyond the depth follow in their own order, with a score of 0."""

    retriever: Retriever
    model: CrossEncoder
    depth: int

    def retrieve(self, question: str, *, k: int, scope: Scope, corpus: CorpusView) -> list[Hit]:
        found = self.retriever.retrieve(question, k=max(k, self.depth), scope=scope, corpus=corpus)
        texts = [storable(hit.text) for hit in found[: self.depth]]
        scores = self.model.relevance(question, texts, layered(corpus).resources.cache)
        scores += [0.0] * (len(found) - len(scores))
        hits = (replace(hit, score=score) for hit, score in zip(found, scores, strict=True))
        return sorted(hits, key=lambda hit: -hit.score)[:k]


def check_retriever(candidate: object) -> None:
    """For whatever takes one, so that a slip is named before any search."""
    if isinstance(candidate, Rerank):
        raise InputError(_NOT_ALONE)
    if isinstance(candidate, type) and hasattr(candidate, "retrieve"):
        raise InputError(f"{candidate.__name__} is a class; write {candidate.__name__}()")
    if not callable(getattr(candidate, "retrieve", None)):
        raise InputError(
            f"{candidate!r:.80} is not a retriever; give an object that has the method `retrieve`, "
            "such as Keyword()"
        )
