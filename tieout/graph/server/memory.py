"""How much memory there is for the local server, and its shares of that."""

import os
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

import psutil

from tieout.domain.errors import InputError

_PROCESS = Path("/proc/self")
_LIMIT_FILES = {"cgroup2": "memory.max", "cgroup": "memory.limit_in_bytes"}
_SMALLEST_HEAP_MB = 128


def usable_mb() -> int:
    """The machine's memory, or the limit of this process's container where that is lower."""
    return min([psutil.virtual_memory().total, *_cgroup_limits()]) >> 20


def heap_mb() -> int:
    """TIEOUT_HEAP_MB, else an eighth of the usable memory."""
    if not (chosen := os.environ.get("TIEOUT_HEAP_MB")):
        return max(512, min(4096, usable_mb() // 8))
    most = usable_mb() - page_cache_mb()
    if not (chosen.isdecimal() and _SMALLEST_HEAP_MB <= int(chosen) <= most):
        raise InputError(
            f"TIEOUT_HEAP_MB is {chosen!r}; give a number of megabytes from {_SMALLEST_HEAP_MB} "
            f"to {most}, which is all that there is room for"
        )
    return int(chosen)


def page_cache_mb() -> int:
    return max(128, min(2048, usable_mb() // 16))


def _cgroup_limits() -> Iterator[int]:
    """In bytes, of this process's control group and of each above it. psutil sees none of them."""
    groups = {}
    for line in _read(_PROCESS / "cgroup").splitlines():
        _, controllers, path = line.split(":", 2)
        if not controllers or "memory" in controllers.split(","):
            groups["cgroup" if controllers else "cgroup2"] = PurePosixPath(path)
    for line in _read(_PROCESS / "mountinfo").splitlines():
        root, mount_point = line.split()[3:5]
        if (kind := line.partition(" - ")[2].split()[0]) not in groups:
            continue
        # A container's mount shows only its own part of the tree.
        own = groups[kind].relative_to(root) if groups[kind].is_relative_to(root) else Path()
        for group in (own, *own.parents):
            if (limit := _read(Path(mount_point, group, _LIMIT_FILES[kind])).strip()).isdecimal():
                yield int(limit)


def _read(file: Path) -> str:
    try:
        return os.fsdecode(file.read_bytes())
    except OSError:
        return ""
