"""Restoring a backup. From the first change to the last commit the store is marked and refused."""

import hashlib
import logging
import os
import shlex
from collections.abc import Iterable, Iterator
from pathlib import Path

from tieout.domain.errors import InputError, StoreError, TieoutError
from tieout.graph import schema
from tieout.graph.archive.manifest import Report
from tieout.graph.archive.reading import Archive, open_archive
from tieout.graph.archive.settings_files import SettingsFiles, set_aside
from tieout.graph.connection import Connection, Record
from tieout.graph.migrations import current_format, formats_due, refuse_newer, run_step
from tieout.graph.store_lock import StoreLock, store_lock
from tieout.graph.writer import ROWS_A_BATCH
from tieout.output import drafted

log = logging.getLogger(__name__)

_BYTES_A_BATCH = 2 << 20


def restore(connection: Connection, file: Path, settings: SettingsFiles, replace: bool) -> Report:
    command = shlex.join(["tieout", "db", "restore", str(file), *["--replace"] * replace])
    with open_archive(file) as archive:
        store = archive.verify()
        targets = {name: settings.path_of(name) for name in archive.manifest.settings}
        due = {name: path for name, path in targets.items() if not _holds(path, archive, name)}
        _check_settings(due.values(), replace)
        schema.create_id_constraint(connection)
        connection.write("restore_open", version=current_format(), command=command)
        with store_lock(connection) as lock:
            _check_corpus(connection, replace)
            connection.write("restore_begin", command=command)
            try:
                _load(connection, archive)
                aside = _write_settings(archive, due)
                _finish(connection, lock, store, archive.manifest.embedder.dimensions)
            except (TieoutError, OSError) as error:
                raise StoreError(
                    f"the restore has stopped: {str(error).rstrip('.')}. The corpus cannot be used "
                    f"until `{command}` has finished it."
                ) from error
            except BaseException:
                log.warning("The corpus cannot be used until `%s` has finished it.", command)
                raise
    for name, path in settings.present().items():
        if name not in targets:
            log.warning("warning: %s is not from the backup, and still applies", path)
    return Report.of(file, archive.manifest, targets.values(), aside)


def _holds(path: Path, archive: Archive, name: str) -> bool:
    wanted = archive.manifest.members[name].sha256
    return path.is_file() and hashlib.sha256(path.read_bytes()).hexdigest() == wanted


def _check_settings(paths: Iterable[Path], replace: bool) -> None:
    for path in paths:
        if os.path.lexists(path) and not replace:
            raise InputError(
                f"{path} differs from the backup's. Move it away, or add --replace, which keeps it "
                "as a .bak file."
            )
        folder = next(folder for folder in path.parents if folder.exists())
        if not folder.is_dir() or not os.access(folder, os.W_OK):
            raise InputError(f"cannot restore {path}: {folder} is not a folder you can write to")


def _check_corpus(connection: Connection, replace: bool) -> None:
    """What an unfinished restore has left is nobody's."""
    (state,) = connection.read("store_state")
    if state["restoring"]:
        return
    refuse_newer(state["store"])
    if not replace and connection.read("any_content"):
        raise InputError(
            "this corpus is not empty. Restore into a new folder with --home, or add --replace, "
            "which deletes its documents, answers and runs."
        )


def _load(connection: Connection, archive: Archive) -> None:
    schema.drop_search_indexes(connection)  # They are made faster afterwards.
    connection.drain("restore_clear", ROWS_A_BATCH)
    nodes = (node for node in archive.nodes("Restoring") if node[0]["properties"]["id"] != "store")
    for batch in _batches(nodes):
        connection.write("restore_nodes", rows=batch)
    for batch in _batches(archive.relationships("Restoring")):
        if connection.write("restore_relationships", rows=batch)[0]["done"] != len(batch):
            raise StoreError("another client has deleted nodes meanwhile")


def _batches(rows: Iterable[tuple[Record, int]]) -> Iterator[list[Record]]:
    batch, batch_bytes = [], 0
    for row, size in rows:
        batch.append(row)
        batch_bytes += size
        if len(batch) == ROWS_A_BATCH or batch_bytes >= _BYTES_A_BATCH:
            yield batch
            batch, batch_bytes = [], 0
    if batch:
        yield batch


def _write_settings(archive: Archive, due: dict[str, Path]) -> list[Path]:
    """Returns where the files that gave way now are."""
    aside = []
    for name, path in due.items():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with drafted(path, is_private=True) as draft:
            draft.writelines(archive.lines(name))
            if os.path.lexists(path):
                aside.append(set_aside(path))
    return aside


def _finish(connection: Connection, lock: StoreLock, store: Record, dimensions: int) -> None:
    for target in formats_due(store):
        connection.write("restore_publish")  # A step must see the documents.
        store = store | run_step(connection, target)
    log.info("Indexing.")
    filters_vectors = schema.can_filter_vectors(connection)  # This server's, not the backup's.
    schema.create_indexes(connection, filters_vectors, dimensions, layers=True)
    properties = store | {"filters_vectors": filters_vectors}
    lock.commit("restore_publish", "restore_end", properties=properties)
