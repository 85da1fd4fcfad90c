"""What the built-in retrievers see beyond a `CorpusView`. It is not public."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path

from tieout.domain.embedding import EmbedderRecord
from tieout.domain.errors import InputError
from tieout.domain.inventory import StoredDocument
from tieout.domain.search import Hit, Scope
from tieout.graph.layer_search import LayerSearch
from tieout.graph.projection.arrays import Floats, Projection
from tieout.graph.projection.cache import Projections
from tieout.graph.report_search import ReportSearch
from tieout.graph.store import Store
from tieout.models.embedder import Embedder
from tieout.models.llm import Llm, Prompts
from tieout.retrievers.protocol import CorpusView
from tieout.text.tokens import rough_tokens


@dataclass(frozen=True, slots=True)
class Resources:
    """What lies beside the store. The user's `glossary` and `checkpoint` need not exist."""

    llm: Callable[[], Llm | None]
    prompts: Prompts
    cache: Path
    glossary: Path
    checkpoint: Path
    projections: Projections


class LayeredView(CorpusView):
    """It lasts for one search, and collects that search's `warnings`."""

    def __init__(self, store: Store, embedder: Embedder, resources: Resources) -> None:
        super().__init__(store, embedder, resources.projections)
        self.resources = resources
        self.warnings = self._warnings

    def search_of(self, layer: str, scope: Scope) -> LayerSearch:
        self._require(layer, scope)
        return self.within(scope)

    def within(self, scope: Scope, focus: Scope | None = None) -> LayerSearch:
        """For a part of a scope whose layers have been checked."""
        return LayerSearch(self._store.connection, scope, focus)

    @property
    def embedder(self) -> EmbedderRecord:
        return self._embedder.record

    def projection(self, scope: Scope) -> Projection:
        """Of the whole corpus, once the scope is known to have entities."""
        return self._projection(scope)

    def fact_vectors(self, projection: Projection) -> Floats:
        return self._projections.facts(
            projection, self._store.connection, self.embedder, self.embed
        )

    @property
    def reports(self) -> ReportSearch:
        return ReportSearch(self._store.connection)

    def documents(self, scope: Scope) -> list[StoredDocument]:
        names = scope.documents
        return [d for d in self._store.documents() if names is None or d.name in names]

    def warn_unless_current(self, layer: str, scope: Scope) -> None:
        """For a layer that a retriever can do without."""
        if (state := self._store.layers.state(layer, scope)).state != "current":
            self.warnings.append(str(state))


def layered(corpus: CorpusView) -> LayeredView:
    if not isinstance(corpus, LayeredView):
        raise TypeError("this retriever needs the view that `Corpus.search` hands over")
    return corpus


def at_least(least: int, **options: int | None) -> None:
    for name, value in options.items():
        if value is not None and value < least:
            raise InputError(f"{name} must be {least} or more, not {value}")


def within_budget(hits: Iterable[Hit], tokens: float) -> list[Hit]:
    """Up to the first hit that does not fit. The very first is kept whatever its size."""
    kept: list[Hit] = []
    for hit in hits:
        tokens -= rough_tokens(hit.text)
        if tokens < 0 and kept:
            break
        kept.append(hit)
    return kept
