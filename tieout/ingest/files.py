"""Finding the files to ingest, naming them, and reading one."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from tieout.domain.document import Document
from tieout.domain.errors import DocumentError
from tieout.ingest.assemble import assemble
from tieout.ingest.readers import Reader, UnreadableError, reader_for, suffixes
from tieout.text.clean import storable


@dataclass(frozen=True, slots=True)
class Found:
    """A file under its document name. One that was not `asked_for` turned up in a folder."""

    name: str
    path: Path
    asked_for: bool = True

    @property
    def is_skipped(self) -> bool:
        return not self.asked_for and self.path.suffix.lower() not in suffixes()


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
        for file in (Path(folder, name) for name in sorted(names) if not name.startswith(".")):
            yield Found(storable(file.relative_to(path).as_posix()), file, asked_for=False)
    yield from (Found(storable(error.filename), Path(error.filename)) for error in closed)


class SourceFile:
    """A file's bytes, read once, so that what is hashed is what is parsed and stored."""

    def __init__(self, name: str, path: Path) -> None:
        self.name = name
        try:
            if path.exists() and not path.is_file():
                kind = "a folder that cannot be read as a file" if path.is_dir() else "not a file"
                raise UnreadableError(f"it is {kind}")
            with path.open("rb") as file:
                self.reader: Reader = reader_for(path.suffix)
                self.content = file.read()
        except OSError as error:
            raise DocumentError(
                name, f"cannot open {storable(str(path))}: {error.strerror}"
            ) from error
        except UnreadableError as error:
            raise DocumentError(name, str(error)) from error
        if not self.content:
            raise DocumentError(name, "the file is empty")

    @cached_property
    def sha256(self) -> str:
        return hashlib.sha256(self.content).hexdigest()

    @property
    def revision(self) -> str:
        """The document's id, with which the ids of all its parts begin."""
        identity = "\n".join([self.name, self.sha256, self.reader.version])
        return hashlib.sha256(identity.encode()).hexdigest()[:16]

    def parse(self) -> Document:
        try:
            return assemble(self.name, self.reader.read(self.content))
        except UnreadableError as error:
            raise DocumentError(self.name, str(error)) from error
        except Exception as error:
            # A reader's own bug must cost this file only, and not the rest of the run.
            cause = f"the {self.reader.version} reader failed ({type(error).__name__}: {error})"
            raise DocumentError(self.name, cause) from error


def parse(path: str | os.PathLike[str]) -> Document:
    """What a reader sees in a file. It needs no database and no model."""
    file = Path(path).expanduser()
    return SourceFile(storable(file.name), file).parse()
