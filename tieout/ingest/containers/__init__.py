"""Files that hold other files: archives, report packages, mails and EDGAR's submissions.

They are unpacked in memory. Nothing is written to disk, so no name can lead anywhere.
"""

from collections.abc import Iterator
from dataclasses import replace

from tieout.ingest import limits
from tieout.ingest.containers.archive import archive_members
from tieout.ingest.containers.mail import mail_members
from tieout.ingest.containers.member import Member, suffix_of, with_unique_names
from tieout.ingest.containers.submission import is_submission, submission_members
from tieout.ingest.readers import UnreadableError

__all__ = ["HEAD_BYTES", "SUFFIXES", "Member", "is_container", "unpack"]

SUFFIXES = (".eml", ".xbri", ".zip")
HEAD_BYTES = 4096
MOST_MEMBERS = 10_000
DEEPEST = 4

_OUTLOOK = ".msg"
_TEXT = ".txt"


def is_container(name: str, head: bytes) -> bool:
    """Whether a file is one for `unpack`. `head` is its first `HEAD_BYTES`, or more."""
    suffix = suffix_of(name)
    return suffix in (*SUFFIXES, _OUTLOOK) or (suffix == _TEXT and is_submission(head[:HEAD_BYTES]))


def unpack(name: str, content: bytes) -> list[Member]:
    """The files in a container, and in place of a container among them, the files in that.

    An inner container that cannot be opened stays a member, whose `load` raises the cause.
    """
    return list(with_unique_names(_Unpacker().members(name, content, depth=1)))


class _Unpacker:
    """Holds a container and all those inside it to one set of limits."""

    def __init__(self) -> None:
        self._bytes_left = limits.UNPACKED_BYTES
        self._members_left = MOST_MEMBERS

    def members(self, name: str, content: bytes, depth: int) -> Iterator[Member]:
        if depth > DEEPEST:
            raise UnreadableError(f"it lies inside {DEEPEST} other containers; unpack them first")
        if not (members := _own_members(name, content)):
            raise UnreadableError("it holds no files")
        if len(members) > self._members_left:
            raise UnreadableError(
                f"the container holds more than {MOST_MEMBERS:,} files, the limit; unpack it first"
            )
        self._members_left -= len(members)
        for member in with_unique_names(members):
            yield from self._opened(self._within_limits(member), depth)

    def _within_limits(self, member: Member) -> Member:
        if member.size > limits.FILE_BYTES:
            return member.failing(
                f"it unpacks to {member.size >> 20:,} MB, and the limit is "
                f"{limits.FILE_BYTES >> 20:,} MB"
            )
        if member.size > self._bytes_left:
            return member.failing(
                f"with it the container unpacks to more than {limits.UNPACKED_BYTES >> 20:,} MB, "
                "the limit; unpack it first"
            )
        self._bytes_left -= member.size
        return member

    def _opened(self, member: Member, depth: int) -> list[Member]:
        if member.is_main or member.suffix not in (*SUFFIXES, _OUTLOOK, _TEXT):
            return [member]
        try:
            if not is_container(member.name, content := member.load()):
                return [member]
            inner = list(self.members(member.name, content, depth + 1))
        except UnreadableError as error:
            return [member.failing(str(error))]
        return [replace(each, name=f"{member.name}/{each.name}") for each in inner]


def _own_members(name: str, content: bytes) -> list[Member]:
    suffix = suffix_of(name)
    if suffix == _OUTLOOK:
        raise UnreadableError("tieout does not read Outlook's .msg files; save the mail as .eml")
    if suffix == ".eml":
        return mail_members(content)
    if suffix == _TEXT:
        return submission_members(content)
    return archive_members(content)
