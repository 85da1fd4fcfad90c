"""The steps from each format of the store to the next, and their runner.

The record names the next format before a step begins, so an older tieout refuses a store that is
half way. It says `migrating` until the step has ended, so the next to open the store repeats it.
"""

import logging
from collections.abc import Callable
from itertools import islice
from pathlib import Path

from tieout import cypher
from tieout.cypher import query
from tieout.domain.errors import StoreError
from tieout.graph.connection import Connection, Record
from tieout.graph.store_lock import store_lock
from tieout.text.keywords import indexed_terms

log = logging.getLogger(__name__)

Step = str | Callable[[Connection], Record | None]
"""A file in `cypher/migrations`, or a function, which may return changes to the store's record.

It must be safe to repeat from any point. It must not write the `Store` node, which the lock holds.
"""

_FOLDER = Path(cypher.__file__).parent / "migrations"
_ROWS_A_BATCH = 2000
_TEXTS_A_BATCH = 250


def _index_terms(connection: Connection) -> None:
    """The full-text indexes cover the terms of a text, and no longer the text itself."""
    _run_file(connection, "2_drop_text_indexes.cypher")
    with connection.session() as reading, connection.session() as writing:
        found = iter(reading.run(query("migrations/2_texts_without_terms")))
        while batch := list(islice(found, _TEXTS_A_BATCH)):
            rows = [{"id": r["id"], "terms": indexed_terms(*r["texts"])} for r in batch]
            writing.run(query("migrations/2_set_terms"), rows=rows).consume()
    _run_file(connection, "2_index_terms.cypher")


def _to_format_2(connection: Connection) -> None:
    from tieout.ingest.upgrade import derive_facts

    _index_terms(connection)
    derive_facts(connection)


# The first leads from format 1 to 2. A step is never changed or removed once it is released.
STEPS: tuple[Step, ...] = (_to_format_2,)


def current_format() -> int:
    return 1 + len(STEPS)


def refuse_newer(store: Record) -> None:
    if (version := store["schema_version"]) > current_format():
        raise StoreError(
            f"this corpus has format {version}, and this tieout reads up to "
            f"{current_format()}. Upgrade tieout."
        )


def formats_due(store: Record) -> range:
    """Those that it has yet to reach."""
    return range(store["schema_version"] + (not store.get("migrating")), current_format() + 1)


def migrate(connection: Connection, read_store: Callable[[], Record | None]) -> None:
    """It waits for the writers' lock, and then reads again: another may have done the work."""
    while True:
        with store_lock(connection) as lock:
            if not ((store := read_store()) and (due := formats_due(store))):
                return
            if store.get("migrating"):
                changes = run_step(connection, due[0])
            else:
                changes = {"schema_version": due[0], "migrating": True}
            lock.commit("store_change", properties=changes, run=None)


def run_step(connection: Connection, target: int) -> Record:
    """For whoever holds the writers' lock. Returns the changes to the store's record."""
    log.info("Upgrading the corpus from format %d to %d. This happens once.", target - 1, target)
    step = STEPS[target - 2]
    try:
        changes = _run_file(connection, step) if isinstance(step, str) else step(connection)
    except StoreError as error:
        raise StoreError(
            f"the upgrade of this corpus to format {target} has stopped, and the next command "
            f"goes on with it: {error}"
        ) from error
    return {**(changes or {}), "schema_version": target, "migrating": None}


def _run_file(connection: Connection, name: str) -> Record:
    """A statement that returns `done` is repeated until that is less than `$limit`."""
    with connection.session() as session:
        for statement in filter(str.strip, (_FOLDER / name).read_text("utf-8").split(";")):
            done = _ROWS_A_BATCH
            while done >= _ROWS_A_BATCH:
                records = session.run(statement, limit=_ROWS_A_BATCH).data()
                done = records[0].get("done", 0) if records else 0
    return {}
