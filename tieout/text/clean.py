"""Text made safe to store and compare, with nothing visible lost."""

import re
import unicodedata

_INVISIBLE = re.compile(
    "[\x00-\x08\x0e-\x1f\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\u2066-\u2069\ufeff]"
)
# Neo4j's driver refuses half of a surrogate pair, which bad file names and terminals produce.
_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


def storable(text: str) -> str:
    return _LONE_SURROGATE.sub("\ufffd", text)


def tidy(text: str) -> str:
    """One line of text, with accents composed, and no invisible marks or runs of white space."""
    visible = _INVISIBLE.sub("", storable(text))
    return " ".join(unicodedata.normalize("NFC", visible).split())
