"""Every file that tieout writes for its user: whole or not at all, and never over their work.

A file that is there gives way only if the user asks, or if it is still as tieout wrote it.
"""

import glob
import hashlib
import os
import secrets
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

from platformdirs import user_cache_path

from tieout.domain.errors import InputError

PathLike = str | os.PathLike[str]


@dataclass(frozen=True, slots=True)
class Output:
    """A file to write. With `is_new`, not even tieout's own earlier one gives way."""

    path: Path
    replace: bool = False
    is_new: bool = False

    @classmethod
    def at(
        cls,
        given: PathLike,
        suffixes: Sequence[str] = (),
        *,
        replace: bool = False,
        is_new: bool = False,
        apart_from: Sequence[PathLike] = (),
    ) -> "Output":
        """Refuses a path that cannot work, before the work that is to fill it is done."""
        path = Path(given).expanduser()
        if suffixes and path.suffix.lower() not in suffixes:
            raise InputError(f"{path}: the name must end in {' or '.join(suffixes)}")
        if not path.parent.is_dir():
            raise InputError(f"cannot write {path}: there is no folder {path.parent}")
        if any(path.resolve() == Path(read).expanduser().resolve() for read in apart_from):
            raise InputError(f"{path} is a file that is read; give another name")
        output = cls(path, replace, is_new)
        output._check_free()
        return output

    def write(self, content: bytes) -> None:
        self._check_free()  # Someone may have saved it while the work was done.
        try:
            if self.path.exists() and not self.path.is_file():  # A pipe, such as /dev/stdout.
                self.path.write_bytes(content)
                return
            with drafted(self.path.resolve()) as draft:
                draft.write(content)
        except OSError as error:
            raise InputError(f"cannot write {self.path}: {error.strerror}") from error
        with suppress(OSError):  # Without its receipt, the file is merely safer.
            self._receipt.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._receipt.write_bytes(hashlib.sha256(content).digest())

    def _check_free(self) -> None:
        if self.path.is_dir() or (self.is_new and self.path.exists()):
            raise InputError(f"{self.path} exists already; give another name, or remove it")
        if self.path.is_file() and not self.replace and not self._holds_no_work():
            raise InputError(
                f"{self.path} exists, and is not as tieout wrote it, so it may hold someone's "
                "work; give another name, or add --replace"
            )

    def _holds_no_work(self) -> bool:
        with suppress(OSError), self.path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").digest()
            return not file.tell() or digest == self._receipt.read_bytes()
        return False

    @property
    def _receipt(self) -> Path:
        """Where the hash of what tieout last wrote to this path is kept."""
        name = hashlib.sha256(os.fsencode(self.path.resolve())).hexdigest()
        return cache_folder() / "written" / name


def cache_folder() -> Path:
    folder = os.environ.get("TIEOUT_CACHE") or user_cache_path("tieout")
    return Path(folder).expanduser().resolve()


@contextmanager
def drafted(path: Path, *, is_private: bool = False) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once the block has ended well.

    Where the system allows it, the draft has no name, so that even a kill leaves nothing behind.
    Elsewhere the next draft for that path deletes what a kill has left.
    """
    prefix, mode = f".{path.name[:50]}.", 0o600 if is_private else 0o666
    for leftover in path.parent.glob(f"{glob.escape(prefix)}{'?' * 8}.part"):
        leftover.unlink(missing_ok=True)
    part = path.with_name(f"{prefix}{secrets.token_hex(4)}.part")
    nameless = _nameless_file(path.parent, mode)
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
    try:
        with os.fdopen(os.open(part, flags, mode) if nameless is None else nameless, "wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
            if nameless is not None:
                # Only with a `dir_fd`, which an absolute path ignores, is the link followed.
                os.link(f"/proc/self/fd/{nameless}", part, src_dir_fd=nameless)
        if path.exists() and not is_private:
            shutil.copymode(path, part)
        part.replace(path)
    finally:
        part.unlink(missing_ok=True)
    with suppress(OSError):  # Windows cannot open a folder, and some file systems cannot sync one.
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _nameless_file(folder: Path, mode: int) -> int | None:
    """The descriptor of a file in a folder that has no name yet. Only Linux has such files."""
    with suppress(OSError):
        if hasattr(os, "O_TMPFILE") and Path("/proc/self/fd").is_dir():
            return os.open(folder, os.O_TMPFILE | os.O_WRONLY, mode)
    return None
