"""The facade: everything that can be done with one corpus."""

import dataclasses
import logging
import os
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from datetime import date
from decimal import Decimal
from functools import cached_property
from numbers import Integral
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from tieout.answer.answering import Thresholds, answer_question
from tieout.answer.formulas.book import load_book
from tieout.answer.inquiry import Inquiry
from tieout.answer.readers import reader_named
from tieout.database import Database, ExistingServer
from tieout.domain.answer import MIN_CONFIDENCE, VERIFIED_CONFIDENCE, Answer, Citation
from tieout.domain.check import CheckReport
from tieout.domain.embedding import EmbedderRecord, ReembedReport
from tieout.domain.errors import EmptyCorpusError, InputError, NoCorpusError
from tieout.domain.fact import ASPECTS, Basis, Kind, Version
from tieout.domain.inventory import IngestReport, Removal, Status, StoredDocument
from tieout.domain.layers import BuildReport
from tieout.domain.search import Hit, Scope, SearchResult
from tieout.domain.series import SeriesResult
from tieout.domain.upload import Upload
from tieout.graph.answers import question_id
from tieout.graph.browser.links import answer_query, link_to
from tieout.graph.connection import Connection
from tieout.graph.erasure import lingering
from tieout.graph.impatient import Impatient
from tieout.graph.migrations import current_format
from tieout.graph.projection.cache import Projections
from tieout.graph.schema import open_schema, read_store
from tieout.graph.store import Store
from tieout.models.embedder import Embedder
from tieout.models.embedders import Embedders
from tieout.models.llm import Budget, Llm, Prompts
from tieout.models.llm.cache import forget
from tieout.retrievers.layered import LayeredView, Resources
from tieout.retrievers.protocol import Retriever
from tieout.retrievers.registry import resolve
from tieout.retrievers.scoping import select
from tieout.settings import Settings
from tieout.text.clean import storable
from tieout.text.glossary import load_glossary
from tieout.text.periods import read_period_option

if TYPE_CHECKING:
    import networkx

    from tieout.fact_table import FactTable
    from tieout.ingest.corrections import Extent
    from tieout.ingest.crew import Hire
    from tieout.viewing import Sources

log = logging.getLogger(__name__)

PathLike = str | os.PathLike[str]

MOST_HITS = 10_000


class Corpus:
    """Documents in Neo4j. Get one from `Corpus.open`; the server starts when it is first needed."""

    def __init__(self, settings: Settings, *, waits_for_neo4j: bool = True) -> None:
        self._settings = settings
        self._database = Database(settings)
        self._embedders = Embedders(settings.cache, settings.embedder, settings.embeddings_server)
        server = ExistingServer(self._database)
        self._connection = Connection(server if waits_for_neo4j else Impatient(server))
        self._store = Store(self._connection, self._embedder_of_new_store)
        self._projections = Projections(settings.projections)
        self._last_warnings: tuple[str, ...] = ()  # A batch of searches logs each once.

    @classmethod
    def open(cls, home: PathLike | None = None) -> Self:
        """The corpus in a folder. With none given: NEO4J_URI, else TIEOUT_HOME, else ./.tieout."""
        return cls(Settings.read(home))

    def close(self) -> None:
        """Drop the connection. The server stays up until it has been idle for a while."""
        self._store.close()
        if sources := vars(self).pop("sources", None):
            sources._close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @property
    def exists(self) -> bool:
        """Whether the folder or the database holds a corpus. The first `ingest` makes one."""
        return (
            bool(read_store(self._connection)) if self._settings.outside else self._database.exists
        )

    def ingest(
        self,
        paths: PathLike | Upload | Iterable[PathLike | Upload],
        /,
        *more: PathLike | Upload,
        sync: bool = False,
        yes: bool = False,
        replace: bool = False,
        company: str | None = None,
        aliases: str | Sequence[str] | None = None,
        type: str | None = None,
        period: str | None = None,
        language: str | None = None,
        decimal_mark: str | None = None,
        encoding: str | None = None,
        password: str | None = None,
        vision: bool = False,
        chunk_tokens: int | None = None,
        ray: str | None = None,
    ) -> IngestReport:
        """Add files and folders. A file that cannot be read is reported, and the rest go in.

        `sync` also removes the documents whose files are gone from these folders, and most of a
        folder's only with `yes`. `replace` lets a file take the name of a different document.
        `company` to `encoding` override what the files say, also in later ingests, until "" takes
        them back. `password` opens PDFs, and is not kept. `vision` sends PDFs to the LLM.
        `chunk_tokens` is the whole corpus's chunk size from now on, and cuts its documents anew.
        `ray` is the HOST:PORT of a Ray cluster that parses and embeds, or "auto".
        """
        from tieout.ingest.options import checked_overrides
        from tieout.ingest.pipeline import files_to_ingest, ingest
        from tieout.reading import reading_options

        if vision and ray is not None:
            raise InputError(
                "the LLM's key and cache stay on this machine, so --vision cannot run on Ray; "
                "leave out one of the two"
            )
        overrides = checked_overrides(
            company, type, period, language, decimal_mark, encoding, aliases
        )
        options = reading_options(self._settings, overrides, vision, password)
        options = dataclasses.replace(options, replace=replace, sync=sync, yes=yes)
        given = [paths] if isinstance(paths, str | os.PathLike | Upload) else list(paths)
        sources = [p if isinstance(p, Upload) else Path(p).expanduser() for p in (*given, *more)]
        found = files_to_ingest(sources, options, chunk_tokens)
        on_disk = [source for source in sources if isinstance(source, Path)]
        with _hiring(ray) as hire:
            if chunk_tokens or not all(file.is_skipped for file in found):
                self._create()
            report, leaving = ingest(
                found, on_disk, self._store, self._embedders, options, hire, chunk_tokens
            )
        return dataclasses.replace(report, removal=self._remove(leaving)) if leaving else report

    def build(
        self,
        *,
        dry_run: bool = False,
        max_cost: Decimal | float | str | None = None,
        max_calls: int | None = None,
        llm: bool = True,
        only: Sequence[str] | None = None,
        rebuild: bool = False,
        triples: PathLike | None = None,
        ray: str | None = None,
    ) -> BuildReport:
        """Bring the layers entities, metrics, raptor and communities up to date, or `only` some.

        An LLM is used if one is set, unless `llm` is false; `max_cost` is in US dollars. `rebuild`
        redoes what is current too. `triples` is an OpenIE file to import. `ray` is as in `ingest`.
        """
        from tieout import building
        from tieout.ingest.crew import Tools
        from tieout.ingest.isolation import Parsers

        file = Path(triples).expanduser() if triples else None
        layers = building.chosen_layers(only, file)
        budget = building.checked_budget(max_cost, max_calls)
        makers = building.chosen_makers(
            self._settings, self._llm_within(budget) if llm else None, file
        )
        self._check_any_document()
        parsers = Parsers(self._settings.parse_seconds)
        with parsers, _hiring(None if dry_run else ray) as hire:
            crew = hire(Tools(self._embedder(), self._embedders.built_in, parsers))
            return building.build(
                self._store, crew, makers, layers, rebuild=rebuild, dry_run=dry_run
            )

    def reembed(
        self,
        model: PathLike,
        *,
        query_prefix: str | None = None,
        document_prefix: str | None = None,
    ) -> ReembedReport:
        """Move to another embedder, or finish doing so. The old one serves until the switch.

        `model` is "default", a sentence-transformers model or its folder, or "api:MODEL". The
        prefixes go before each question and each stored text, in place of the model's own prompts.
        """
        from tieout.ingest.reembed import reembed

        embedder = self._embedders.named(os.fspath(model), query_prefix, document_prefix)
        return reembed(self._store, embedder)

    def correct(
        self,
        cell: str,
        value: str | int | Decimal | None = None,
        *,
        unit: str | None = None,
        scale: int | None = None,
        period: str | None = None,
        company: str | None = None,
        item: str | None = None,
        concept: str | None = None,
        dimensions: Mapping[str, str] | None = None,
        basis: Basis | None = None,
        version: Version | None = None,
        kind: Kind | None = None,
        extent: "Extent" = "cell",
        reason: str | None = None,
    ) -> Citation:
        """Give a cell, named by its id, the value that is printed, or set aspects of its fact.

        With `extent`, the aspects are set for its whole "column" or "table". Empty `dimensions`
        make a figure the whole company's.
        """
        from tieout.ingest.corrections import Amendment, correct

        aspects = dict(
            zip(ASPECTS, [company, item, concept, dimensions, basis, version, kind], strict=True)
        )
        said = Amendment(value, unit, scale, period, aspects, extent, reason)
        return correct(self._store, storable(cell), said)

    def remove(self, *names: str) -> Removal:
        """Delete documents, all or none, with their corrections and all that quotes them.

        Returns also the stored answers and checks that have lost their evidence.
        """
        self._store.writer.sweep()  # A removal that was cut short has left no name to find.
        traces = lingering(self._store.connection, [n for n in names if isinstance(n, str)])
        held = [name for name in names if name not in traces]
        documents = self._select(held, None, None) if held else []
        return self._remove(documents, traces) if names else Removal()

    def search(
        self,
        question: str,
        *,
        retriever: str | Retriever = "auto",
        k: int = 10,
        documents: Sequence[str] | None = None,
        company: str | None = None,
        period: str | None = None,
    ) -> SearchResult:
        """The k best hits among the documents that pass the filters."""
        question, method = _checked(question, k), resolve(retriever)

        def find() -> SearchResult:
            if (documents, company, period) == (None, None, None):
                self._check_any_document()
                return self._retrieve(question, *method, k, None)
            return self._retrieve(question, *method, k, self._select(documents, company, period))

        return self._store.steadily(find, is_quick=True)

    def ask(
        self,
        question: str,
        *,
        retriever: str | Retriever = "auto",
        k: int = 10,
        documents: Sequence[str] | None = None,
        company: str | None = None,
        period: str | None = None,
        as_of: date | str | None = None,
        reader: str = "auto",
        few_shot: bool = False,
        min_confidence: float = MIN_CONFIDENCE,
        verified_confidence: float = VERIFIED_CONFIDENCE,
    ) -> Answer:
        """A cited answer, which is also stored. `period` stands in where the question has none.

        `as_of` ignores the reports on later periods. `reader` is "local", or an LLM's "single",
        "typed" or "planner"; "auto" is "typed" if an LLM is set. Below `min_confidence` the local
        reader gives no answer, and below `verified_confidence` its answer is unverified.
        """
        question, method = _checked(question, k), resolve(retriever)
        thresholds = Thresholds(min_confidence, verified_confidence)
        read = reader_named(reader, few_shot, self._llm, Prompts(self._settings.prompts))
        filters = documents, company, period, as_of

        def work_out() -> tuple[Answer, Inquiry, list[str]]:
            inquiry, warnings = self._inquiry(question, method, k, *filters)
            if retriever != "auto":  # One that is asked for by name runs, and says what it lacks.
                inquiry = dataclasses.replace(inquiry, found=inquiry.hits)
            return answer_question(inquiry, read, thresholds), inquiry, warnings

        answer, inquiry, warnings = self._store.steadily(work_out)
        self._store.answers.save(answer, [document.name for document in inquiry.relevant.values()])
        link = link_to(self._store.connection.browser, answer_query(answer.id))
        return dataclasses.replace(answer, warnings=tuple(dict.fromkeys(warnings)), browser=link)

    def check(
        self,
        memo: PathLike | Upload | None = None,
        *,
        text: str | None = None,
        out: PathLike | None = None,
        replace: bool = False,
        documents: Sequence[str] | None = None,
        company: str | None = None,
        period: str | None = None,
        as_of: date | str | None = None,
        encoding: str | None = None,
        password: str | None = None,
    ) -> CheckReport:
        """Tie out every figure of a file, or of a `text`, and store the run.

        `out` is a workpaper to write, ending in .html or .xlsx; `replace` lets it overwrite a file
        that someone has changed. The filters are those of `ask`.
        """
        from tieout.answer.memo.checking import check
        from tieout.answer.workpaper import writer_for
        from tieout.reading import read_memo

        on_disk = None if isinstance(memo, Upload) else memo
        write = writer_for(out, on_disk, replace) if out else None
        method, filters = resolve("keyword"), (documents, company, period, as_of)
        self._select(*filters)  # A slip in them is told before the memo is parsed.
        parsed = read_memo(memo, text, self._settings, encoding, password)
        report = self._store.steadily(
            lambda: check(parsed, self._inquiry("", method, 20, *filters)[0])
        )
        self._store.answers.save_check(report)
        if write:
            write(report)
        return report

    def series(
        self,
        question: str,
        *,
        company: str | None = None,
        documents: Sequence[str] | None = None,
        as_of: date | str | None = None,
    ) -> SeriesResult:
        """A line item by period, each value cited. `as_of` ignores the reports on later periods."""
        from tieout.answer.series import find_series

        def find() -> SeriesResult:
            in_scope = self._select(documents, company, None)
            return find_series(storable(question), self._store, in_scope, as_of)

        return self._store.steadily(find)

    def facts(
        self,
        *,
        documents: Sequence[str] | None = None,
        company: str | None = None,
        period: str | None = None,
    ) -> "FactTable":
        """Every figure in the tables and prose of the documents that pass the filters."""
        from tieout.fact_table import FactTable

        def read() -> FactTable:
            return FactTable.of(self._store.connection, self._select(documents, company, period))

        return self._store.steadily(read)

    @cached_property
    def sources(self) -> "Sources":
        """The stored files, pages and tables, and where on a page a citation lies."""
        from tieout.viewing import Sources

        def named(name: str) -> StoredDocument:
            return self._select([name], None, None)[0]

        return Sources(self._store, named, self._settings.parse_seconds)

    def status(self) -> Status:
        """What the corpus holds. Where there is none yet, that is nothing, and none is made."""
        try:
            return self._store.steadily(self._store.status)
        except NoCorpusError as error:
            if error.was_there:
                raise
            return Status(
                error.place, current_format(), "", {"documents": 0, "pages": 0}, (), {}, ()
            )

    def cypher(self, query: str, /, **parameters: Any) -> list[dict[str, Any]]:
        """Rows of a query that only reads the graph; any other is refused."""
        self._store.steadily(lambda: None)  # Waits for a document that is coming or going.
        return self._store.cypher(storable(query), parameters)

    def to_networkx(self, *, communities: bool = False) -> "networkx.MultiDiGraph":
        """Entities as nodes and triples as edges. `communities` adds those as nodes too."""
        from tieout.graph.export import entity_graph

        self._check_any_document()
        for layer in ["entities", *["communities"] * communities]:
            if warning := self._store.layers.require(layer):
                log.warning("warning: %s", warning)
        return entity_graph(self._store.connection, communities)

    def _create(self) -> None:
        if not self.exists:
            self._database.start()
            open_schema(self._connection, self._embedders.for_new_store)

    def _embedder_of_new_store(self) -> EmbedderRecord:
        """A home is tieout's own. An outside database gets its store from `_create` alone."""
        if self._settings.outside:
            raise NoCorpusError(self._database.place)
        return self._embedders.for_new_store()

    def _remove(self, documents: Sequence[StoredDocument], traces: Sequence[str] = ()) -> Removal:
        """The caches go first: after an interruption, the documents may have left no name."""
        forget(self._settings.cache / "llm", [*(d.name for d in documents), *traces])
        self._projections.discard()
        return self._store.writer.remove(documents, traces)

    def _check_any_document(self) -> None:
        if self._store.is_empty():
            raise EmptyCorpusError

    def _embedder(self) -> Embedder:
        """The store's as of now. Write its vectors through `store.writer_for(embedder.record)`."""
        return self._embedders.recorded(self._store.embedder())

    def _inquiry(
        self,
        question: str,
        method: tuple[str, Retriever],
        k: int,
        documents: Sequence[str] | None,
        company: str | None,
        period: str | None,
        as_of: date | str | None,
    ) -> tuple[Inquiry, list[str]]:
        """With the list to which its searches add their warnings."""
        in_scope = self._select(documents, company, period, as_of)
        is_filtered = (documents, company, period, as_of) != (None, None, None, None)
        warnings: list[str] = []

        def search(text: str, among: Sequence[StoredDocument]) -> Sequence[Hit]:
            is_narrowed = is_filtered or len(among) < len(in_scope)
            found = self._retrieve(text, *method, k, list(among) if is_narrowed else None)
            warnings.extend(found.warnings)
            return found.hits

        default_period = read_period_option(str(period)) if period else None
        books = load_glossary(self._settings.glossary), load_book(self._settings.formulas)
        tools = search, self._likeness
        return Inquiry(question, self._store, in_scope, *books, *tools, default_period), warnings

    def _likeness(self, question: str, texts: Sequence[str]) -> list[float]:
        embedder = self._embedder()
        return list(map(float, embedder.embed(texts) @ embedder.embed_queries([question])[0]))

    def _retrieve(
        self,
        question: str,
        name: str,
        method: Retriever,
        k: int,
        within: list[StoredDocument] | None,
    ) -> SearchResult:
        scope = Scope(None if within is None else tuple(document.name for document in within))
        started = time.perf_counter()
        with self._viewing() as view:
            hits = method.retrieve(question, k=k, scope=scope, corpus=view)[:k]
        milliseconds = 1000 * (time.perf_counter() - started)
        warnings = tuple(dict.fromkeys(view.warnings))
        for warning in (warning for warning in warnings if warning not in self._last_warnings):
            log.warning("warning: %s", warning)
        self._last_warnings = warnings
        browser = self._store.connection.browser
        linked = (
            dataclasses.replace(hit, browser=link_to(browser, hit.path)) if hit.path else hit
            for hit in hits
        )
        identity = question_id(question)
        return SearchResult(identity, question, name, milliseconds, tuple(linked), warnings)

    @contextmanager
    def _viewing(self) -> Iterator[LayeredView]:
        with self._store.steady_embedder() as embedder:
            yield LayeredView(self._store, self._embedders.recorded(embedder), self._resources())

    def _resources(self) -> Resources:
        settings = self._settings
        files = settings.cache, settings.glossary, settings.checkpoint
        return Resources(self._llm, Prompts(settings.prompts), *files, self._projections)

    def _llm(self) -> Llm | None:
        return self._llm_within(Budget())

    def _llm_within(self, budget: Budget) -> Llm | None:
        def names() -> dict[str, str]:
            return {document.id: document.name for document in self._store.documents()}

        endpoint, cache = self._settings.llm, self._settings.cache
        return Llm(endpoint, cache, documents=names, budget=budget) if endpoint else None

    def _select(
        self,
        names: Sequence[str] | None,
        company: str | None,
        period: str | None,
        as_of: date | str | None = None,
    ) -> list[StoredDocument]:
        if not (stored := self._store.documents()):
            raise EmptyCorpusError
        names = [names] if isinstance(names, str) else names
        if names is not None:
            names = [member for name in names for member in _members_named(name, stored) or [name]]
        return select(stored, names, company, None if period is None else str(period), as_of)


def _members_named(name: str, stored: Sequence[StoredDocument]) -> list[str]:
    """The name of an archive, a mail or a submission stands for the documents that it held."""
    if not (isinstance(name, str) and name.lower().endswith((".zip", ".xbri", ".eml", ".txt"))):
        return []
    return [d.name for d in stored if d.name == name or d.name.startswith(f"{name}/")]


def _hiring(ray: str | None) -> "AbstractContextManager[Hire]":
    from tieout.cluster import cluster_at
    from tieout.ingest.crew import Crew

    return nullcontext(Crew) if ray is None else cluster_at(ray)


def _checked(question: str, k: int) -> str:
    if not question.strip():
        raise InputError("the question is empty")
    if not isinstance(k, Integral) or not 1 <= k <= MOST_HITS:
        raise InputError(f"k must be from 1 to {MOST_HITS:,}, not {k}")
    return storable(question)
