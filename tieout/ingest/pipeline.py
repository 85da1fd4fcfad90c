"""Files into the store. One is parsed while the one before is embedded and written."""

import logging
from collections import deque
from collections.abc import Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from tieout.domain.document import Chunk, Document
from tieout.domain.errors import DocumentError, InputError
from tieout.domain.inventory import Failure, IngestReport
from tieout.graph.revision import Revision
from tieout.graph.store import Store
from tieout.ingest.chunks import Chunker
from tieout.ingest.files import Found, SourceFile, find_files
from tieout.ingest.readers import suffixes
from tieout.models.embedder import Embedder

log = logging.getLogger(__name__)

_DOCUMENTS_IN_FLIGHT = 2


def ingest(paths: Iterable[Path], store: Store, embedder: Embedder) -> IngestReport:
    paths = list(paths)
    found = find_files(paths)
    wanted = [file for file in found if not file.is_skipped]
    where = ", ".join(map(str, paths))
    if not wanted:
        raise InputError(
            f"there is nothing to ingest in {where}: tieout reads {', '.join(suffixes())}"
        )
    if not any(file.path.exists() for file in wanted):
        raise InputError(f"there is no such file or folder: {where}")
    report = IngestReport([], [], [], [], [file.name for file in found if file.is_skipped], {})
    _Run(store, embedder, report).ingest(wanted)
    return report


class _Run:
    def __init__(self, store: Store, embedder: Embedder, report: IngestReport) -> None:
        self._store = store
        self._embedder = embedder
        self._report = report
        self._chunker = Chunker(embedder.count_tokens, embedder.window)
        self._stored = {document.name: document.id for document in store.documents()}
        self._seen: dict[str, tuple[Path, str]] = {}

    def ingest(self, files: list[Found]) -> None:
        self._store.writer.sweep()
        embedding, writing = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        in_flight: deque[Future[None]] = deque()
        try:
            for number, file in enumerate(files, start=1):
                if not (parsed := self._parse_if_new(file)):
                    continue
                source, document = parsed
                log.info("[%d/%d] %s", number, len(files), _summary(document))
                chunks = self._chunker.chunks(document)
                vectors = embedding.submit(self._embedder.embed, [chunk.text for chunk in chunks])
                in_flight.append(writing.submit(self._write, source, document, chunks, vectors))
                while len(in_flight) > _DOCUMENTS_IN_FLIGHT:
                    in_flight.popleft().result()
            for write in in_flight:
                write.result()
        finally:
            for pool in (embedding, writing):
                pool.shutdown(wait=False, cancel_futures=True)

    def _parse_if_new(self, file: Found) -> tuple[SourceFile, Document] | None:
        try:
            source = SourceFile(file.name, file.path)
            other, sha256 = self._seen.setdefault(file.name, (file.path, source.sha256))
            if sha256 != source.sha256:
                raise DocumentError(
                    file.name,
                    f"{file.path} and {other} differ but would get one name; ingest a folder that "
                    "holds both, or rename one",
                )
            if other != file.path:
                return None
            if self._stored.get(file.name) == source.revision:
                self._report.unchanged.append(file.name)
                return None
            return source, source.parse()
        except DocumentError as error:
            self._report.failed.append(Failure(error.document, error.cause))
            return None

    def _write(
        self,
        source: SourceFile,
        document: Document,
        chunks: list[Chunk],
        vectors: Future[NDArray[np.float32]],
    ) -> None:
        identity = source.revision, source.sha256, source.reader.version
        self._store.writer.put(
            Revision(*identity, source.content, document, chunks, vectors.result())
        )
        done = self._report.updated if document.name in self._stored else self._report.added
        done.append(document.name)
        if document.warnings:
            self._report.warnings[document.name] = list(document.warnings)


def _summary(document: Document) -> str:
    counts = {"page": document.pages, "table": len(document.tables)}
    counted = (f"{count} {noun}{'s' * (count != 1)}" for noun, count in counts.items())
    return f"{document.name}: {', '.join(counted)}"
