"""What the routes share."""

import json
import threading
from collections import OrderedDict
from collections.abc import Mapping
from contextlib import suppress
from typing import Annotated, Any
from urllib.parse import quote

from fastapi import Depends, Request
from starlette.responses import JSONResponse, Response

from tieout.app.http.home import Home
from tieout.app.http.jobs import Jobs
from tieout.corpus import Corpus
from tieout.domain.check import CheckReport
from tieout.domain.errors import NoCorpusError, NotFoundError

_CHECKS_KEPT = 100
_CHECKS_AT_ONCE = 4  # Each parses its memo in a process of its own.


class Json(JSONResponse):
    """A result's `to_dict()` as the command line prints it, half surrogates and all."""

    def render(self, content: Any) -> bytes:
        return json.dumps(content, separators=(",", ":")).encode()


def download(content: bytes, name: str, media_type: str = "application/octet-stream") -> Response:
    """Never shown in place, where a document's own scripts would have the page's origin."""
    disposition = f"attachment; filename*=UTF-8''{quote(name.rpartition('/')[2], safe='')}"
    return Response(content, media_type=media_type, headers={"Content-Disposition": disposition})


class Checks:
    """The latest ones, for their workpapers. The graph keeps a memo's figures, not its text."""

    def __init__(self) -> None:
        self._reports: OrderedDict[str, CheckReport] = OrderedDict()
        self._lock = threading.Lock()

    def keep(self, report: CheckReport) -> CheckReport:
        with self._lock:
            self._reports[report.id] = report
            if len(self._reports) > _CHECKS_KEPT:
                self._reports.popitem(last=False)
        return report

    def get(self, identity: str) -> CheckReport:
        if report := self._reports.get(identity):
            return report
        raise NotFoundError(
            f"the server does not hold the check {identity!r}, or a document that it cited has "
            "been removed or replaced; check the memo again"
        )

    def forget_removed(self, held: Mapping[str, str]) -> None:
        """Drop those that cite a file which is not in `held`, the SHA-256 of each by its name."""
        with self._lock:
            for report in list(self._reports.values()):
                if not dict(report.sources).items() <= held.items():
                    del self._reports[report.id]


class Service:
    def __init__(self, corpus: Corpus, home: Home) -> None:
        self.corpus = corpus
        self.home = home
        self.jobs = Jobs()
        self.checks = Checks()
        self.checking = threading.Semaphore(_CHECKS_AT_ONCE)

    def require_neo4j(self) -> None:
        """Raise unless Neo4j answers, or there is no corpus yet for it to hold."""
        if self.home.look():
            with suppress(NoCorpusError):  # An outside database may hold none yet.
                self.corpus.cypher("RETURN 1")

    def forget_removed(self) -> None:
        """Drop what checks and jobs quote of documents that are gone, whoever removed them."""
        ended = [job for job in self.jobs.all() if job.result]  # A later one may add documents.
        held = {document.name: document.sha256 for document in self.corpus.status().documents}
        self.checks.forget_removed(held)
        for job in ended:
            job.forget_removed(held)


async def _service(request: Request) -> Service:
    service: Service = request.app.state.service
    return service


Serving = Annotated[Service, Depends(_service)]
