"""How the files of one call are to be read."""

import codecs
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Literal, cast

from tieout.domain.errors import DocumentError, InputError
from tieout.domain.overrides import Overrides
from tieout.ingest.chunks import DEFAULT_CHUNK_TOKENS
from tieout.ingest.files import Found
from tieout.ingest.readers import Reader, UnreadableError, reader_for
from tieout.text.clean import tidy
from tieout.text.periods import read_period_option


@dataclass(frozen=True, slots=True)
class Options:
    """`vision` gives, for a PDF's name, the reader to take in place of the built-in one.

    `patience` is a parser's, in seconds. The last four are as `Corpus.ingest` takes them.
    """

    overrides: Overrides
    vision: Callable[[str], Reader] | None
    patience: float
    chunk_tokens: int = DEFAULT_CHUNK_TOKENS
    password: str | None = field(default=None, repr=False)
    replace: bool = False
    sync: bool = False
    yes: bool = False

    def reader(self, file: Found) -> Reader:
        if self.vision and file.path.suffix.lower() == ".pdf":
            return self.vision(file.name)
        try:
            return reader_for(file.path.suffix)
        except UnreadableError as error:
            raise DocumentError(file.name, str(error)) from error


def checked_overrides(
    company: str | None,
    type: str | None,
    period: str | None,
    language: str | None,
    decimal_mark: str | None,
    encoding: str | None = None,
    aliases: str | Sequence[str] | None = None,
) -> Overrides:
    if period:
        read_period_option(str(period))
    if language and not re.fullmatch("[a-zA-Z]{2}", language):
        raise InputError(f"{language!r} is not a language code; write it as en, de or fr")
    if decimal_mark not in (None, "", ".", ","):
        raise InputError(f"the decimal mark is '.' or ',', not {decimal_mark!r}")
    return Overrides(
        company and tidy(company),
        type and tidy(type),
        period and tidy(str(period)),
        language and language.lower(),
        cast(Literal[".", ",", ""] | None, decimal_mark),
        encoding and _encoding_named(encoding),
        aliases if aliases is None else _joined(aliases),
    )


def _joined(names: str | Sequence[str]) -> str:
    return "; ".join(filter(None, map(tidy, [names] if isinstance(names, str) else names)))


def _encoding_named(name: str) -> str:
    try:
        "".encode(name)  # Unlike a look-up, this refuses a codec that is not for text.
    except (LookupError, ValueError) as error:
        cure = "give a name such as cp1250, shift_jis or mac_roman"
        raise InputError(f"there is no encoding {name!r}; {cure}") from error
    return codecs.lookup(name).name
