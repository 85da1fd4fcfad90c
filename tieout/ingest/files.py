"""Finding the files to ingest, naming them, and opening one."""

import hashlib
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from io import BufferedReader
from pathlib import Path

from tieout.domain.errors import DocumentError
from tieout.domain.upload import Upload
from tieout.ingest import containers, limits
from tieout.ingest.readers import suffixes
from tieout.text.clean import storable, tidy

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
        is_readable = self.path.suffix.lower() in readable_suffixes() and not self.path.is_dir()
        return not self.asked_for and not is_readable

    @property
    def outer_name(self) -> str:
        """The name of the file at its `location`, which for a member is its container."""
        return self.name

    @property
    def location(self) -> str:
        """Its full path. A link stays a link, since what it points to may change."""
        return storable(str(Path(os.path.realpath(self.path.parent), self.path.name)))

    @property
    def exists(self) -> bool:
        return self.path.exists()

    def fingerprint(self) -> tuple[str, int]:
        """Its SHA-256 and its size."""
        with self._opened() as file:
            return hashlib.file_digest(file, "sha256").hexdigest(), file.tell()

    def content(self) -> bytes:
        with self._opened() as file:
            return file.read()

    def head(self, size: int) -> bytes:
        with self._opened() as file:
            return file.read(size)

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


@dataclass(frozen=True, slots=True, kw_only=True)
class Held(Found):
    """An upload, or the store's copy of a file that may be gone. `origin` is where that was."""

    load: Callable[[], bytes]
    origin: str = ""

    @classmethod
    def of(cls, upload: Upload) -> "Held":
        name = tidy(upload.name)
        return cls(name, Path(name), load=lambda: upload.content)

    @property
    def location(self) -> str:
        return self.origin

    @property
    def exists(self) -> bool:
        return True

    def fingerprint(self) -> tuple[str, int]:
        content = self.content()
        return hashlib.sha256(content).hexdigest(), len(content)

    def content(self) -> bytes:
        self._check_size(len(content := self.load()))
        return content

    def head(self, size: int) -> bytes:
        return self.content()[:size]


def readable_suffixes() -> list[str]:
    return sorted([*suffixes(), *containers.SUFFIXES])


def find_files(sources: Sequence[Path | Upload]) -> list[Found]:
    found = (file for path in sources if isinstance(path, Path) for file in _files_at(path))
    on_disk = {(file.name, os.path.realpath(file.path)): file for file in found}
    return [*on_disk.values(), *(Held.of(each) for each in sources if isinstance(each, Upload))]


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
