"""The process in which files are parsed. It takes jobs on stdin and replies on stdout, pickled."""

import faulthandler
import gc
import os
import pickle
import queue
import sys
import threading
import time
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, BinaryIO, Protocol, TypeVar

from tieout.domain.document import Document
from tieout.domain.errors import DocumentError, TieoutError
from tieout.domain.links import Links
from tieout.domain.overrides import Overrides
from tieout.ingest import limits
from tieout.ingest.readers import Reader, Reading, UnreadableError, progress
from tieout.ingest.readers.decode import as_utf8
from tieout.ingest.tables.grid import Grid

_SECONDS_A_CELL = 0.002
_SECONDS_BETWEEN_COLLECTIONS = 15


Result = TypeVar("Result", covariant=True)
Advance = Callable[[int, int, float], None]


class Work(Protocol[Result]):
    """`name` is its file's. An error calls it "the `doer`"."""

    @property
    def name(self) -> str: ...

    @property
    def doer(self) -> str: ...

    def run(self, advance: Advance, /) -> Result: ...


@dataclass(frozen=True, slots=True)
class Parsed:
    """`unlocked` is the file without its encryption, if it needed the password."""

    document: Document
    links: Links
    unlocked: bytes | None = field(default=None, repr=False)


@dataclass(frozen=True, slots=True)
class Job:
    name: str
    content: bytes
    reader: Reader
    overrides: Overrides
    wants_links: bool
    password: str | None = field(default=None, repr=False)

    @property
    def doer(self) -> str:
        return f"{self.reader.version} reader"

    def run(self, advance: Advance) -> Parsed:
        from tieout.ingest.assemble import assemble

        content = self._unlocked()
        encoding = self.overrides.encoding
        reading = self.reader.read(as_utf8(content, encoding) if encoding else content)
        grids = (block for block in reading.blocks if isinstance(block, Grid))
        cells = sum(len(row.cells) for grid in grids for row in grid.rows)
        _check_size(reading, cells)
        advance(reading.pages, reading.pages, _SECONDS_A_CELL * (cells + 10 * len(reading.blocks)))
        document = assemble(self.name, reading, self.overrides)
        links = _links(document) if self.wants_links else Links((), ())
        return Parsed(document, links, None if content is self.content else content)

    def _unlocked(self) -> bytes:
        if not (self.password and self.name.lower().endswith(".pdf")):
            return self.content
        from tieout.ingest.readers.pdf.password import unlocked

        return unlocked(self.content, self.password)


@dataclass(frozen=True, slots=True)
class Done:
    result: Any


@dataclass(frozen=True, slots=True)
class Advanced:
    """`grace` is how many seconds longer than usual the next step may take."""

    pages_done: int
    pages: int
    grace: float = 0.0


Reply = Done | Advanced | TieoutError


def serve(patience: float) -> None:
    # Looking for cycles among the words of earlier pages would take a fifth of the time.
    gc.set_threshold(3_000_000)
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What a library prints must not get among the replies.
    sending = threading.Lock()

    def send(reply: Reply) -> None:
        # The parent stops a worker that hangs. This ends one whose parent has been killed.
        grace = reply.grace if isinstance(reply, Advanced) else 0
        faulthandler.dump_traceback_later(2 * (patience + grace) + 10, exit=True)
        with sending:
            replies.write(pickle.dumps(reply))
            replies.flush()

    collected = time.monotonic()

    def advance(pages_done: int, pages: int) -> None:
        nonlocal collected
        send(Advanced(pages_done, pages))
        # Scans make few objects but large ones, which the threshold would let pile up.
        if time.monotonic() - collected > _SECONDS_BETWEEN_COLLECTIONS:
            gc.collect()
            collected = time.monotonic()

    progress.listener.set(advance)
    jobs: queue.Queue[Work[Any]] = queue.Queue()
    threading.Thread(target=_receive, args=(sys.stdin.buffer, jobs), daemon=True).start()
    while job := jobs.get():
        send(Advanced(0, 0))
        send(_outcome(job, send))
        faulthandler.cancel_dump_traceback_later()
        gc.collect()


def _receive(source: BinaryIO, jobs: "queue.Queue[Work[Any]]") -> None:
    try:
        while True:
            jobs.put(pickle.load(source))
    except EOFError:
        os._exit(0)
    except Exception:
        traceback.print_exc()
        os._exit(1)


def _outcome(job: Work[Any], send: Callable[[Reply], None]) -> Done | TieoutError:
    try:
        return Done(job.run(lambda *step: send(Advanced(*step))))
    except UnreadableError as error:
        return DocumentError(job.name, str(error))
    except TieoutError as error:
        return error
    except Exception as error:
        cause = f"the {job.doer} failed ({type(error).__name__}: {error})"
        failure = DocumentError(job.name, cause)
        failure.add_note(traceback.format_exc())
        return failure


def _links(document: Document) -> Links:
    from tieout.ingest.links import link

    return link(document)


def _check_size(reading: Reading, cells: int) -> None:
    most_pages = limits.RECORDS if reading.declared.is_collection else limits.PAGES
    for count, limit, noun in [
        (reading.pages, most_pages, "pages"),
        (cells, limits.CELLS, "cells"),
    ]:
        if count > limit:
            raise UnreadableError(f"it has {count:,} {noun}, and the limit is {limit:,}; split it")
