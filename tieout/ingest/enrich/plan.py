"""What a build has to do."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from tieout.domain.content import Content
from tieout.domain.inventory import StoredDocument
from tieout.domain.layers import is_outdated
from tieout.graph.communities import CommunityStore
from tieout.graph.content import read_content
from tieout.graph.store import Store
from tieout.ingest.enrich.entities.findings import Extractor
from tieout.ingest.enrich.makers import Makers
from tieout.ingest.enrich.passages import Passage, read_passages


@dataclass
class Work:
    """One document, and the layers of it that are due."""

    content: Content
    layers: list[str]
    extractor: Extractor

    @cached_property
    def passages(self) -> list[Passage]:
        return read_passages(self.content)


class Plan:
    def __init__(self, store: Store, makers: Makers, layers: Sequence[str], rebuild: bool) -> None:
        self._store, self._makers = store, makers
        self.layers, self.rebuild = layers, rebuild
        self._documents = store.documents()
        self._due: dict[str, set[str]] = {}
        for layer in (layer for layer in layers if layer != "communities"):
            stamps = {} if rebuild else store.layers.stamps(layer)
            maker = makers.name(layer)
            due = (d.id for d in self._documents if is_outdated(stamps.get(d.id), maker))
            self._due[layer] = set(due)
        self._importing: set[str] = set()
        if imported := makers.imported:
            stamps = store.layers.stamps("entities")
            self._importing = {d.id for d in self._documents if imported.covers(self._passages(d))}
            is_imported = {own for own, stamp in stamps.items() if stamp.made_by == imported.name}
            self._due["entities"] |= self._importing - is_imported

    @property
    def documents(self) -> list[StoredDocument]:
        return [d for d in self._documents if any(d.id in due for due in self._due.values())]

    @property
    def imports_nothing(self) -> bool:
        return self._makers.imported is not None and not self._importing

    def works(self) -> Iterator[Work]:
        """A document is read only when its turn comes."""
        for document in self.documents:
            layers = [layer for layer, due in self._due.items() if document.id in due]
            imported = self._makers.imported if document.id in self._importing else None
            content = read_content(self._store.connection, document)
            yield Work(content, layers, imported or self._makers.extractor)

    def is_due(self, layer: str) -> bool:
        if layer != "communities" or layer not in self.layers:
            return bool(self._due.get(layer))
        if self.rebuild or self.is_due("entities"):
            return True
        reports = CommunityStore(self._store.connection)
        maker = self._makers.name(layer)
        return not reports.are_clustered() or any(
            is_outdated(stamp, maker) for stamp in reports.report_makers()
        )

    def _passages(self, document: StoredDocument) -> list[Passage]:
        return read_passages(read_content(self._store.connection, document))
