"""Bolt sessions, with the driver's errors turned into ones that say what to do."""

import logging
import re
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import islice
from typing import Any, Protocol, TypeVar

import neo4j
from neo4j.exceptions import (
    AuthError,
    ConfigurationError,
    DriverError,
    Neo4jError,
    ServiceUnavailable,
    SessionExpired,
)

from tieout.cypher import query
from tieout.domain.errors import StoreError

Record = dict[str, Any]
T = TypeVar("T")

# A server of our own has no leader to wait for: if it is gone, it must be started again.
OWN_SERVER_RETRY_SECONDS = 5

_OLDEST_NEO4J = (5, 26)
_AGENT = re.compile(r"Neo4j/((\d+)\.(\d+)\S*)")
# The driver's words for a server whose Bolt is older than that of Neo4j 5.7.
_OLD_PROTOCOL = re.compile(r"not supported for the Bolt Protocol|does not support communication")
# After a write fails on disk, the server still listens but refuses every transaction.
_HALTED = re.compile(
    r"TransactionLogError|TransactionCommitFailed|needs to be restarted|No space left"
)

# The driver would log each retry and lost socket; what matters reaches the user as an error.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


@dataclass(frozen=True, slots=True)
class Endpoint:
    """`browser` opens Neo4j Browser on it, as the user's machine reaches that.

    A write is retried for `retry_seconds`, by default long enough for a cluster's change of leader.
    """

    uri: str
    username: str
    password: str = field(repr=False)
    database: str | None = "neo4j"
    browser: str | None = None
    retry_seconds: float = 30

    def driver(self) -> neo4j.Driver:
        return neo4j.GraphDatabase.driver(
            self.uri,
            auth=(self.username, self.password) if self.password else None,
            telemetry_disabled=True,
            notifications_min_severity="OFF",
            connection_timeout=15,
            max_transaction_retry_time=self.retry_seconds,
            max_connection_lifetime=50 * 60,  # Aura drops a connection after an idle hour.
        )


def answers(endpoint: Endpoint) -> bool:
    """Whether the database is up. What waiting will not cure is an error."""
    with _explained(endpoint), endpoint.driver() as driver:
        try:
            with driver.session(database=endpoint.database) as session:
                _check_release(session, endpoint)
        except (AuthError, ConfigurationError):
            raise
        except (DriverError, Neo4jError):
            return False
    return True


def _check_release(session: neo4j.Session, endpoint: Endpoint) -> None:
    agent = session.run("RETURN 1").consume().server.agent
    if not (release := _AGENT.fullmatch(agent or "")):
        raise _unfit(endpoint, f"is not Neo4j: it calls itself {agent!r:.100}")
    if (int(release[2]), int(release[3])) < _OLDEST_NEO4J:
        raise _unfit(endpoint, f"is Neo4j {release[1]}")


def _unfit(endpoint: Endpoint, what: str) -> StoreError:
    return StoreError(
        f"the server at {endpoint.uri} {what}, and tieout needs Neo4j "
        f"{_OLDEST_NEO4J[0]}.{_OLDEST_NEO4J[1]} or later. Point NEO4J_URI at such a server, or "
        "unset it to let tieout run its own."
    )


class Server(Protocol):
    def endpoint(self) -> Endpoint:
        """Its address, once it is started if need be."""

    def after_failure(self) -> str | None:
        """Clear the way for the next attempt. Returns the cause of the failure, if it is known."""


class Connection:
    """Connects at the first query, and refuses a server that cannot hold a corpus."""

    def __init__(self, server: Server) -> None:
        self._server = server
        self._link: tuple[Endpoint, neo4j.Driver] | None = None
        self._checked: Endpoint | None = None
        self._is_in_doubt = False
        self._linking = threading.Lock()

    def close(self) -> None:
        with self._linking:
            if self._link:
                self._link[1].close()
            self._link = None

    @property
    def uri(self) -> str:
        return self._connect()[0].uri

    @property
    def browser(self) -> str | None:
        return self._connect()[0].browser

    def read(self, name: str, **parameters: Any) -> list[Record]:
        """Run a query of `cypher/read`, in one round trip."""
        text = query(f"read/{name}")
        return self.reading(lambda session: session.run(text, parameters).data())

    def read_bulk(self, name: str, **parameters: Any) -> list[Record]:
        """For a query that returns no nodes. It spares the driver's walk through every value."""
        text = query(f"read/{name}")
        return self.reading(lambda session: list(map(dict, session.run(text, parameters))))

    def reading(self, work: Callable[[neo4j.Session], T]) -> T:
        """A read can be repeated, so it survives a server that has died since the last one."""
        try:
            with self.session(neo4j.READ_ACCESS) as session:
                return work(session)
        except ConnectionLostError:
            with self.session(neo4j.READ_ACCESS) as session:
                return work(session)

    def write(
        self, *names: str, before_commit: Callable[[], object] = lambda: None, **parameters: Any
    ) -> list[Record]:
        """Run queries of `cypher/write` in one transaction, and return the last one's records."""

        def work(transaction: neo4j.ManagedTransaction) -> list[Record]:
            results = [transaction.run(query(f"write/{n}"), parameters).data() for n in names]
            before_commit()
            return results[-1]

        with self.session() as session:
            return session.execute_write(work)

    def write_together(self, queries: Mapping[str, Record]) -> None:
        """Run queries of `cypher/write` in one transaction, each with its own parameters."""

        def work(transaction: neo4j.ManagedTransaction) -> None:
            for name, parameters in queries.items():
                transaction.run(query(f"write/{name}"), parameters).consume()

        with self.session() as session:
            session.execute_write(work)

    def write_rows(self, name: str, rows: Iterable[Record], size: int, **shared: Any) -> None:
        """Run a query of `cypher/write` on `$rows`, in transactions of a bounded size."""
        remaining = iter(rows)
        while batch := list(islice(remaining, size)):
            self.write(name, rows=batch, **shared)

    def drain(self, name: str, limit: int, **parameters: Any) -> int:
        """Repeat a query of `cypher/write` that does `$limit` items. Returns how many it did."""
        total = 0
        while True:
            done: int = self.write(name, limit=limit, **parameters)[0]["done"]
            total += done
            if done < limit:
                return total

    @contextmanager
    def session(self, access: str = neo4j.WRITE_ACCESS) -> Iterator[neo4j.Session]:
        endpoint, driver = self._connect()
        try:
            with (
                _explained(endpoint),
                driver.session(
                    database=endpoint.database,
                    default_access_mode=access,
                    # On a cluster, a read must see what this process has just written.
                    bookmark_manager=driver.execute_query_bookmark_manager,
                ) as session,
            ):
                if self._checked != endpoint:
                    _check_release(session, endpoint)
                    self._checked = endpoint
                yield session
        except ConnectionLostError as error:
            self._is_in_doubt = True
            if cause := self._server.after_failure():
                raise ConnectionLostError(cause) from error
            raise

    def _connect(self) -> tuple[Endpoint, neo4j.Driver]:
        """A driver stays while its server does: to close it would break other threads' work."""
        with self._linking:
            if self._link and not self._is_in_doubt:
                return self._link
            endpoint, earlier = self._server.endpoint(), self._link
            self._is_in_doubt = False
            if earlier and earlier[0] == endpoint:
                return earlier
            with _explained(endpoint):
                self._link = endpoint, endpoint.driver()
            if earlier:
                earlier[1].close()
            return self._link


class ConnectionLostError(StoreError):
    """The server is not there, or went away or halted in the middle of a query."""


@contextmanager
def _explained(endpoint: Endpoint) -> Iterator[None]:
    try:
        yield
    except AuthError as error:
        raise StoreError(
            f"Neo4j at {endpoint.uri} refused the login of {endpoint.username!r}. For an outside "
            "server, check NEO4J_USERNAME and NEO4J_PASSWORD."
        ) from error
    except ConfigurationError as error:
        if _OLD_PROTOCOL.search(str(error)):
            raise _unfit(endpoint, "is an old Neo4j, or another database") from error
        raise StoreError(f"NEO4J_URI is not usable: {error}") from error
    except (ServiceUnavailable, SessionExpired, neo4j.exceptions.IncompleteCommit) as error:
        cause = str(error).partition("\n")[0].rstrip(":")
        raise ConnectionLostError(
            f"cannot reach Neo4j at {endpoint.uri}: {cause}. Run the command again; "
            "for an outside server, check that it is up and that NEO4J_URI is right."
        ) from error
    except Neo4jError as error:
        kind = (
            ConnectionLostError if _HALTED.search(f"{error.code} {error.message}") else StoreError
        )
        raise kind(f"Neo4j at {endpoint.uri} reports: {error.message}") from error
    except DriverError as error:
        raise StoreError(f"cannot use Neo4j at {endpoint.uri}: {error}") from error
