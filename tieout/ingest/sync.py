"""Following files that have moved, and finding the documents that have lost theirs."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from pathlib import Path

from tieout.domain.errors import InputError
from tieout.domain.inventory import StoredDocument
from tieout.ingest.files import Found
from tieout.ingest.triage import is_gone


def new_paths(stored: Mapping[str, StoredDocument], unchanged: Sequence[Found]) -> dict[str, str]:
    """By name. A folder has moved if it is gone, and half of its documents are in another.

    A copy is no move: while a document's file is still there, it keeps its place.
    """
    moved: dict[str, str] = {}
    moves: Counter[tuple[Path, Path]] = Counter()
    for file in unchanged:
        old, outer = stored[file.name].path, file.outer_name
        if file.location not in ("", old) and (not old or is_gone(old)):
            moved[file.name] = file.location
            if old and not file.asked_for and Path(old).as_posix().endswith(f"/{outer}"):
                depth = outer.count("/")
                moves[Path(old).parents[depth], Path(file.location).parents[depth]] += 1
    for (old_root, new_root), count in moves.items():
        within = _within(stored, old_root)
        if 2 * count >= len(within) and is_gone(str(old_root)):
            moved = {n: str(new_root / p.relative_to(old_root)) for n, p in within.items()} | moved
    return moved


def without_files(
    stored: Mapping[str, StoredDocument], paths: Sequence[Path], found: Sequence[Found]
) -> list[str]:
    """The names of those that came from the folders given, or from a container that lacks them."""
    present = {file.name for file in found if not is_gone(file.location)}
    containers = {file.location: file.outer_name for file in found if file.outer_name != file.name}

    def has_left(name: str, path: str) -> bool:
        return is_gone(path) or (path in containers and name.startswith(f"{containers[path]}/"))

    folders = [path.resolve() for path in paths if path.is_dir()]
    within = {name: path for folder in folders for name, path in _within(stored, folder).items()}
    return [
        name for name, path in within.items() if name not in present and has_left(name, str(path))
    ]


def check_few_leave(
    stored: Mapping[str, StoredDocument], paths: Sequence[Path], leaving: Collection[str]
) -> None:
    """Refuse to remove most of a folder, or all of an emptied folder below it.

    That is how a share looks while it is not mounted.
    """
    given = [path.resolve() for path in paths if path.is_dir()]
    above = {folder for name in leaving for folder in Path(stored[name].path or "").parents}
    emptied = [
        folder
        for folder in sorted(above)
        if any(root in folder.parents for root in given) and _is_empty(folder)
    ]
    for folder in (*given, *emptied):
        within = _within(stored, folder)
        count = len(within.keys() & set(leaving))
        if 2 * count > len(within) and (folder in given or count > 1):
            raise InputError(
                f"syncing would remove {count:,} of the {len(within):,} documents from {folder}, "
                "so nothing was changed. If that is a share, check that it is mounted. To remove "
                "them, add --yes."
            )


def _is_empty(folder: Path) -> bool:
    return folder.is_dir() and not any(folder.glob("[!.]*"))


def _within(stored: Mapping[str, StoredDocument], folder: Path) -> dict[str, Path]:
    paths = {name: Path(document.path) for name, document in stored.items() if document.path}
    return {name: path for name, path in paths.items() if folder in path.parents}
