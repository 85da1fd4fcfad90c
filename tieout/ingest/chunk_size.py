"""The corpus's one chunk size, and bringing its documents to it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from tieout.domain.errors import DocumentError, InputError
from tieout.domain.inventory import Failure, StoredDocument
from tieout.graph.files import original_file
from tieout.graph.store import Store
from tieout.ingest.files import Held
from tieout.ingest.options import Options
from tieout.ingest.triage import Task, chunk_tokens_of, is_by_vision

# Below that, a chunk's opening and a table's headers leave no room for a row.
_SIZES = range(64, 8192 + 1)


def check_chunk_tokens(tokens: int) -> None:
    if not isinstance(tokens, int) or tokens not in _SIZES:
        raise InputError(f"a chunk has from {_SIZES[0]} to {_SIZES[-1]:,} tokens, not {tokens!r}")


def of_another_size(
    documents: Iterable[StoredDocument], store: Store, options: Options
) -> Iterator[Task | Failure]:
    """Each is read again as it was before: by a vision model only if it was, and may be."""
    for document in documents:
        if chunk_tokens_of(document) == options.chunk_tokens:
            continue
        name, load = document.name, partial(original_file, store.connection, document)
        file = Held(name, Path(name), load=load, origin=document.path or "")
        try:
            if is_by_vision(document) and not options.vision:
                cause = "a vision model read it, so add --vision to cut it to the new chunk size"
                raise DocumentError(name, cause)
            reading = options if is_by_vision(document) else replace(options, vision=None)
            size, reader = len(file.content()), reading.reader(file)
            task = Task(file, size, reader, document.overrides, options.chunk_tokens, document)
            yield replace(task, is_stored_copy=True)
        except DocumentError as error:
            yield Failure(name, error.cause)
