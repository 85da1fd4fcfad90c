"""The text of a file, in whichever encoding it was saved."""

import codecs
import re
from itertools import islice, pairwise

from charset_normalizer import from_bytes

from tieout.ingest.readers import UnreadableError
from tieout.ingest.readers.sniff import real_format

_BYTE_ORDER_MARKS = (
    ((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE), "utf-32"),
    ((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE), "utf-16"),
)
_SAMPLE_BYTES = 4096
_SEARCHED_BYTES = 2**22
_WORDS = 500
# Padding, DOS's end-of-file mark, the marks of files that were joined, and a terminal's colours.
_UNSEEN = re.compile(r"[\x00\x1a\ufeff]|\x1b\[[\d;]*m")
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19]")
_MULTIBYTE = re.compile(rb"[\xc2-\xdf][\x80-\xbf]|[\xe0-\xef][\x80-\xbf]{2}")
# Western text has its accents among plain letters, and seldom four in a row.
_OTHER_SCRIPT = re.compile(rb"[\x81-\x95\x98-\x9f\xa1-\xff]{4}")
# The letters beyond ASCII of each language that a code page is used for, likeliest first.
_WESTERN = "äöüßé àâçèéêëîïôùûüœ áéíñóúü áàâãçéêíóôõú àèéìòù åäöé æøåé áæðéíóöúýþ"
_ALPHABETS = {
    "cp1252": _WESTERN,
    "cp1250": "ąćęłńóśźż áčďéěíňóřšťúůýž áäčďéíĺľňóôŕšťúýž áéíóöőúüű ăâîşţ čćđšž",
    "mac_roman": _WESTERN,
    "cp1254": "âçğıİîöşü",
}
_SIGN = re.compile(r"[€£¥¢§°–—‘’“”„«»•…·×±ºª\xa0\xad]|(?<![^\W\d]{2})[µ©]|[¹²³®™†‡½¼¾](?![^\W\d])")
# Letters of another script, or a sign read as a letter that stands beside a figure.
_GARBLED = re.compile(r"[^\x00-\x7f\xa0…—•·]{5}|(?<!\S)[^\W\x00-\x7fàèéåÀÈÉµ½¼¾¹²³](?![^\W\d])")
_TRUNCATED = "the file is truncated: it ends inside a character"


def decode(content: bytes, expected: str) -> str:
    """`expected` names the format in errors. Every line of the result ends in a line feed."""
    if (other := real_format(content)) and other != expected:
        raise UnreadableError(f"the file is {other}, not {expected}; is it misnamed?")
    text = _wide(content, encoding) if (encoding := _wide_encoding(content)) else _narrow(content)
    if text is None or _is_binary(text):
        raise UnreadableError(f"the file is binary, not {expected}; is it misnamed?")
    return _UNSEEN.sub("", text).replace("\r\n", "\n").replace("\r", "\n")


def _is_binary(text: str) -> bool:
    """Zeros alone may be padding, which fixed-width exports leave after their fields."""
    return "\x00" in text and bool(_CONTROL.search(text) or not text.strip("\x00"))


def _wide_encoding(content: bytes) -> str | None:
    """UTF-16 or UTF-32. Without a mark, UTF-16 shows in the zero that is half of most letters."""
    for marks, encoding in _BYTE_ORDER_MARKS:
        if content.startswith(marks):
            return encoding
    sample = content[:_SAMPLE_BYTES]
    even, odd = sample[::2].count(0), sample[1::2].count(0)
    if max(even, odd) > len(sample) / 4 and min(even, odd) < len(sample) / 40:
        return "utf-16-le" if odd > even else "utf-16-be"
    return None


def _wide(content: bytes, encoding: str) -> str | None:
    try:
        return content.decode(encoding)
    except UnicodeDecodeError as error:
        if error.end == len(content):
            raise UnreadableError(_TRUNCATED) from error
        return None


def _narrow(content: bytes) -> str | None:
    try:
        return content.decode("utf-8")
    except UnicodeDecodeError as error:
        if _is_binary(content.decode("latin-1")):
            return None
        # One last byte may as well be a whole letter of another encoding.
        is_cut = error.reason == "unexpected end of data"
        if is_cut and (len(content) - error.start > 1 or not content[: error.start].isascii()):
            raise UnreadableError(_TRUNCATED) from error
    lenient = content.decode("utf-8", errors="surrogateescape")
    strays = len(re.findall("[\udc80-\udcff]", lenient))
    if strays <= len(_MULTIBYTE.findall(content)):
        # UTF-8, to which another program added lines.
        return re.sub("[\udc80-\udcff]", lambda stray: _western(ord(stray[0]) - 0xDC00), lenient)
    return _guessed(content)


def _western(byte: int) -> str:
    return bytes([byte]).decode("cp1252", errors="replace")


def _guessed(content: bytes) -> str:
    """A few accents are too little for statistics, but only the right code page spells words."""
    accented = (word for word in content[:_SEARCHED_BYTES].split() if not word.isascii())
    words = b" ".join(islice(accented, _WORDS))
    for encoding, alphabets in _ALPHABETS.items():
        if _is_spelt_with(alphabets, words.decode(encoding, errors="replace")):
            return content.decode(encoding, errors="replace")
    western = content.decode("cp1252", errors="replace")
    if not _OTHER_SCRIPT.search(content) and "\ufffd" not in western:
        return western
    if (guess := from_bytes(content, cp_exclusion=["mac_cyrillic"]).best()) is None:
        raise UnreadableError("the text is in no known encoding; save it as UTF-8")
    return str(guess)


def _is_spelt_with(alphabets: str, words: str) -> bool:
    """Whether all but a stray few of the accents are of one language, in words that look real."""
    capitals = (b for a, b in pairwise(words) if a.islower() and b.isupper())
    if _GARBLED.search(words) or not all(map(str.isascii, capitals)):
        return False
    letters = [letter for letter in _SIGN.sub("", words) if not letter.isascii()]
    strays = (
        sum(letter not in own + own.upper() for letter in letters) for own in alphabets.split()
    )
    return min(strays) * 20 <= len(letters)
