"""Currencies and scales, as captions, headers and row labels state them."""

import re
from dataclasses import dataclass

# "$" and "dollars" with no country: US dollars, unless the document names another.
BARE_DOLLAR = "DOLLAR"

_CODES = "USD EUR GBP JPY CHF CAD AUD NZD HKD SGD CNY INR SEK NOK DKK PLN BRL MXN ZAR KRW"
_SIGNS = {
    **{code: code for code in _CODES.split()},
    **{
        "US$": "USD",
        "C$": "CAD",
        "A$": "AUD",
        "HK$": "HKD",
        "S$": "SGD",
        "NZ$": "NZD",
        "R$": "BRL",
    },
    **{"$": BARE_DOLLAR, "€": "EUR", "£": "GBP", "¥": "JPY", "₹": "INR", "RMB": "CNY"},
}
_NAMES = {
    "canadian dollar": "CAD",
    "australian dollar": "AUD",
    "hong kong dollar": "HKD",
    "singapore dollar": "SGD",
    "new zealand dollar": "NZD",
    "us dollar": "USD",
    "u.s. dollar": "USD",
    "dollar": BARE_DOLLAR,
    "pounds sterling": "GBP",
    "pound": "GBP",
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
_CURRENCY_SIGN = re.compile(rf"(?<![A-Z])[TMK]?({CURRENCY})(?:(?<![A-Z])|(?![A-Z]{{2}}))")
_CURRENCY_NAME = re.compile(rf"\b({'|'.join(map(re.escape, _NAMES))})s?\b", re.I)
_LONG = "thousand|million|billion|trillion|lakh|crore"
# A scale is declared by a word that no amount precedes: "$5 million" declares none.
_SCALE = re.compile(
    rf"""(?<![\d.,]\s)(?<!\ba\s)(?<!\bone\s)(?<!-)\b(?P<word>{_LONG})s?\b
       | (?:\bin\s|\(|^)\s*(?P<abbreviated>mio|mrd|tsd|mm|mn|bn)\b
       | {CURRENCY}\s?(?P<suffix>mio|mrd|bn|mn|mm|m|k)\b
       | (?<![\w.])(?P<prefix>[mkt])(?={CURRENCY}(?![A-Za-z\d]))
       | (?<![\d,.])['’]?000(?:['’]?s)?(?![\d,.])
       | (?:\bx\s?|^\(?(?:in\s)?(?-i:[A-Z]{{3}})\s)1[,.'’\s]?000(?=\)|$)""",
    re.I | re.X,
)
_UNIT_WORDS = re.compile(
    r"\b(?:all|amounts?|figures|numbers|units?|tabular|are|in|of|and|u\.?s\.?|shares?|unaudited|audited)\b",
    re.I,
)
_RULE = re.compile(
    r"(?:\b(?:all|tabular)\b[\w ]{0,20}\b(?:amounts|figures|numbers|dollars|values)\b"
    r"|\b(?:amounts|figures|statements|accounts) are(?= (?:presented|stated|expressed|in)\b)"
    r"|\breports its results|^(?:amounts|figures)(?= in\b))"
    r"[\w ,]{0,60}?\b(?:in|nearest)\b (?:U\.S\.|[^.\d]){1,80}",
    re.I,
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
        is_vague = self.currency == BARE_DOLLAR and other.currency in DOLLARS
        currency = other.currency if is_vague else self.currency or other.currency
        return Units(currency, scaled.scale, scaled.share_scale)


def is_currency(unit: str | None) -> bool:
    """Currencies are the units in capitals, unlike "%", "shares" and "bps"."""
    return unit is not None and unit.isupper()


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
    word = match["word"] or match["abbreviated"] or match["suffix"] or match["prefix"]
    return SCALE_WORDS.get((word or "").lower(), 1000)


def without_units(text: str) -> str:
    """A text less the currency and scale that it declares."""
    if _SCALE.search(text):
        for pattern in (_EXCEPTION, _SCALE, _CURRENCY_NAME):
            text = pattern.sub(" ", text)
    return _CURRENCY_SIGN.sub(" ", text)


def is_unit_note(text: str) -> bool:
    """Whether a text declares a scale and says nothing else."""
    if not _SCALE.search(text) or re.fullmatch(r"[A-Z]{3} 1\D?000", text):  # That may be a fee.
        return False
    return not re.search(r"[^\W_]", _UNIT_WORDS.sub("", without_units(text)))


def general_rule(text: str) -> Units:
    """The units that a sentence sets for a report: "All amounts are in thousands of euros"."""
    rules = (rule[0] for rule in _RULE.finditer(text))
    declared = (Units(currency_named(rule)).or_else(read_units(rule)) for rule in rules)
    return next((units for units in declared if units != Units()), Units())
