"""What each file of a run needs, decided from its hash before any is parsed."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from tieout.domain.errors import DocumentError
from tieout.domain.inventory import Failure, StoredDocument
from tieout.domain.overrides import Overrides
from tieout.ingest.files import Found
from tieout.ingest.options import Options
from tieout.ingest.readers import Reader
from tieout.models import ocr


@dataclass(frozen=True, slots=True)
class Task:
    """A file that has to be read. `warnings` are about the document that it replaces."""

    file: Found
    size: int
    reader: Reader
    overrides: Overrides
    warnings: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Unchanged:
    file: Found


def triage(
    files: Iterable[Found], stored: Mapping[str, StoredDocument], options: Options, *, force: bool
) -> Iterator[Task | Unchanged | Failure]:
    """With `force`, a file replaces a document of its name that came from somewhere else."""
    seen: dict[str, tuple[Path, str]] = {}
    for file in files:
        try:
            sha256, size = file.fingerprint()
            first, first_sha256 = seen.setdefault(file.name, (file.path, sha256))
            if first_sha256 != sha256:
                raise DocumentError(
                    file.name,
                    f"{file.path} and {first} differ but would get one name; ingest a folder that "
                    "holds both, or rename one",
                )
            if first != file.path:
                continue
            earlier = stored.get(file.name)
            overrides = options.overrides.over(earlier.overrides if earlier else Overrides())
            task = Task(file, size, options.reader(file), overrides)
            if earlier and earlier.sha256 != sha256:
                yield _replacing(earlier, task, options, force)
            else:
                yield Unchanged(file) if earlier and _is_as_read(earlier, task) else task
        except DocumentError as error:
            yield Failure(error.document, error.cause)


def is_gone(location: str) -> bool:
    """A file that cannot be looked at, for want of permission say, may well be there."""
    try:
        Path(location).stat()
    except OSError as error:
        return isinstance(error, FileNotFoundError | NotADirectoryError)
    return False


def _is_as_read(stored: StoredDocument, task: Task) -> bool:
    if stored.overrides != task.overrides or (stored.unread_pages and ocr.is_installed()):
        return False
    # A reading that an LLM was paid for is not given up just because the flag is left out.
    is_vision = [version.startswith("vision/") for version in (stored.reader, task.reader.version)]
    return stored.reader == task.reader.version or is_vision == [True, False]


def _replacing(earlier: StoredDocument, task: Task, options: Options, force: bool) -> Task:
    file, warnings = task.file, []
    if earlier.path and earlier.path != file.location and not force:
        if not is_gone(earlier.path):
            raise DocumentError(
                file.name,
                f"the corpus holds another file of this name, from {earlier.path}; rename "
                f"{file.path}, ingest a folder that holds both, or pass --replace",
            )
        warnings.append(f"it replaced a file of its name from {earlier.path}, which is gone")
    if earlier.overrides.period and options.overrides.period is None:
        # A file that is saved over under one name is often the next period's.
        task = replace(task, overrides=replace(task.overrides, period=None))
        warnings.append(f"it has changed, so --period {earlier.overrides.period} no longer holds")
    return replace(task, warnings=tuple(warnings))
