"""The server behind a corpus: its own, in Docker or not, or the one that the settings name."""

import os
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING

from tieout.domain.errors import InputError, NoCorpusError, StoreError
from tieout.graph.connection import Connection, Endpoint, answers
from tieout.graph.server.docker_server import DockerServer
from tieout.graph.server.local import LocalServer, ServerStatus
from tieout.settings import Settings

if TYPE_CHECKING:
    from tieout.graph.archive.manifest import Report
    from tieout.graph.archive.settings_files import SettingsFiles


class Database:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._outside = settings.outside
        self._local = LocalServer(
            settings.home, settings.cache, settings.java, settings.idle_seconds
        )
        self._docker = DockerServer(settings.home)
        self._was_there = False

    @property
    def place(self) -> str:
        return self._outside.uri if self._outside else str(self._settings.home)

    @property
    def exists(self) -> bool:
        """Whether there is a server's home, or an outside server. It starts nothing."""
        exists = bool(self._outside) or self._local.folder.is_set_up or self._docker.is_chosen
        self._was_there |= exists
        return exists

    def require(self) -> None:
        if not self.exists:
            raise NoCorpusError(self.place, self._was_there)

    def endpoint(self) -> Endpoint:
        """Starts the server. It makes a home if there is none, unless one has gone while in use."""
        if self._was_there:
            self.require()
        endpoint = self._outside or self._own().start()
        self._was_there = True
        return endpoint

    def after_failure(self) -> str | None:
        return None if self._outside or not self.exists else self._own().after_failure()

    def start(self) -> None:
        endpoint = self.endpoint()
        if not answers(endpoint):
            raise StoreError(f"Neo4j does not answer at {endpoint.uri}; run `tieout doctor`")

    def start_in_docker(self) -> None:
        """From then on the home's server is a container, for every command."""
        if self._outside:
            raise InputError(
                f"NEO4J_URI names the server {self._outside.uri}, and --docker would start "
                "another. Unset it, or name a corpus folder with --home."
            )
        folder = self._local.folder
        if self._own() is self._local and folder.path.is_dir():
            with folder.lock():  # A local server may be in its first start.
                if folder.has_run:
                    raise InputError(
                        f"{folder.home} already has a store, which a container would not see. "
                        "Leave out --docker, or name a new folder with --home and ingest there."
                    )
        self._docker.choose()

    def status(self) -> ServerStatus:
        if outside := self._outside:
            return ServerStatus(
                answers(outside), False, outside.uri, outside.browser, username=outside.username
            )
        return self._own().status()

    def stop(self) -> None:
        if self._outside:
            raise InputError(f"NEO4J_URI names {self._outside.uri}, which is not tieout's to stop")
        self._own().stop()

    def backup(self, file: str | os.PathLike[str], *, replace: bool = False) -> "Report":
        """Write the corpus and the user's settings to one file. `replace` overwrites that file."""
        from tieout.graph.archive.backup import back_up

        self.require()
        with closing(Connection(self)) as connection:
            path = Path(file).expanduser().resolve()
            return back_up(connection, path, self._settings_files(), replace)

    def restore(self, file: str | os.PathLike[str], *, replace: bool = False) -> "Report":
        """`replace` deletes what the corpus holds, and sets aside settings files that differ."""
        from tieout.graph.archive.restore import restore

        with closing(Connection(self)) as connection:
            path = Path(file).expanduser().absolute()
            return restore(connection, path, self._settings_files(), replace)

    def _settings_files(self) -> "SettingsFiles":
        from tieout.graph.archive.settings_files import SettingsFiles

        own = self._settings
        return SettingsFiles(own.glossary, own.formulas, own.checkpoint, own.prompts)

    def _own(self) -> LocalServer | DockerServer:
        """Asked anew each time, since `db start --docker` may come after a `Corpus` is opened."""
        if not self._docker.is_chosen:
            return self._local
        if self._local.folder.has_run:
            raise StoreError(
                f"{self._local.folder.home} has two stores: {self._local.folder.path}, and the "
                f"Docker volume that {self._docker.folder.path} names. Move one of these folders "
                "out of it."
            )
        return self._docker


class ExistingServer:
    """The server of a database, for a client that must not make its home."""

    def __init__(self, database: Database) -> None:
        self._database = database

    def endpoint(self) -> Endpoint:
        self._database.require()
        return self._database.endpoint()

    def after_failure(self) -> str | None:
        return self._database.after_failure()
