"""Bytes as text. Every file that a user gives is decoded here."""

import codecs
import math
import re

from charset_normalizer import from_bytes

from tieout.domain.errors import InputError

_WESTERN = "cp1252"
# Among all code pages, a few accents are too little to choose by.
_RECOGNISED = ["utf_8", "utf_16", _WESTERN]
# The library's measure: tables full of currency signs stay below it; Cyrillic does not.
_MOST_CHAOS = 1.0
# A run of zeros may pad a field, but text has none between its letters or among control codes.
_BINARY = re.compile(r"[\x01-\x08\x0e-\x19]|(?:[^\x00]\x00{1,3}){6}|\A\x00+\Z")
# Windows writes its own extensions of these under their names.
_EXTENDED = {"gb2312": "gb18030", "shift_jis": "cp932", "euc_kr": "cp949"}


class EncodingError(InputError):
    """Bytes are not text in the encoding that was given, or in any that is recognised."""


def decode(content: bytes, encoding: str | None = None) -> str:
    """The text without its byte-order mark, and with a line feed for every kind of line end.

    With no `encoding`, the bytes may be UTF-8, UTF-16 with its mark, or Windows-1252.
    """
    text = _decoded_as(content, encoding) if encoding else _recognised(content)
    return text.removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")


def declared_encoding(label: str) -> str | None:
    """The `encoding` for a text that a page or a mail labels so. None for an unknown label.

    None too for those that `decode` recognises, since programs put them on any text.
    """
    try:
        name = codecs.lookup(label).name
    except (LookupError, ValueError):
        return None
    is_recognised = re.fullmatch(r"utf-(?:8|16).*|ascii|iso8859-1|cp1252", name)
    return None if is_recognised else _EXTENDED.get(name, name)


def _recognised(content: bytes) -> str:
    matches = from_bytes(
        content, cp_isolation=_RECOGNISED, threshold=math.inf, preemptive_behaviour=False
    )
    # The library ranks by samples, by which valid UTF-8 can lose to Windows-1252.
    match = min(matches, key=lambda match: match.encoding == _WESTERN, default=None)
    is_garbled = match is None or (match.encoding == _WESTERN and match.chaos > _MOST_CHAOS)
    text = str(match)
    if is_garbled or ("\x00" in text and _BINARY.search(text)):
        raise EncodingError(
            "the file is binary, or its text is not UTF-8, UTF-16 or Windows-1252; save it as "
            "UTF-8, or give a document's encoding with --encoding"
        )
    return text


def _decoded_as(content: bytes, encoding: str) -> str:
    try:
        return content.decode(encoding)
    except LookupError as error:
        raise EncodingError(
            f"there is no encoding {encoding!r}; --encoding takes a name such as cp1250, "
            "shift_jis or mac_roman"
        ) from error
    except ValueError as error:
        raise EncodingError(
            f"the text is not {encoding}; save it as UTF-8, or give its encoding with --encoding"
        ) from error
