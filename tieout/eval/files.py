"""The files that evaluation writes. A path that cannot work is refused before the work is done."""

import os
from collections.abc import Sequence
from pathlib import Path

from tieout.domain.errors import InputError

PathLike = str | os.PathLike[str]


def writable(
    given: PathLike,
    suffixes: Sequence[str],
    *,
    may_exist: bool = True,
    apart_from: Sequence[PathLike] = (),
) -> Path:
    path = Path(given).expanduser()
    if path.suffix.lower() not in suffixes:
        raise InputError(f"{path}: the name must end in {' or '.join(suffixes)}")
    if not path.parent.is_dir():
        raise InputError(f"cannot write {path}: there is no folder {path.parent}")
    if path.is_dir() or (path.exists() and not may_exist):
        raise InputError(f"{path} exists already; give another name, or remove it")
    if any(path.resolve() == Path(read).expanduser().resolve() for read in apart_from):
        raise InputError(f"{path} is a file that is read; give another name")
    return path


def write_file(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error
