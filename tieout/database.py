"""The server behind a corpus: its own, or the outside one that the settings name."""

from tieout.domain.errors import InputError, StoreError
from tieout.graph.connection import Endpoint, answers
from tieout.graph.server.local import LocalServer, ServerStatus
from tieout.settings import Settings


class Database:
    def __init__(self, settings: Settings) -> None:
        self._outside = settings.outside
        self._local = LocalServer(
            settings.home, settings.cache, settings.java, settings.idle_seconds
        )

    @property
    def is_untouched(self) -> bool:
        """Whether it is certain, without starting a server, that nothing is stored."""
        return self._outside is None and not self._local.folder.path.exists()

    def endpoint(self) -> Endpoint:
        return self._outside or self._local.start()

    def after_failure(self) -> str | None:
        return None if self._outside else self._local.after_failure()

    def start(self) -> None:
        endpoint = self.endpoint()
        if not answers(endpoint):
            raise StoreError(f"Neo4j does not answer at {endpoint.uri}; run `tieout doctor`")

    def status(self) -> ServerStatus:
        if outside := self._outside:
            return ServerStatus(answers(outside), False, outside.uri, username=outside.username)
        return self._local.status()

    def stop(self) -> None:
        if self._outside:
            raise InputError(f"NEO4J_URI names {self._outside.uri}, which is not tieout's to stop")
        self._local.stop()
