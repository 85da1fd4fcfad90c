"""What tieout needs on this machine, what is missing, and how to get it. It changes nothing."""

import os
import shutil
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

from tieout.database import Database
from tieout.domain.embedding import BUILT_IN
from tieout.domain.errors import StoreError, TieoutError
from tieout.graph.connection import Connection
from tieout.graph.migrations import formats_due
from tieout.graph.schema import Schema, read_schema, read_store
from tieout.graph.server.docker_image import IMAGE
from tieout.graph.server.docker_server import DockerServer
from tieout.graph.server.jar_list import NEO4J_VERSION, pinned_jars
from tieout.graph.server.jars import jar_folder, missing_jars
from tieout.graph.server.java import find_java
from tieout.graph.server.maven_settings import read_settings
from tieout.graph.server.memory import heap_mb, usable_mb
from tieout.models.embedders import Embedders
from tieout.models.gnn import own_or_shipped
from tieout.models.minilm import MINILM
from tieout.models.ms_marco import MS_MARCO
from tieout.settings import Settings
from tieout.text.glossary import load_glossary

State = Literal["ok", "pending", "problem"]
Finding = tuple[State, str]

_GB = 1 << 30


@dataclass(frozen=True, slots=True)
class Check:
    """What is "pending" is absent, but tieout fetches or starts it when it is first needed."""

    name: str
    state: State
    detail: str


def examine(settings: Settings) -> list[Check]:
    probes: dict[str, Callable[[], Finding]] = {
        **({} if settings.outside else _own_server_probes(settings)),
        "cache": partial(_folder, settings.cache, "TIEOUT_CACHE"),
        "embedder": partial(_embedder, settings),
        "reranker": partial(_reranker, settings),
        "glossary": partial(_glossary, settings),
        "gnn": partial(_gnn, settings),
        "server": partial(_server, settings),
    }
    return [_check(name, probe) for name, probe in probes.items()]


def _own_server_probes(settings: Settings) -> dict[str, Callable[[], Finding]]:
    home = partial(_folder, settings.home, "--home")
    docker = DockerServer(settings.home)
    with suppress(OSError):  # The check of the home reports that.
        if docker.is_chosen:
            return {"home": home, "docker": partial(_docker, docker)}
    return {
        "home": home,
        "memory": _memory,
        "java": partial(_java, settings),
        "neo4j": partial(_jars, settings),
    }


def _check(name: str, probe: Callable[[], Finding]) -> Check:
    try:
        return Check(name, *probe())
    except (TieoutError, OSError) as error:
        return Check(name, "problem", str(error))


def _folder(path: Path, setting: str) -> Finding:
    existing = next(folder for folder in (path, *path.parents) if folder.exists())
    if not existing.is_dir() or not os.access(existing, os.W_OK):
        return (
            "problem",
            f"{existing} is not a folder you can write to; choose another with {setting}",
        )
    free = shutil.disk_usage(existing).free / _GB
    if free < 0.5:
        return (
            "problem",
            f"{path} has {free:.1f} GB free; make room, or choose another with {setting}",
        )
    return "ok", f"{path} ({free:.0f} GB free)"


def _memory() -> Finding:
    total = usable_mb() / 1024
    if total < 1.5:
        return (
            "problem",
            f"{total:.1f} GB is too little for Neo4j; set NEO4J_URI to use another server",
        )
    return "ok", f"{total:.0f} GB, of which Neo4j's heap may take {heap_mb()} MB"


def _java(settings: Settings) -> Finding:
    java = find_java(settings.java)
    return "ok", f"Java {java.version} at {java.executable}"


def _jars(settings: Settings) -> Finding:
    jars, folder = pinned_jars(), jar_folder(settings.cache)
    if not (missing := missing_jars(jars, folder)):
        return "ok", f"Community {NEO4J_VERSION}: {len(jars)} jars match their SHA-256"
    read_settings()
    means = "through mvn" if shutil.which("mvn") else "from the Maven repository"
    return (
        "pending",
        f"{len(missing)} of {len(jars)} jars will be fetched {means} by `tieout db start`",
    )


def _docker(server: DockerServer) -> Finding:
    if server.has_image():
        return "ok", f"the engine answers, and has the image {IMAGE}"
    return "pending", f"the image {IMAGE} will be pulled at the next start"


def _embedder(settings: Settings) -> Finding:
    schema = _schema(settings)
    if schema and schema.unfinished:
        command = schema.unfinished.target.choice.command
        return "problem", f"a re-embedding is unfinished; if it is not running, run `{command}`"
    embedders = Embedders(settings.cache, settings.embedder, settings.embeddings_server)
    recorded = schema and embedders.recorded(schema.embedder).choice.name
    if (name := recorded or settings.embedder or BUILT_IN) not in (BUILT_IN, "default"):
        embedders.check_installed(name)
        return "ok", f"{name} has what it needs; it is tried at its first use"
    if MINILM.missing(settings.cache):
        return (
            "pending",
            f"{MINILM.repository} will be fetched from Hugging Face at the first ingest",
        )
    return "ok", f"{MINILM.repository} matches its SHA-256"


def _reranker(settings: Settings) -> Finding:
    """Nothing uses it unasked, so its absence is in order."""
    if MS_MARCO.missing(settings.cache):
        return "ok", f"optional; `-r hybrid+rerank` fetches {MS_MARCO.repository} from Hugging Face"
    return "ok", f"{MS_MARCO.repository} matches its SHA-256"


def _glossary(settings: Settings) -> Finding:
    load_glossary(settings.glossary)
    if settings.glossary.exists():
        return "ok", f"{settings.glossary} adds to the built-in one"
    return "ok", f"the built-in one; add your own entries in {settings.glossary}"


def _gnn(settings: Settings) -> Finding:
    checkpoint = own_or_shipped(settings.checkpoint)
    return "ok", f"{checkpoint.name} is for the embedder {checkpoint.embedder.choice.name}"


def _schema(settings: Settings) -> Schema | None:
    """Only from a server that is up. One that fails is reported by its own check."""
    database = Database(settings)
    with suppress(StoreError), closing(Connection(database)) as connection:
        return read_schema(connection) if database.status().running else None
    return None


def _server(settings: Settings) -> Finding:
    database = Database(settings)
    status = database.status()
    if not status.running and not status.managed:
        raise StoreError(
            f"{status.uri} does not answer; start it, or check NEO4J_URI and NEO4J_DATABASE"
        )
    if not status.running:
        return "pending", "stopped; the next command starts it"
    with closing(Connection(database)) as connection:
        found = f"Neo4j {connection.read('server_version')[0]['version']} answers at {status.uri}"
        if (store := read_store(connection)) and (due := formats_due(store)):
            return "pending", f"{found}; the next command upgrades the corpus to format {due[-1]}"
    return "ok", found
