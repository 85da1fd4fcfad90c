"""A file inside a container, and its name."""

import posixpath
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NoReturn

from tieout.ingest.readers import UnreadableError
from tieout.text.clean import tidy


@dataclass(frozen=True, slots=True)
class Member:
    """`load` gives its bytes, or raises `UnreadableError`. `size` is how many, or about.

    `is_main` marks a mail's body, a submission's main form and a package's report.
    """

    name: str
    load: Callable[[], bytes]
    is_main: bool = False
    size: int = 0

    @property
    def suffix(self) -> str:
        return suffix_of(self.name)

    def failing(self, cause: str) -> "Member":
        """The same member, with a `load` that raises."""

        def fail() -> NoReturn:
            raise UnreadableError(cause)

        return replace(self, load=fail, size=0)


def suffix_of(name: str) -> str:
    return posixpath.splitext(name)[1].lower()


def clean_path(path: str) -> str:
    """A relative path with "/", less any drive and any step that leads up."""
    steps = [tidy(step) for step in path.replace("\\", "/").split("/")]
    if len(steps) > 1 and steps[0].endswith(":"):
        del steps[0]
    return "/".join(step for step in steps if step.strip("."))


def clean_name(name: str) -> str:
    """Free text, such as a subject, as one step of a path."""
    return tidy(name.replace("/", "-").replace("\\", "-")).strip(". ")


def with_unique_names(members: Iterable[Member]) -> Iterator[Member]:
    """A second "report.pdf" becomes "report (2).pdf"."""
    copies: dict[str, int] = {}
    for member in members:
        name = member.name
        stem, suffix = posixpath.splitext(name)
        while name in copies:
            copies[member.name] += 1
            name = f"{stem} ({copies[member.name]}){suffix}"
        copies[name] = 1
        yield replace(member, name=name)
