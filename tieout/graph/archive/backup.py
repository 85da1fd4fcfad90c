"""Writing a backup. It changes nothing that a reader sees, and does not upgrade an older store."""

import hashlib
import zipfile
from collections.abc import Iterable
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path

from tieout.domain.errors import EmptyCorpusError, InputError
from tieout.graph.archive.ids import temporary_ids
from tieout.graph.archive.manifest import (
    MANIFEST,
    NODES,
    RELATIONSHIPS,
    Embedder,
    Manifest,
    Member,
    Report,
)
from tieout.graph.archive.progress import counted
from tieout.graph.archive.settings_files import SettingsFiles
from tieout.graph.archive.snapshot import Snapshot
from tieout.graph.connection import Connection
from tieout.graph.migrations import formats_due
from tieout.graph.schema import read_store, recorded_embedder
from tieout.graph.store_lock import store_lock
from tieout.graph.writer import DocumentWriter
from tieout.output import drafted

_COMPRESSION = 3


def back_up(connection: Connection, file: Path, settings: SettingsFiles, replace: bool) -> Report:
    if file.exists() and not file.is_file():
        raise InputError(f"{file} is not a file; name the backup's own, such as reports.zip")
    if file.exists() and file.stat().st_size and not replace:
        raise InputError(f"{file} exists; name another file, or add --replace")
    own_files = settings.present()
    try:
        with (
            drafted(file, is_private=True) as draft,
            zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=_COMPRESSION) as zipped,
        ):
            members = {n: _add(zipped, n, [path.read_bytes()]) for n, path in own_files.items()}
            manifest = _add_graph(zipped, connection, members)
            zipped.writestr(MANIFEST, manifest.model_dump_json(indent=1))
    except OSError as error:
        is_own = error.filename not in map(str, own_files.values())
        raise InputError(
            f"cannot write the backup {file}: {error.strerror if is_own else error}. Nothing was "
            "written; its folder must exist, be yours to write to, and have room."
        ) from error
    return Report.of(file, manifest, own_files.values(), [])


def _add_graph(
    zipped: zipfile.ZipFile, connection: Connection, more: dict[str, Member]
) -> Manifest:
    if not (store := read_store(connection)):
        raise EmptyCorpusError
    # The writers' turn first purges what is left of a removed document, which would else go in.
    turn = store_lock(connection) if formats_due(store) else DocumentWriter(connection).exclusive()
    # A session that may write is served by a cluster's leader, which lags behind nobody.
    with turn, connection.session() as session, temporary_ids() as taken:
        store = read_store(connection) or store
        created_at = datetime.now(UTC).isoformat(timespec="seconds")
        snapshot = Snapshot(session, store, taken)
        nodes = _add(zipped, NODES, counted(snapshot.nodes(), "Saving nodes"))
        edges = counted(snapshot.relationships(), "Saving relationships")
        members = {NODES: nodes, RELATIONSHIPS: _add(zipped, RELATIONSHIPS, edges), **more}
    embedder = recorded_embedder(store)
    return Manifest(
        store_format=store["schema_version"],
        created_at=created_at,
        tieout=version("tieout"),
        neo4j=connection.read("server_version")[0]["version"],
        embedder=Embedder(name=embedder.choice.name, dimensions=embedder.dimensions),
        counts=snapshot.counts,
        members=members,
    )


def _add(zipped: zipfile.ZipFile, name: str, parts: Iterable[bytes]) -> Member:
    digest, size = hashlib.sha256(), 0
    with zipped.open(name, "w", force_zip64=True) as member:
        for part in parts:
            digest.update(part)
            size += member.write(part)
    return Member(bytes=size, sha256=digest.hexdigest())
