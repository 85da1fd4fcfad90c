"""Finding the files to ingest, naming them, and opening one."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from io import BufferedReader
from pathlib import Path

from tieout.domain.errors import DocumentError
from tieout.ingest import limits
from tieout.ingest.readers import suffixes
from tieout.text.clean import storable

# Hidden files, and those by which Office locks a document that is open.
_NOT_DOCUMENTS = (".", "~$")


@dataclass(frozen=True, slots=True)
class Found:
    """A file under its document name. One that was not `asked_for` turned up in a folder."""

    name: str
    path: Path
    asked_for: bool = True

    @property
    def is_skipped(self) -> bool:
        is_readable = self.path.suffix.lower() in suffixes() and not self.path.is_dir()
        return not self.asked_for and not is_readable

    @property
    def location(self) -> str:
        """Its full path. A link stays a link, since what it points to may change."""
        return storable(str(Path(os.path.realpath(self.path.parent), self.path.name)))

    def fingerprint(self) -> tuple[str, int]:
        """Its SHA-256 and its size."""
        with self._opened() as file:
            return hashlib.file_digest(file, "sha256").hexdigest(), file.tell()

    def content(self) -> bytes:
        with self._opened() as file:
            return file.read()

    @contextmanager
    def _opened(self) -> Iterator[BufferedReader]:
        try:
            if self.path.exists() and not self.path.is_file():
                kind = "a folder, not a file" if self.path.is_dir() else "not a file"
                raise DocumentError(self.name, f"it is {kind}")
            with self.path.open("rb") as file:
                self._check_size(os.fstat(file.fileno()).st_size)
                yield file
        except OSError as error:
            cause = f"cannot open {storable(str(self.path))}: {error.strerror}"
            raise DocumentError(self.name, cause) from error

    def _check_size(self, size: int) -> None:
        if not size:
            raise DocumentError(self.name, "the file is empty")
        if size > limits.FILE_BYTES:
            sizes = f"{size >> 20:,} MB, and the limit is {limits.FILE_BYTES >> 20:,} MB"
            raise DocumentError(self.name, f"the file has {sizes}; split it")


def find_files(paths: Iterable[Path]) -> list[Found]:
    found = (file for path in paths for file in _files_at(path))
    return list({(file.name, os.path.realpath(file.path)): file for file in found}.values())


def _files_at(path: Path) -> Iterator[Found]:
    if not path.is_dir():
        yield Found(storable(path.name), path)
        return
    closed: list[OSError] = []
    for folder, subfolders, names in os.walk(path, onerror=closed.append):
        # Hidden folders and corpus homes hold no reports.
        subfolders[:] = sorted(n for n in subfolders if n[0] != "." and not n.endswith(".tieout"))
        names += (name for name in subfolders if Path(folder, name).is_symlink())
        for file in (Path(folder, n) for n in sorted(names) if not n.startswith(_NOT_DOCUMENTS)):
            yield Found(storable(file.relative_to(path).as_posix()), file, asked_for=False)
    yield from (Found(storable(error.filename), Path(error.filename)) for error in closed)
