"""Projections on disk, each named after the state of the graph that it was read from."""

import hashlib
import logging
import shutil
import threading
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import fields
from pathlib import Path
from typing import Any

import numpy as np
from filelock import FileLock
from numpy.typing import NDArray

from tieout.domain.embedding import EmbedderRecord
from tieout.graph.connection import Connection
from tieout.graph.projection.arrays import Floats, Lists, Projection
from tieout.graph.projection.reading import Embed, Keyed, read_facts, read_projection

log = logging.getLogger(__name__)

Arrays = dict[str, NDArray[Any]]

_FORMAT = 1
_CHUNKS_WORTH_A_WORD = 3000


class Projections:
    """Keeps the latest one open. Its arrays are mapped from disk, so opening it reads nothing."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._making = threading.Lock()
        self._open: dict[str, tuple[str, Arrays]] = {}

    def current(self, connection: Connection, embedder: EmbedderRecord, embed: Embed) -> Projection:
        def make(earlier: Arrays | None) -> Arrays:
            known = _nothing(embedder)
            if earlier:
                vectors = np.concatenate([earlier["vectors"], earlier["relation_vectors"]])
                known = Keyed(earlier["vector_keys"], vectors)
            if state["chunks"] > _CHUNKS_WORTH_A_WORD:
                log.info("Projecting the graph. This happens once after each change.")
            return dict(_taken_apart(read_projection(connection, repr(state), embed, known)))

        (state,) = connection.read_bulk("projection_state")
        return _put_together(self._kept("graph", embedder, repr(state).encode(), make))

    def facts(
        self, projection: Projection, connection: Connection, embedder: EmbedderRecord, embed: Embed
    ) -> Floats:
        """A vector for each of `triple_ids`. They are made apart, since few retrievers use them."""

        def make(earlier: Arrays | None) -> Arrays:
            ids = [identity.decode() for identity in projection.triple_ids]
            if len(ids) > _CHUNKS_WORTH_A_WORD:
                log.info("Embedding the triples that are new since the last such search.")
            known = Keyed(**earlier) if earlier else _nothing(embedder)
            return read_facts(connection, ids, embed, known)._asdict()

        return self._kept("facts", embedder, projection.state.tobytes(), make)["vectors"]

    def discard(self) -> None:
        """Delete those on disk, which hold the vectors of the documents of their time."""
        with self._making:
            self._open.clear()
            for folder in self._folder.glob("*-*-*"):
                shutil.rmtree(folder, ignore_errors=True)

    def _kept(
        self,
        kind: str,
        embedder: EmbedderRecord,
        state: bytes,
        make: Callable[[Arrays | None], Arrays],
    ) -> Arrays:
        family = f"{kind}-{_digest(repr((_FORMAT, embedder, embedder.probe)).encode())}"
        name = f"{family}-{_digest(state)}"
        with self._making:
            open_name, arrays = self._open.get(kind, ("", {}))
            if open_name != name:
                arrays = _load(self._folder / name) or self._made(kind, family, name, make)
                self._open[kind] = name, arrays
            return arrays

    def _made(
        self, kind: str, family: str, name: str, make: Callable[[Arrays | None], Arrays]
    ) -> Arrays:
        arrays = None
        try:
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            with FileLock(self._folder / f"{kind}.lock"):
                if by_another_process := _load(self._folder / name):
                    return by_another_process
                earlier = filter(None, map(_load, self._folder.glob(f"{family}-*")))
                arrays = make(next(earlier, None))
                for outdated in self._folder.glob(f"{kind}-*"):
                    shutil.rmtree(outdated, ignore_errors=True)
                _save(arrays, self._folder / name)
        except OSError as error:
            log.warning(
                "warning: cannot keep the graph's projection in %s (%s), so each command "
                "makes it anew",
                self._folder,
                error.strerror,
            )
        return arrays or make(None)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _nothing(embedder: EmbedderRecord) -> Keyed:
    return Keyed(np.empty(0, np.uint64), np.empty((0, embedder.dimensions), np.float32))


def _save(arrays: Arrays, folder: Path) -> None:
    """The list of contents goes last, so a folder that has it is whole."""
    folder.mkdir(exist_ok=True)
    for name, array in arrays.items():
        np.save(folder / f"{name}.npy", array, allow_pickle=False)
    np.save(folder / "contents.npy", np.array(list(arrays)), allow_pickle=False)


def _load(folder: Path) -> Arrays | None:
    with suppress(OSError, ValueError, EOFError):
        return {
            str(name): np.asarray(np.load(folder / f"{name}.npy", mmap_mode="r"))
            for name in np.load(folder / "contents.npy")
        }
    return None


def _taken_apart(projection: Projection) -> Iterator[tuple[str, NDArray[Any]]]:
    for field in fields(projection):
        value = getattr(projection, field.name)
        if isinstance(value, Lists):
            yield f"{field.name}.starts", value.starts
        yield field.name, value.items if isinstance(value, Lists) else value


def _put_together(arrays: Arrays) -> Projection:
    def value(name: str) -> Any:
        starts = arrays.get(f"{name}.starts")
        return arrays[name] if starts is None else Lists(starts, arrays[name])

    return Projection(**{field.name: value(field.name) for field in fields(Projection)})
