"""Currencies and scales, as captions, headers and row labels state them."""

import re
from dataclasses import dataclass

_CODES = "USD EUR GBP JPY CHF CAD AUD NZD HKD SGD CNY INR SEK NOK DKK PLN BRL MXN ZAR KRW"
_SIGNS = {
    **{code: code for code in _CODES.split()},
    **{"US$": "USD", "C$": "CAD", "A$": "AUD", "HK$": "HKD", "S$": "SGD", "R$": "BRL"},
    **{"$": "USD", "€": "EUR", "£": "GBP", "¥": "JPY", "₹": "INR", "RMB": "CNY"},
}
_NAMES = {
    "canadian dollar": "CAD",
    "australian dollar": "AUD",
    "hong kong dollar": "HKD",
    "singapore dollar": "SGD",
    "dollar": "USD",
    "euro": "EUR",
    "sterling": "GBP",
    "swiss franc": "CHF",
    "yen": "JPY",
    "rupee": "INR",
}
DOLLARS = {code for name, code in _NAMES.items() if name.endswith("dollar")}
SCALE_WORDS = {
    **dict.fromkeys(["thousand", "k", "tsd"], 10**3),
    **dict.fromkeys(["million", "m", "mm", "mn", "mio"], 10**6),
    **dict.fromkeys(["billion", "b", "bn", "mrd"], 10**9),
    **{"lakh": 10**5, "crore": 10**7, "trillion": 10**12},
}
SCALE_NAMES = {scale: word for word, scale in reversed(SCALE_WORDS.items())}

CURRENCY = "(?-i:" + "|".join(map(re.escape, sorted(_SIGNS, key=len, reverse=True))) + ")"
_CURRENCY_SIGN = re.compile(rf"(?<![A-Z])T?({CURRENCY})(?![A-Z][A-Z])")
_CURRENCY_NAME = re.compile(rf"\b({'|'.join(_NAMES)})s?\b", re.I)
_LONG = "thousand|million|billion|trillion|lakh|crore"
# A scale is declared by a plural, or by a word that no amount precedes: "$5 million" is none.
_SCALE = re.compile(
    rf"""(?<![\d.,]\s)\b(?P<plural>{_LONG})s\b
       | (?:\bin|\(|^)\s*(?P<bare>{_LONG}|mio|mrd|tsd)\b
       | {CURRENCY}\s?(?P<short>{_LONG}|mio|mrd|bn|mn|mm|m|k)\b
       | (?<![\d,.])(?P<zeros>['’]?000(?:['’]?s)?)(?![\d,.])
       | (?P<german>\b(?-i:TEUR|T€|TCHF))""",
    re.I | re.X,
)
_UNIT_WORDS = re.compile(
    r"\b(?:all|amounts?|figures|tabular|are|in|of|and|u\.?s\.?|shares?|unaudited|audited)\b", re.I
)
_EXCEPTION = re.compile(r"\b(?:except|unless|excluding)\b[^)]*\)?", re.I)
_SHARES = re.compile(r"(?<!per )(?<!per-)(?<!per common )\bshares?\b", re.I)


@dataclass(frozen=True, slots=True)
class Units:
    """What a text declares. `share_scale` is set where share counts are an exception."""

    currency: str | None = None
    scale: int | None = None
    share_scale: int | None = None

    def or_else(self, other: "Units") -> "Units":
        scaled = self if self.scale else other
        return Units(self.currency or other.currency, scaled.scale, scaled.share_scale)


def currency_of(text: str) -> str | None:
    """The ISO code of the first currency that a text gives by sign or code."""
    sign = _CURRENCY_SIGN.search(text)
    return _SIGNS[sign[1]] if sign else None


def currency_named(text: str) -> str | None:
    """As `currency_of`, but a name in words counts too, and comes first."""
    name = _CURRENCY_NAME.search(text)
    return _NAMES[name[1].lower()] if name else currency_of(text)


def read_units(text: str) -> Units:
    """Read "(Dollars in millions, except shares in thousands)" and its like."""
    scales = list(_SCALE.finditer(text))
    if not scales:
        return Units(currency_of(text))
    currency = currency_named(text)
    first, rest = scales[0], text[scales[0].end() :]
    if len(scales) > 1 and _SHARES.search(text[: first.start()]) and not _SHARES.search(rest):
        return Units(currency, _scale(scales[1]), _scale(first))
    if _SHARES.search(rest) and (len(scales) > 1 or _EXCEPTION.search(rest)):
        return Units(currency, _scale(first), _scale(scales[1]) if len(scales) > 1 else 1)
    return Units(currency, _scale(first))


def _scale(match: re.Match[str]) -> int:
    word = match["plural"] or match["bare"] or match["short"]
    return SCALE_WORDS[word.lower()] if word else 1000


def without_units(text: str) -> str:
    """A text less the currency and scale that it declares."""
    if _SCALE.search(text):
        for pattern in (_EXCEPTION, _SCALE, _CURRENCY_NAME):
            text = pattern.sub(" ", text)
    return _CURRENCY_SIGN.sub(" ", text)


def is_unit_note(text: str) -> bool:
    """Whether a text declares a scale and says nothing else."""
    if not _SCALE.search(text):
        return False
    return not re.search(r"[^\W_]", _UNIT_WORDS.sub("", without_units(text)))
