"""Readers turn a file's bytes into blocks. Each is registered under its file suffix."""

from dataclasses import dataclass
from datetime import date
from functools import cache
from importlib.metadata import entry_points
from typing import Protocol

from tieout.domain.document import Heading, Paragraph
from tieout.ingest.tables.grid import Grid

RawBlock = Heading | Paragraph | Grid


class UnreadableError(Exception):
    """The bytes are not what the reader reads. The message is the cause."""


@dataclass(frozen=True, slots=True)
class Declared:
    """What a file's own tags say of it. A collection is of unrelated texts, and has no issuer."""

    company: str | None = None
    form: str | None = None
    period_end: date | None = None
    fiscal_year: int | None = None
    quarter: int | None = None
    is_collection: bool = False
    tickers: tuple[str, ...] = ()
    former_names: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Reading:
    """`unread_pages` are images that would need OCR."""

    pages: int
    blocks: list[RawBlock]
    warnings: tuple[str, ...] = ()
    declared: Declared = Declared()
    unread_pages: tuple[int, ...] = ()


class Reader(Protocol):
    """It is pickled, and runs in a worker process."""

    @property
    def version(self) -> str:
        """Part of every id. Raise it when the same file would give other blocks or cells."""

    def read(self, content: bytes) -> Reading: ...


@cache
def suffixes() -> list[str]:
    return sorted(f".{entry.name}" for entry in entry_points(group="tieout.readers"))


@cache
def reader_for(suffix: str) -> Reader:
    if suffix.lower() not in suffixes():
        kind = f"{suffix} files" if suffix else "files without a suffix"
        raise UnreadableError(
            f"there is no reader for {kind}; tieout reads {', '.join(suffixes())}, also in "
            "archives and mails"
        )
    reader: Reader = entry_points(group="tieout.readers")[suffix.lower()[1:]].load()()
    return reader
