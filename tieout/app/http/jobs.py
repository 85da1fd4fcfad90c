"""Ingests and builds, run one at a time in the background."""

import logging
import queue
import threading
import uuid
from collections.abc import Callable, Container
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any, Literal

from tieout.domain.errors import NotFoundError, TieoutError

log = logging.getLogger(__name__)

Kind = Literal["ingest", "build"]
State = Literal["queued", "running", "done", "failed"]
Work = Callable[[], dict[str, Any]]

_MOST_WAITING, _MOST_KEPT = 100, 500
_FORGOTTEN = "a document of this build has since been removed"


class BusyError(TieoutError):
    """Too many jobs are waiting."""


@dataclass(slots=True)
class Job:
    kind: Kind
    documents: list[str]
    id: str = field(default_factory=lambda: uuid.uuid4().hex)
    status: State = "queued"
    progress: str | None = None
    share: float | None = None
    result: dict[str, Any] | None = None
    error: str | None = None
    ended: Future[None] = field(default_factory=Future)

    def to_dict(self) -> dict[str, Any]:
        shown = ("id", "kind", "status", "documents", "progress", "share", "result", "error")
        return {name: getattr(self, name) for name in shown}

    @property
    def may_quote(self) -> bool:
        """Whether its result has a file's warnings or an LLM's failures, which may quote text."""
        return bool(self.result and self.result["warnings" if self.kind == "ingest" else "failed"])

    def forget_removed(self, held: Container[str]) -> None:
        """Drop what its result may quote of documents whose names are not `held`."""
        if not (result := self.result):
            return
        if self.kind == "ingest":
            kept = {name: notes for name, notes in result["warnings"].items() if name in held}
            self.result = result | {"warnings": kept}
        elif any(
            name not in held for layer in result["layers"].values() for name in layer["documents"]
        ):
            failed = [failure | {"error": _FORGOTTEN} for failure in result["failed"]]
            self.result = result | {"failed": failed}


class Jobs:
    def __init__(self) -> None:
        self._jobs: dict[str, Job] = {}
        self._waiting: queue.Queue[tuple[Job, Work]] = queue.Queue()
        self._lock = threading.Lock()
        # A daemon, as a job that is cut short leaves no document half written.
        threading.Thread(target=self._work, daemon=True).start()

    def submit(self, kind: Kind, documents: list[str], work: Work) -> Job:
        with self._lock:
            if self._waiting.qsize() >= _MOST_WAITING:
                raise BusyError(f"{_MOST_WAITING} jobs are waiting; send this one again later")
            job = Job(kind, documents)
            job.ended.set_running_or_notify_cancel()  # So no client that leaves can cancel it.
            self._jobs[job.id] = job
            if len(self._jobs) > _MOST_KEPT:
                del self._jobs[next(iter(self._jobs))]
            self._waiting.put((job, work))
        return job

    def all(self) -> list[Job]:
        """The latest first."""
        with self._lock:
            return list(reversed(self._jobs.values()))

    def get(self, identity: str) -> Job:
        if job := self._jobs.get(identity):
            return job
        raise NotFoundError(f"there is no job {identity!r}; jobs are forgotten at a restart")

    def _work(self) -> None:
        while True:
            _run(*self._waiting.get())


class _Follower(logging.Handler):
    def __init__(self, job: Job) -> None:
        super().__init__(logging.INFO)
        self._job = job

    def emit(self, record: logging.LogRecord) -> None:
        self._job.progress = record.getMessage()
        self._job.share = getattr(record, "share", self._job.share)


def _run(job: Job, work: Work) -> None:
    job.status = "running"
    ingest_log, follower = logging.getLogger("tieout.ingest"), _Follower(job)
    ingest_log.addHandler(follower)
    try:
        job.result = work()
        job.share, job.status = 1.0, "done"
    except Exception as error:
        log.debug("", exc_info=error)
        job.error = (
            str(error) if isinstance(error, TieoutError | OSError) else f"unexpected {error!r}"
        )
        job.status = "failed"
    finally:
        ingest_log.removeHandler(follower)
        job.ended.set_result(None)
