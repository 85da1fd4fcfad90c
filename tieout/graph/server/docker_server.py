"""The server of one corpus folder, as a container of the official image on a volume of its own."""

import logging
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from tieout.cypher import query
from tieout.domain.errors import StoreError
from tieout.graph.browser.links import link_to
from tieout.graph.connection import OWN_SERVER_RETRY_SECONDS, Endpoint, answers
from tieout.graph.server.config import LOOPBACK
from tieout.graph.server.docker_folder import Claim, DockerFolder
from tieout.graph.server.local import ServerStatus

if TYPE_CHECKING:
    from tieout.graph.server.docker_engine import Container, Engine

log = logging.getLogger(__name__)

_START_SECONDS = 300
_SHOWN_LINES = 12


@dataclass(frozen=True, slots=True)
class ContainerStatus(ServerStatus):
    """`container` is also the name of the volume that holds the store."""

    container: str | None = None


class DockerServer:
    def __init__(self, home: Path) -> None:
        self.folder = DockerFolder(home)

    @property
    def is_chosen(self) -> bool:
        """Whether the home's store is in Docker. A first start that is under way decides it."""
        if self.folder.has_draft:
            with self.folder.lock():
                return self.folder.has_store
        return self.folder.has_store

    def choose(self) -> Endpoint:
        """Start it for a new home, or for one that has been moved."""
        with self._control() as engine:
            if not self.folder.has_store:
                return self._first_start(engine)
            return self._start(engine, self._claim(engine, may_have_moved=True))

    def start(self) -> Endpoint:
        """Where the server listens, once it does. Of several callers, one starts it."""
        with self._control() as engine:
            return self._start(engine, self._claim(engine))

    def stop(self) -> None:
        with self._control() as engine:
            if container := engine.container(self._claim(engine).name):
                engine.stop(container)

    def after_failure(self) -> str | None:
        """End a server that has halted, so that the next start replays its log."""
        with suppress(StoreError), self._control() as engine:
            container = engine.container(self._claim(engine).name)
            if container and not container.running:
                return f"Neo4j's container has ended. {_last_words(engine, container)}"
            if container and not self._answers(container):
                engine.stop(container)
        return None

    def status(self) -> ContainerStatus:
        with self._engine() as engine:
            name = self._claim(engine).name
            container = engine.container(name)
        if container is None or not container.running or container.paused:
            return ContainerStatus(running=False, managed=True, container=name)
        endpoint = self._endpoint(container)
        return ContainerStatus(
            running=True,
            managed=True,
            uri=endpoint.uri,
            browser=endpoint.browser,
            latest_answer=link_to(_browser(container), query("read/latest_answer")),
            username=endpoint.username,
            password_file=str(self.folder.password_file),
            container=name,
        )

    def has_image(self) -> bool:
        with self._engine() as engine:
            return engine.has_image()

    @contextmanager
    def _engine(self) -> Iterator["Engine"]:
        from tieout.graph.server.docker_engine import connect

        with connect() as engine:
            yield engine

    @contextmanager
    def _control(self) -> Iterator["Engine"]:
        """The engine comes first, so that without one nothing is written."""
        try:
            with self._engine() as engine:
                self.folder.create()
                with self.folder.lock():
                    yield engine
        except OSError as error:
            raise StoreError(
                f"cannot set up Neo4j for {self.folder.home}: {error}. The home (--home) must be "
                "a folder that you can write to, with free space."
            ) from error

    def _claim(self, engine: "Engine", may_have_moved: bool = False) -> Claim:
        """The home's claim, if the store exists and is not another home's."""
        claim, home = self.folder.claim(), str(self.folder.home)
        container = engine.container(claim.name)
        # The container knows the latest owner, of which an old copy has never heard.
        others = {claim.home, container.home if container else home} - {home}
        for other in others:
            if _is_another_folder(other, home) and DockerFolder(Path(other)).claims(claim.name):
                raise StoreError(
                    f"{home} is a copy of {other}, but the store was not copied: it is the Docker "
                    f"volume {claim.name}. Use the original, or delete {self.folder.path} to "
                    "begin an empty corpus here."
                )
        if not engine.has_volume(claim.name):
            raise StoreError(
                f"the store of {home} is the Docker volume {claim.name}, which the engine at "
                f"{engine.address} does not have. Point DOCKER_HOST at the engine that made it, "
                f"or delete {self.folder.path} to begin an empty corpus here."
            )
        if others and not may_have_moved:
            raise StoreError(
                f"{home} was moved from {min(others)}, and its store is the Docker volume "
                f"{claim.name}. Move it back, or run `tieout db start --docker` on it to take the "
                "store along."
            )
        return claim

    def _first_start(self, engine: "Engine") -> Endpoint:
        claim = self.folder.draft()
        try:
            if not engine.has_volume(claim.name):
                engine.create_volume(claim)
            return self._start(engine, claim)
        except BaseException:
            # Nothing is stored yet. If the engine is gone, the draft lets the next try find these.
            if not self.folder.has_store:
                with suppress(Exception):
                    engine.remove_container(claim.name)
                    engine.remove_volume(claim.name)
                    self.folder.discard_draft()
            raise

    def _start(self, engine: "Engine", claim: Claim) -> Endpoint:
        here = replace(claim, home=str(self.folder.home))
        container = engine.container(claim.name)
        if container is None or not container.running or container.home != here.home:
            # A container's image and settings are fixed, so a stopped one is replaced.
            password = self.folder.password()
            engine.fetch_image()
            log.info("Starting Neo4j for %s in the container %s", here.home, claim.name)
            engine.run(here, password)
        elif container.paused:
            engine.unpause(container)
        container = self._wait_until_ready(engine, claim.name)
        here = replace(here, bolt_port=container.bolt_port, http_port=container.http_port)
        if here != claim:
            self.folder.record(here)
        return self._endpoint(container)

    def _wait_until_ready(self, engine: "Engine", name: str) -> "Container":
        deadline = time.monotonic() + _START_SECONDS
        while container := engine.container(name):
            if not container.running:
                raise StoreError(f"Neo4j stopped while starting. {_last_words(engine, container)}")
            if self._answers(container):
                return container
            if time.monotonic() > deadline:
                engine.stop(container)
                raise StoreError(
                    f"Neo4j did not answer at {self._endpoint(container).uri} within "
                    f"{_START_SECONDS} seconds, and was stopped. {_log_of(engine, container)}"
                )
            time.sleep(0.2)
        raise StoreError(f"the container {name} was removed while it started; try again")

    def _answers(self, container: "Container") -> bool:
        """Docker accepts connections on the port long before Neo4j does, so only Bolt can tell."""
        return container.bolt_port is not None and answers(self._endpoint(container))

    def _endpoint(self, container: "Container") -> Endpoint:
        uri = f"bolt://{LOOPBACK}:{container.bolt_port}"
        login, browser = ("neo4j", self.folder.password()), _browser(container)
        return Endpoint(uri, *login, browser=browser, retry_seconds=OWN_SERVER_RETRY_SECONDS)


def _browser(container: "Container") -> str:
    page = f"http://{LOOPBACK}:{container.http_port}/browser/"
    return f"{page}?dbms=bolt://neo4j@{LOOPBACK}:{container.bolt_port}"


def _is_another_folder(other: str, home: str) -> bool:
    """A link left where a moved home used to be is not."""
    return Path(other).is_dir() and not Path(other).samefile(home)


def _last_words(engine: "Engine", container: "Container") -> str:
    if container.out_of_memory:
        return "It ran out of memory: give Docker more, and run the command again."
    return f"Its exit status is {container.exit_code}. {_log_of(engine, container)}"


def _log_of(engine: "Engine", container: "Container") -> str:
    """Without Java's stack frames, which would push the cause out of sight."""
    lines = [
        line[:400]
        for line in engine.last_lines(container).splitlines()
        if line.strip() and not line.lstrip().startswith(("at ", "... "))
    ]
    return "\n  ".join(["Its log ends:", *lines[-_SHOWN_LINES:]]) if lines else "Its log is empty."
