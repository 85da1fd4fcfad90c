"""The text of a file, in whichever encoding it was saved."""

import codecs

from charset_normalizer import from_bytes

from tieout.ingest.readers import UnreadableError
from tieout.ingest.readers.sniff import real_format


def decode(content: bytes, expected: str) -> str:
    """`expected` names the format in errors. Every line of the result ends in a line feed."""
    return _decoded(content, expected).replace("\r\n", "\n").replace("\r", "\n")


def _decoded(content: bytes, expected: str) -> str:
    if (other := real_format(content)) and other != expected:
        raise UnreadableError(f"the file is {other}, not {expected}; is it misnamed?")
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return content.decode("utf-16", errors="replace")
    if b"\x00" in content:
        raise UnreadableError(f"the file is binary, not {expected}; is it misnamed?")
    try:
        return content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        if error.reason == "unexpected end of data" and len(content) - error.start > 1:
            raise UnreadableError("the file is truncated: it ends inside a character") from error
    # A few "£" and "€" are too little to guess from, and Windows' Western set is likeliest.
    guess = from_bytes(content, cp_isolation=["cp1252"]).best() or from_bytes(content).best()
    if guess is None:
        raise UnreadableError("the text is in no known encoding; save it as UTF-8")
    return str(guess)
