"""The number that a tag's text stands for, by the format that the tag names."""

import re
from decimal import Decimal

_ZERO = {"fixedzero", "zerodash", "numdash", "nocontent"}
_COMMA_DECIMAL = {"numcommadecimal", "numcommadecimalapos", "numdotcomma", "numspacecomma"}
_COMMA_DECIMAL |= {"numcomma"}
_POINT_DECIMAL = {"numdotdecimal", "numdotdecimalapos", "numdotdecimalin", "numcommadot"}
_POINT_DECIMAL |= {"numspacedot", ""}
_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen "
    "fifteen sixteen seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_WORDS = {
    **dict.fromkeys(["no", "none", "nil", "and"], 0),
    **{word: value for value, word in enumerate(_SMALL.split())},
    **{word: 10 * value for value, word in enumerate(_TENS.split(), start=2)},
}
_POWERS = {"thousand": 10**3, "million": 10**6, "billion": 10**9, "trillion": 10**12}


def transformed(text: str, format_name: str) -> Decimal | None:
    """None where the format is unknown or the text does not fit it. Old names lack the hyphens."""
    name = format_name.rpartition(":")[2].replace("-", "").lower()
    if name in _ZERO:
        return Decimal(0)
    if name == "numwordsen":
        return _from_words(text)
    digits = re.sub(r"[\s'’`´]", "", text)
    if name in _COMMA_DECIMAL:
        digits = digits.replace(".", "").replace(",", ".")
    elif name in _POINT_DECIMAL:
        digits = digits.replace(",", "")
    elif name.startswith("numunitdecimal"):
        parts = re.fullmatch(r"([\d.,]+)[^\d.,]\D*(\d\d?)\D*", digits)
        digits = f"{re.sub('[.,]', '', parts[1])}.{parts[2]:0>2}" if parts else ""
    else:
        return None
    return Decimal(digits) if re.fullmatch(r"\d{1,40}(?:\.\d{0,40})?|\.\d{1,40}", digits) else None


def _from_words(text: str) -> Decimal | None:
    total = group = 0
    words = re.findall(r"\w+", text.lower())
    for word in words[:40]:
        if word in _WORDS:
            group += _WORDS[word]
        elif word == "hundred":
            group *= 100
        elif word in _POWERS:
            total, group = total + group * _POWERS[word], 0
        else:
            return None
    return Decimal(total + group) if words else None
