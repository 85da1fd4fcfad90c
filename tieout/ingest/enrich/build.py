"""Bringing the derived layers up to date. One layer is written while the next is made."""

import logging
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from itertools import islice

from tieout.domain.errors import DocumentError, InputError, ModelError, StoreError
from tieout.domain.inventory import StoredDocument
from tieout.domain.layers import BY_LLM, BuildReport, Tally
from tieout.domain.usage import Usage
from tieout.graph.communities import CommunityStore
from tieout.graph.knowledge import KnowledgeStore
from tieout.graph.metrics import MetricStore
from tieout.graph.store import Store
from tieout.ingest.enrich.communities import update_communities
from tieout.ingest.enrich.entities.gathering import gather
from tieout.ingest.enrich.entities.lexicon import Lexicon
from tieout.ingest.enrich.makers import Makers
from tieout.ingest.enrich.metrics import find_metrics
from tieout.ingest.enrich.plan import Plan, Work
from tieout.ingest.enrich.progress import Progress
from tieout.ingest.enrich.raptor import grow_tree
from tieout.models.embedder import Embedder
from tieout.models.llm import BudgetSpentError

log = logging.getLogger(__name__)

_MOST_WRITES_WAITING = 3
_ENTITIES_A_STEP = 500

Write = Callable[[], object]


class Build:
    def __init__(self, store: Store, embedder: Embedder, makers: Makers, plan: Plan) -> None:
        self._store, self._embedder, self._makers, self._plan = store, embedder, makers, plan
        self._writer = store.writer_for(embedder.record)
        self._knowledge = KnowledgeStore(store.connection)
        self._tallies = {layer: Tally(makers.name(layer)) for layer in plan.layers}
        self._stopped: str | None = None

    def run(self) -> BuildReport:
        makers, plan = self._makers, self._plan
        if makers.llm and any(makers.is_paid(own) and plan.is_due(own) for own in plan.layers):
            try:
                makers.llm.check()
            except BudgetSpentError as spent:
                self._stopped = str(spent)
        self._writer.sweep()
        self._store.ensure_layer_indexes()
        self._documents()
        if "entities" in plan.layers:
            self._embed_entities()
        if plan.is_due("communities") and not self._stopped:
            self._communities()
        if makers.imported:
            self._tallies["entities"].note(unmatched=makers.imported.unmatched)
        usage = makers.llm.usage if makers.llm else Usage()
        return BuildReport(self._tallies, usage, stopped=self._stopped)

    def _documents(self) -> None:
        total = len(self._plan.documents)
        waiting: deque[Future[None]] = deque()
        with ThreadPoolExecutor(1) as writing:
            for number, work in enumerate(self._plan.works(), start=1):
                document = work.content.document
                log.info("[%d/%d] %s: %s", number, total, document.name, ", ".join(work.layers))
                for layer in work.layers:
                    if made := self._made(work, layer):
                        waiting.append(writing.submit(self._write, document, layer, *made))
                    while len(waiting) > _MOST_WRITES_WAITING:
                        waiting.popleft().result()
            for write in waiting:
                write.result()

    def _made(self, work: Work, layer: str) -> tuple[Tally, Write] | None:
        """A fault in one document is recorded. Once the budget is spent, what is free goes on."""
        if self._stopped and self._makers.is_paid(layer):
            return None
        make = {"entities": self._entities, "metrics": self._metrics, "raptor": self._tree}[layer]
        tally = Tally(self._makers.name(layer))
        try:
            return tally, make(work, tally)
        except BudgetSpentError as spent:
            self._stopped = str(spent)
        except (StoreError, ModelError, InputError):
            raise
        except Exception as error:
            log.debug("%s", error, exc_info=error)
            cause = f"unexpected {error!r}; --debug shows where"
            self._tallies[layer].note(work.content.document.name, cause)
        return None

    def _write(self, document: StoredDocument, layer: str, tally: Tally, write: Write) -> None:
        try:
            with self._store.layers.replacing(self._writer, document, layer, tally):
                write()
        except DocumentError as error:
            self._tallies[layer].note(document.name, error.cause)
        else:
            self._tallies[layer].add(document.name, tally)

    def _entities(self, work: Work, tally: Tally) -> Write:
        lexicon = Lexicon(work.content, work.passages)
        found = work.extractor.extract(work.passages, lexicon)
        knowledge = gather(work.passages, found, lexicon)
        tally.made_by = work.extractor.name
        tally.note(chunks=len(found), triples=len(knowledge.triples))
        for passage, findings in zip(work.passages, found, strict=True):
            tally.note(passage.chunk.id, findings.failure, dropped=findings.dropped)
        is_barren = all(triple.made_by != tally.made_by for triple in knowledge.triples)
        if found and is_barren and tally.made_by.startswith(BY_LLM):
            tally.note(read_locally=1)
            log.warning(
                "warning: %s: the LLM gave no triple that holds, so it was read locally",
                lexicon.document.name,
            )
        return partial(self._knowledge.put, work.content.document, knowledge)

    def _metrics(self, work: Work, tally: Tally) -> Write:
        found = find_metrics(work.content)
        tally.note(cells=sum(len(reported.cells) for reported in found))
        return partial(MetricStore(self._store.connection).put, work.content.document, found)

    def _tree(self, work: Work, tally: Tally) -> Write:
        document = work.content.document
        vectors = self._knowledge.chunk_vectors(document)
        summariser = self._makers.clusters
        tree = grow_tree(document.id, work.passages, vectors, summariser, self._embedder, tally)
        return partial(self._knowledge.put_tree, document, tree.nodes, tree.vectors)

    def _embed_entities(self) -> None:
        """Last, since any later document may give an entity a better description."""
        due = self._knowledge.unembedded_entities()
        progress, remaining = Progress("Entities embedded", len(due)), iter(due.items())
        while texts := dict(islice(remaining, _ENTITIES_A_STEP)):
            vectors = self._embedder.embed(list(texts.values()))
            with self._writer.exclusive():
                self._knowledge.put_entity_vectors(texts, vectors)
            progress.step(len(texts))

    def _communities(self) -> None:
        store, tally = CommunityStore(self._store.connection), self._tallies["communities"]
        try:
            update_communities(store, self._makers.reports, tally, rebuild=self._plan.rebuild)
        except BudgetSpentError as spent:
            self._stopped = str(spent)
        except DocumentError as error:
            tally.note(error.document, error.cause)
