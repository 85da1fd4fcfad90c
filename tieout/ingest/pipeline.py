"""Files into the store. Some are parsed while those before them are embedded and written."""

import hashlib
import logging
from collections import deque
from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tieout.domain.document import Chunk, Document
from tieout.domain.errors import DocumentError, InputError, ModelError, StoreError
from tieout.domain.inventory import Failure, IngestReport, StoredDocument
from tieout.domain.links import Links
from tieout.domain.upload import Upload
from tieout.graph.files import original_file, unlocked_file
from tieout.graph.revision import Revision, Source
from tieout.graph.store import Store
from tieout.ingest.chunk_size import check_chunk_tokens, of_another_size
from tieout.ingest.chunks import DEFAULT_CHUNK_TOKENS, Chunker
from tieout.ingest.corrections import with_corrections
from tieout.ingest.crew import ClusterError, Crew, Hire, Tools
from tieout.ingest.files import Found, find_files, readable_suffixes
from tieout.ingest.isolation import Parsers
from tieout.ingest.members import with_members
from tieout.ingest.options import Options
from tieout.ingest.pace import Pace
from tieout.ingest.profile import profile_warnings
from tieout.ingest.replacement import check_company, check_origin, may_change_company
from tieout.ingest.sync import check_few_leave, new_paths, without_files
from tieout.ingest.triage import Hashed, Task, Unchanged, chunk_tokens_of, hashed, triage
from tieout.ingest.worker import Job, Parsed
from tieout.models.embedder import CUT_SHORT
from tieout.models.embedders import Embedders
from tieout.text.names import same_company

log = logging.getLogger(__name__)

_CHUNKS_A_STEP = 128


def files_to_ingest(
    sources: Sequence[Path | Upload], options: Options, chunk_tokens: int | None
) -> list[Found]:
    """What lies at the sources. A call that could add nothing is refused."""
    found = list(with_members(find_files(sources)))
    paths = [source for source in sources if isinstance(source, Path)]
    if chunk_tokens is not None:
        check_chunk_tokens(chunk_tokens)
    if not sources and not chunk_tokens:
        raise InputError("there is nothing to ingest: give files or folders")
    if paths and not (options.sync and any(path.is_dir() for path in paths)):
        _check_any([file for file in found if not file.is_skipped], ", ".join(map(str, paths)))
    return found


def ingest(
    found: Sequence[Found],
    paths: Sequence[Path],
    store: Store,
    embedders: Embedders,
    options: Options,
    hire: Hire,
    chunk_tokens: int | None,
) -> tuple[IngestReport, list[StoredDocument]]:
    """Add the files found at some paths. Returns also the documents that syncing is to remove."""
    report = IngestReport([], [], [], [], [file.name for file in found if file.is_skipped], {})
    embedder = embedders.recorded(store.embedder())
    store.writer.sweep()
    stored = {document.name: document for document in store.documents()}
    opened = list(hashed(file for file in found if not file.is_skipped))
    files = [each for each in opened if isinstance(each, Hashed)]

    held = {(name, document.sha256) for name, document in stored.items()}
    moved = new_paths(stored, [f.file for f in files if (f.file.name, f.sha256) in held])
    # That a folder has moved is a guess, which must not let another file pass for a document's own.
    others = {each.file.name for each in files if (each.file.name, each.sha256) not in held}
    moved = {name: path for name, path in moved.items() if name not in others}
    stored |= {name: replace(stored[name], path=path) for name, path in moved.items()}
    leaving = without_files(stored, paths, found) if options.sync else []
    if not options.yes:
        present = {each.sha256 for each in files}  # A file that was renamed is not lost.
        check_few_leave(stored, paths, [n for n in leaving if stored[n].sha256 not in present])

    if moved:
        store.writer.relocate({stored[name].id: path for name, path in moved.items()})
    if chunk_tokens:
        store.set_chunk_tokens(chunk_tokens)
        if embedder.choice == embedders.built_in.choice and chunk_tokens > DEFAULT_CHUNK_TOKENS:
            log.warning(CUT_SHORT, embedder.choice.name, DEFAULT_CHUNK_TOKENS)
    options = replace(options, chunk_tokens=store.schema().chunk_tokens or DEFAULT_CHUNK_TOKENS)
    needs = list(triage(files, stored, options))
    unchanged = [need.file for need in needs if isinstance(need, Unchanged)]
    settled = {*leaving, *(need.file.name for need in needs if isinstance(need, Task))}
    needs += of_another_size((d for d in stored.values() if d.name not in settled), store, options)

    report.failed.extend(need for need in (*opened, *needs) if isinstance(need, Failure))
    report.unchanged.extend(
        file.name
        for file in unchanged
        if chunk_tokens_of(stored[file.name]) == options.chunk_tokens
    )
    if tasks := [need for need in needs if isinstance(need, Task)]:
        with Parsers(options.patience) as parsers:
            crew = hire(Tools(embedder, embedders.built_in, parsers))
            _Run(store, crew, options, tasks, report).finish()
    failed = {failure.document for failure in report.failed}
    unread = {each.sha256 for each in files if each.file.name in failed}  # Renamed, but not in yet.
    return report, [stored[name] for name in leaving if stored[name].sha256 not in unread]


def _check_any(wanted: Sequence[Found], where: str) -> None:
    if not wanted:
        formats = ", ".join(readable_suffixes())
        raise InputError(f"there is nothing to ingest in {where}: tieout reads {formats}")
    if not any(file.exists for file in wanted):
        raise InputError(f"there is no such file or folder: {where}")


def _parse_and_cut(job: Job, chunk_tokens: int, tools: Tools) -> tuple[Parsed, list[Chunk]]:
    parsed = tools.parsers.run(job, tools.on_progress)
    return parsed, Chunker(tools.built_in.count_tokens, chunk_tokens).chunks(parsed.document)


@dataclass(frozen=True, slots=True)
class _Read:
    source: Source
    document: Document
    links: Links
    chunks: list[Chunk]


class _Run:
    """Each stage has threads of its own, and waits for the result of the stage before."""

    def __init__(
        self,
        store: Store,
        crew: Crew,
        options: Options,
        tasks: Sequence[Task],
        report: IngestReport,
    ) -> None:
        self._store = store
        self._crew = crew
        self._embedder = crew.embedder
        self._options = options
        self._tasks = tasks
        self._report = report
        self._pace = Pace({task.file.name: task.size for task in tasks})

    def finish(self) -> None:
        widths = self._crew.parsing, self._crew.embedding, 1
        parsing, embedding, writing = pools = [ThreadPoolExecutor(width) for width in widths]
        in_flight: deque[Future[None]] = deque()
        try:
            for number, task in enumerate(self._tasks, start=1):
                read = parsing.submit(self._read, task)
                revision = embedding.submit(self._embedded, read)
                in_flight.append(writing.submit(self._write, number, task, revision))
                if len(in_flight) > self._crew.parsing + 2:
                    in_flight.popleft().result()
            for write in in_flight:
                write.result()
        finally:
            self._pace.end()
            for pool in pools:
                pool.shutdown(wait=False, cancel_futures=True)
        if self._report.added or self._report.updated:
            log.info(self._pace.summary())

    def _read(self, task: Task) -> _Read:
        """The bytes are read once, so that what is hashed is what is parsed and stored."""
        file, content = task.file, task.file.content()
        sha256 = hashlib.sha256(content).hexdigest()
        # A file that was once opened with its password is read again without.
        unlocked = None
        if task.earlier and task.earlier.sha256 == sha256:
            unlocked = unlocked_file(self._store.connection, task.earlier)
        password = self._options.password
        job = Job(file.name, unlocked or content, task.reader, task.overrides, True, password)
        step = partial(_parse_and_cut, job, task.chunk_tokens)
        on_progress = partial(self._pace.parsed, file.name)
        parsed, chunks = self._crew.start(file.name, step, on_progress=on_progress)()
        on_progress(parsed.document.pages, parsed.document.pages)  # A cluster tells no pages.
        if task.earlier and task.earlier.sha256 != sha256 and task.overrides.company:
            self._check_stated_company(task.earlier, job)
        unlocked = unlocked or parsed.unlocked
        source = Source(content, sha256, file.location, task.method, task.overrides, unlocked)
        return _Read(source, parsed.document, parsed.links, chunks)

    def _check_stated_company(self, earlier: StoredDocument, job: Job) -> None:
        """A --company that was given for the earlier file must not pass to another company's."""

        def stated(content: bytes) -> str | None:
            plain = replace(job, content=content, overrides=replace(job.overrides, company=None))
            step = partial(_parse_and_cut, plain, self._options.chunk_tokens)
            return self._crew.start(job.name, step)()[0].document.profile.company

        if may_change_company(self._options):
            return
        connection, now = self._store.connection, stated(job.content)
        if now and not same_company(now, earlier.profile.company):
            was = stated(unlocked_file(connection, earlier) or original_file(connection, earlier))
            check_company(job.name, was or earlier.profile.company, now, self._options)

    def _embedded(self, reading: Future[_Read]) -> Revision:
        read = reading.result()
        vectors = self._vectors(read.document.name, read.chunks)
        return Revision(read.source, read.document, read.links, read.chunks, vectors)

    def _vectors(self, name: str, chunks: Sequence[Chunk]) -> NDArray[np.float32]:
        vectors = np.empty((len(chunks), self._embedder.dimensions), np.float32)
        for start in range(0, len(chunks), _CHUNKS_A_STEP):
            step = slice(start, start + _CHUNKS_A_STEP)
            vectors[step] = self._embedder.embed([chunk.text for chunk in chunks[step]])
            self._pace.embedded(name, min(1, step.stop / len(chunks)))
        return vectors

    def _write(self, number: int, task: Task, embedding: Future[Revision]) -> None:
        name, count = task.file.name, f"[{number}/{len(self._tasks)}]"
        try:
            revision = embedding.result()
            corrections = self._store.corrections(revision.source.sha256)
            document = with_corrections(revision.document, corrections)
            writer = self._store.writer_for(self._embedder.record)
            check = partial(self._check_replacement, task, revision)
            earlier = writer.put(replace(revision, document=document), check)
        except (StoreError, ModelError, ClusterError):
            raise
        except Exception as error:
            log.info("%s %s: failed", count, name)
            log.debug("%s", error, exc_info=error)
            self._pace.failed(name)
            self._report.failed.append(Failure(name, _cause(error)))
            self._store.writer.sweep()
            return
        log.info("%s %s", count, _summary(document))
        (self._report.updated if earlier else self._report.added).append(name)
        warnings = [*task.warnings, *self._left_behind(earlier, revision), *document.warnings]
        if warnings := [*warnings, *profile_warnings(document.profile)]:
            self._report.warnings[name] = warnings

    def _check_replacement(
        self, task: Task, revision: Revision, current: StoredDocument | None
    ) -> None:
        """Decided under the writers' lock, as another ingest may have taken the name meanwhile."""
        if current and current.sha256 == revision.source.sha256:
            return
        if task.is_stored_copy:
            raise DocumentError(task.file.name, "it was replaced or removed during this ingest")
        if current:
            check_origin(current, task.file, self._options)
            companies = current.profile.company, revision.document.profile.company
            check_company(current.name, *companies, self._options)

    def _left_behind(self, earlier: StoredDocument | None, revision: Revision) -> list[str]:
        is_changed = earlier and earlier.sha256 != revision.source.sha256
        if earlier and is_changed and self._store.corrections(earlier.sha256):
            return ["it has changed, so the corrections of its earlier version no longer apply"]
        return []


def _cause(error: Exception) -> str:
    if isinstance(error, DocumentError):
        return error.cause
    return f"it was read, but could not be stored ({type(error).__name__}: {error})"


def _summary(document: Document) -> str:
    counts = {"page": document.pages, "table": len(document.tables)}
    counted = (f"{count} {noun}{'s' * (count != 1)}" for noun, count in counts.items())
    return f"{document.name}: {', '.join(counted)}"
