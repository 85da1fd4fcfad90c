"""What each file of a run needs, decided from its hash before any is parsed."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from tieout.domain.errors import DocumentError
from tieout.domain.inventory import Failure, StoredDocument
from tieout.domain.overrides import Overrides
from tieout.ingest.chunks import DEFAULT_CHUNK_TOKENS
from tieout.ingest.files import Found
from tieout.ingest.options import Options
from tieout.ingest.readers import Reader
from tieout.ingest.replacement import check_origin, is_its_file
from tieout.models import ocr

_CHUNKS = " chunks/"
_FLAGS = {"decimal_mark": "--decimal-mark", "aliases": "--alias"}
_WITHOUT_VISION = "the built-in reading has replaced a vision model's; add --vision to keep that"


@dataclass(frozen=True, slots=True)
class Task:
    """A file that has to be read. `warnings` are about the document that it replaces."""

    file: Found
    size: int
    reader: Reader
    overrides: Overrides
    chunk_tokens: int
    earlier: StoredDocument | None
    warnings: tuple[str, ...] = ()
    is_stored_copy: bool = False

    @property
    def method(self) -> str:
        """It is stored as the document's reader, and so is part of every id."""
        is_default = self.chunk_tokens == DEFAULT_CHUNK_TOKENS
        return self.reader.version + ("" if is_default else f"{_CHUNKS}{self.chunk_tokens}")


@dataclass(frozen=True, slots=True)
class Unchanged:
    file: Found


@dataclass(frozen=True, slots=True)
class Hashed:
    file: Found
    sha256: str
    size: int


def hashed(files: Iterable[Found]) -> Iterator[Hashed | Failure]:
    """One for each name. Of two different files that would get one name, the second fails."""
    seen: dict[str, Hashed] = {}
    for file in files:
        try:
            this = Hashed(file, *file.fingerprint())
        except DocumentError as error:
            yield Failure(error.document, error.cause)
            continue
        first = seen.setdefault(file.name, this)
        if first is this:
            yield this
        elif first.sha256 != this.sha256:
            cause = (
                f"{file.path} and {first.file.path} differ but would get one name; ingest a folder "
                "that holds both, or rename one"
            )
            yield Failure(file.name, cause)


def triage(
    files: Iterable[Hashed], stored: Mapping[str, StoredDocument], options: Options
) -> Iterator[Task | Unchanged | Failure]:
    names_by_path = {document.path: name for name, document in stored.items() if document.path}
    by_content = {document.sha256: document for document in stored.values()}
    for each in files:
        file, earlier = each.file, stored.get(each.file.name)
        is_new = earlier is None
        if is_new and (twin := by_content.get(each.sha256)) and twin.path and is_gone(twin.path):
            earlier = twin  # It was renamed, and keeps its overrides and its unlocked copy.
        overrides = options.overrides.over(earlier.overrides if earlier else Overrides())
        try:
            reader = options.reader(file)
            task = Task(file, each.size, reader, overrides, options.chunk_tokens, earlier)
            if is_new or earlier is None:
                also = names_by_path.get(file.location) if file.outer_name == file.name else None
                yield _warned(task, also and f"the same file is also in the corpus as {also}")
            elif earlier.sha256 != each.sha256:
                check_origin(earlier, file, options)
                yield _replacing(earlier, _warned_of_vision(earlier, task), options)
            elif _is_as_read(earlier, task):
                yield Unchanged(file)
            else:
                yield _warned_of_vision(earlier, task)
        except DocumentError as error:
            yield Failure(error.document, error.cause)


def is_gone(location: str) -> bool:
    """A file that cannot be looked at, for want of permission say, may well be there."""
    try:
        Path(location).stat()
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False


def chunk_tokens_of(stored: StoredDocument) -> int:
    return int(stored.reader.partition(_CHUNKS)[2] or DEFAULT_CHUNK_TOKENS)


def is_by_vision(stored: StoredDocument) -> bool:
    return stored.reader.startswith("vision/")


def _is_as_read(stored: StoredDocument, task: Task) -> bool:
    if stored.overrides != task.overrides or (stored.unread_pages and ocr.is_installed()):
        return False
    # A reading that an LLM was paid for is not given up just because the flag is left out.
    return stored.reader == task.method or _leaves_vision(stored, task)


def _leaves_vision(stored: StoredDocument, task: Task) -> bool:
    return is_by_vision(stored) and not task.reader.version.startswith("vision/")


def _warned_of_vision(earlier: StoredDocument, task: Task) -> Task:
    return _warned(task, _WITHOUT_VISION if _leaves_vision(earlier, task) else None)


def _replacing(earlier: StoredDocument, task: Task, options: Options) -> Task:
    # A file that is saved over under one name is often the next period's.
    kept = replace(earlier.overrides, period=None)
    if not is_its_file(earlier, task.file):
        kept = Overrides()
    overrides = options.overrides.over(kept)
    lapsed = task.overrides.to_dict().keys() - overrides.to_dict().keys()
    flags = ", ".join(_FLAGS.get(name, f"--{name}") for name in sorted(lapsed))
    return _warned(replace(task, overrides=overrides), flags and f"its earlier {flags} lapsed")


def _warned(task: Task, warning: str | None) -> Task:
    return replace(task, warnings=(*task.warnings, warning)) if warning else task
