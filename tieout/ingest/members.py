"""The members of archives, mails and submissions, as files to ingest."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path

from tieout.domain.errors import DocumentError
from tieout.ingest import containers
from tieout.ingest.files import Found, Held, readable_suffixes
from tieout.ingest.readers import UnreadableError

Unpack = Callable[[Found], dict[str, containers.Member]]

_NAMES_SHOWN = 10


@dataclass(frozen=True, slots=True, kw_only=True)
class Packed(Held):
    """A member of a container. Its location is the container's."""

    container: str
    is_main: bool

    @property
    def is_skipped(self) -> bool:
        is_readable = self.path.suffix.lower() in readable_suffixes()
        return not is_readable and not containers.is_container(self.name, b"")

    @property
    def outer_name(self) -> str:
        return self.container


def with_members(files: Iterable[Found]) -> Iterator[Found]:
    """The files, with its members in place of each container.

    A container that cannot be opened stays, as a file that fails with the cause.
    """
    unpack = lru_cache(2)(_unpacked)  # A folder's containers may not all fit in memory.
    for file in files:
        try:
            members = unpack(file) if _is_container(file) else None
        except DocumentError as error:
            yield Held(file.name, file.path, load=partial(_fail, error), origin=file.location)
            continue
        if members is None:
            yield file
            continue
        for name, member in members.items():
            yield Packed(
                f"{file.name}/{name}",
                Path(name),
                asked_for=file.asked_for,
                load=partial(_load, unpack, file, name),
                origin=file.location,
                container=file.name,
                is_main=member.is_main,
            )


def one_document(file: Found) -> tuple[Found, list[str]]:
    """The file itself, or a container's main document and the names of its others.

    A path that leads into a container, such as reports.zip/2023.pdf, gives that member.
    """
    outer = None if file.exists else next(filter(Path.is_file, file.path.parents), None)
    if outer:
        name = file.path.relative_to(outer.parent).as_posix()
        members = with_members([Found(outer.name, outer)])
        return next((member for member in members if member.name == name), file), []
    found = [each for each in with_members([file]) if not each.is_skipped]
    main = [each for each in found if isinstance(each, Packed) and each.is_main]
    if len(found) != 1 and len(main) != 1:
        names = listed([each.name for each in found])
        cause = (
            f"it holds several documents; name one of {names}" if found else "it holds no document"
        )
        raise DocumentError(file.name, cause)
    chosen = main[0] if len(main) == 1 else found[0]
    return chosen, [each.name for each in found if each is not chosen]


def listed(names: Sequence[str]) -> str:
    more = len(names) - _NAMES_SHOWN
    return ", ".join(names[:_NAMES_SHOWN]) + (f" and {more:,} more" if more > 0 else "")


def _is_container(file: Found) -> bool:
    if file.is_skipped or not file.exists:
        return False
    is_text = file.path.suffix.lower() == ".txt"
    return containers.is_container(file.name, file.head(containers.HEAD_BYTES) if is_text else b"")


def _unpacked(file: Found) -> dict[str, containers.Member]:
    try:
        return {member.name: member for member in containers.unpack(file.name, file.content())}
    except UnreadableError as error:
        raise DocumentError(file.name, str(error)) from error


def _load(unpack: Unpack, container: Found, name: str) -> bytes:
    try:
        return unpack(container)[name].load()
    except KeyError as error:
        raise DocumentError(f"{container.name}/{name}", "its container has just changed") from error
    except UnreadableError as error:
        raise DocumentError(f"{container.name}/{name}", str(error)) from error


def _fail(error: DocumentError) -> bytes:
    raise error
