"""A document's bytes as text, with the errors that a reader raises."""

import re

from tieout.ingest.readers import UnreadableError
from tieout.ingest.readers.sniff import has_byte_order_mark, is_binary_format, real_format
from tieout.text import decoding

# Padding, DOS's end-of-file mark, the marks of files that were joined, and a terminal's colours.
_UNSEEN = re.compile(r"[\x00\x1a\ufeff]|\x1b\[[\d;]*m")


def decode(content: bytes, expected: str, encoding: str | None = None) -> str:
    """The text of a file, with line feeds for line ends. `expected` names its format in errors."""
    if (other := real_format(content)) and other != expected:
        raise UnreadableError(f"the file is {other}, not {expected}; is it misnamed?")
    return _UNSEEN.sub("", _text(content, encoding))


def as_utf8(content: bytes, encoding: str) -> bytes:
    """A text file as UTF-8 with a byte-order mark. A binary format is returned as it is.

    So is a text that has such a mark, since the files of a folder need not share an encoding.
    """
    if is_binary_format(content) or has_byte_order_mark(content):
        return content
    return _text(content, encoding).encode("utf-8-sig", errors="replace")


def _text(content: bytes, encoding: str | None) -> str:
    try:
        return decoding.decode(content, encoding)
    except decoding.EncodingError as error:
        raise UnreadableError(str(error)) from error
