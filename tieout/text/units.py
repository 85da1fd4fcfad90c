"""Currencies and scales, as captions, headers and row labels state them."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from importlib.resources import files

from tieout.domain.fact import Source

# "$" and "dollars" with no country. The document says which they are.
BARE_DOLLAR = "DOLLAR"

_WORDS = tomllib.loads(files(__package__).joinpath("unit_words.toml").read_text("utf-8"))
_SIGNS: dict[str, str] = {code: code for code in _WORDS["codes"].split()} | {
    sign: code for code, signs in _WORDS["signs"].items() for sign in signs
}
_NAMES: dict[str, str] = {name: code for code, names in _WORDS["names"].items() for name in names}
_LONG, _SHORT = (
    {word: 10 ** int(power) for power, words in _WORDS[kind].items() for word in words.split()}
    for kind in ("scale_words", "short_scales")
)
DOLLARS = {code for name, code in _NAMES.items() if name.endswith("dollar")}
DOLLAR_SIGNED = DOLLARS - {BARE_DOLLAR} | {"MXN", "CLP", "ARS"}
SCALE_WORDS: dict[str, int] = _LONG | _SHORT
SCALE_NAMES = {scale: word for word, scale in reversed(SCALE_WORDS.items())}


def _any_of(words: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))


CURRENCY = f"(?>(?-i:{_any_of(_SIGNS)}))"
# A code may have a scale stuck to either end, as in "TEUR" and "SEKm", and no other letters.
_CURRENCY_SIGN = re.compile(
    rf"(?:(?<![A-Za-z])(?:[TMKkm]|Mio|Mrd|Mds?)?|(?![A-Za-z]))({CURRENCY})"
    r"(?:(?<![A-Za-z])|(?=(?i:m|mn|mm|bn|k)?(?![A-Za-z])))"
)
CURRENCY_NAME = rf"(?:{_any_of(_NAMES)})s?"
_CURRENCY_NAME = re.compile(rf"\b({_any_of(_NAMES)})s?\b", re.I | re.A)
_MONEY = rf"(?:{CURRENCY}|\b(?:euros?|kr\.?)(?!\w))"
# A scale is declared by a word that no amount precedes: "$5 million" declares none.
_NO_AMOUNT = r"(?:(?<!\d\s)(?<!\d)|(?<=(?<![\d,$€£])(?:19|20)\d\d\s))"
_ABBREVIATION = _any_of(word for word in _SHORT if len(word) > 1)
# Others, such as "Mill" and "Mia", are names too, and need a currency beside them.
_PLAIN_ABBREVIATION = "mio|mrd|tsd|mln|mld|bln|lacs|mm|mn|bn"
_SCALE = re.compile(
    rf"""\b(?P<billions>miles\sde\smillones)\b
       | (?:\bx\s?(?:{_MONEY}\s?)?1\s|{_NO_AMOUNT}(?<!\ba\s)(?<!\bone\s)(?<!-))
         \b(?P<word>{_any_of(_LONG)})s?\b
       | (?:\b(?:in|en|i)\s|\(|^)\s*(?P<abbreviated>{_PLAIN_ABBREVIATION})
         \b\.?(?=\s*(?:$|[),]|{_MONEY}|of\b|stück))
       | (?<![A-Za-z]){_MONEY}\s?(?:in\s|['’])?(?P<suffix>{_any_of(_SHORT)})\b(?![&-])\.?
       | {_NO_AMOUNT}(?<![\w.])(?:(?P<prefix>{_ABBREVIATION})\.?\s?|(?P<letter>[mkt]))
         (?={_MONEY}(?![A-Za-z]|\s?\d{{1,3}}(?!\d)))
       | (?<![\d,])(?<!\d[.\s'’])['’‘`]?000(?:['’]?s)?(?!\d|[,.]\d)(?:\somitted)?
       | (?:\bx\s?(?:{_MONEY}\s?)?|^\(?(?:in\s)?(?-i:[A-Z]{{3}})\s|\bin\s{_MONEY}\s?)
         1[,.'’\s]?000(?=\)|$)
       | \b(?:in|en|i)\s1[,.'’\s]?000(?=\s?{_MONEY}|\)|$)
       | (?<!R)\$\s?(?P<millions>mil)\b
       | (?-i:\bR(?P<rand>m|bn)\b)
       | \bmiles(?=\sde\s)|(?<=R\$\s)mil\b""",
    re.I | re.X,
)
# Far quicker to look for than the scale itself. The first is for text in lower case.
_HINT_IN_WORDS = re.compile(f"000|mil|{_any_of(_LONG)}")
_HINT_IN_LETTERS = re.compile(rf"(?<![a-z])(?i:(?:{_any_of(_SHORT)})\b|[mkt]{_MONEY})")
_UNIT_WORDS = re.compile(
    r"\b(?:all|amounts?|figures|numbers|values|units?|tabular|are|stated|expressed|in|of|and"
    r"|u\.?s\.?|shares?|unaudited|audited|kr|alle|angaben|beträge|werte|stück|en|de?|di|i"
    r"|bedragen|belopp|beløp|beløb|montants|importes|valori|em)\b",
    re.I,
)
_EXCEPTION = re.compile(
    r"\b(?:except|unless|excluding|außer|sofern|soweit|sauf|excepto|salvo|tenzij)\b[^)]*\)?", re.I
)
_WHOLE_UNITS = re.compile(
    rf"\bin (?:whole |full )?(?:{_MONEY}|{CURRENCY_NAME})[)\]]?$|^[$€£]$", re.I
)
_SHARES = re.compile(r"(?<!per )(?<!per-)(?<!per common )(?<!/ )\bshares?\b", re.I)
_SHARES_BEFORE = re.compile(
    rf"(?<!and )(?<!& ){_SHARES.pattern}(?: (?:amounts|data|counts?|outstanding))?"
    r"(?:,? which)?(?: are)?(?: \w+ed)?[ ,(]+in $",
    re.I,
)
_SHARES_TOO = re.compile(r"(?:and|&) (?:number of )?shares?\b|\bshares? (?:and|&) \S+ in\b", re.I)
_SHARES_AFTER = re.compile(r" (?:of )?(?:shares|stück)\b(?! and)", re.I)
# EDGAR's "USD ($) $ in Millions" names every scale that applies, so its shares have none.
_EDGAR_UNITS = re.compile(r"\b[A-Z]{3} \(\S{1,3}\)|\$ / shares in")


@dataclass(frozen=True, slots=True)
class Units:
    """What a text declares. `share_scale` is set where share counts are an exception.

    `is_of_shares` marks "(Shares in thousands)", which says nothing of money, and `is_of_money`
    "€m", which says nothing of shares.
    """

    currency: str | None = None
    scale: int | None = None
    share_scale: int | None = None
    is_of_shares: bool = False
    is_of_money: bool = False
    currency_source: Source | None = None
    scale_source: Source | None = None

    def found_in(self, source: Source) -> "Units":
        """The units of one note, with the place where it stands. A bare "$" settles no currency."""
        return replace(
            self,
            is_of_money=bool(self.currency and self.scale),
            currency_source=source if self.currency not in (None, BARE_DOLLAR) else None,
            scale_source=source if self.scale else None,
        )

    def or_else(self, other: "Units") -> "Units":
        scaled = self if self.scale else other
        is_vague = self.currency == BARE_DOLLAR and other.currency in DOLLARS
        named = other if is_vague or not self.currency else self
        if self.is_of_shares and not self.currency and other.scale:
            scaled = replace(self, scale=other.scale)
        return replace(scaled, currency=named.currency, currency_source=named.currency_source)


def is_currency(unit: str | None) -> bool:
    """Currencies are the units in capitals, unlike "%", "shares" and "bps"."""
    return unit is not None and unit.isupper()


@lru_cache(maxsize=16384)
def currency_of(text: str) -> str | None:
    """The ISO code of the first currency that a text gives by sign or code."""
    sign = _CURRENCY_SIGN.search(text) if text.strip("0123456789.,()%- ") else None
    return _SIGNS[sign[1]] if sign else None


def currency_named(text: str) -> str | None:
    """As `currency_of`, but a name in words counts too, and comes first."""
    name = _CURRENCY_NAME.search(text)
    return _NAMES[name[1].lower()] if name else currency_of(text)


@lru_cache(maxsize=4096)
def read_units(text: str) -> Units:
    """Read "(Dollars in millions, except shares in thousands)" and its like."""
    scales = _scales(text)
    if not scales:
        return Units(currency_of(text))
    currency = currency_named(text)
    of_shares = next(filter(_counts_shares, scales), None)
    general = next((scale for scale in scales if scale is not of_shares), None)
    if general is None:
        return Units(currency, 1, _scale(scales[0]), is_of_shares=True)
    if of_shares:
        return Units(currency, _scale(general), _scale(of_shares))
    rest = text[general.end() :]
    if _SHARES.search(rest) and len(scales) > 1:
        return Units(currency, _scale(general), _scale(scales[1]))
    exception = _EXCEPTION.search(rest)
    are_shares_whole = (exception and _SHARES.search(exception[0])) or _EDGAR_UNITS.search(text)
    if are_shares_whole:
        return Units(currency, _scale(general), 1)
    are_shares_alike = _SHARES_TOO.search(text[: general.end()])
    return Units(currency, _scale(general), _scale(general) if are_shares_alike else None)


def scales_in(text: str) -> list[int]:
    """The scales that a text declares, in its order."""
    return list(map(_scale, _scales(text)))


@lru_cache(maxsize=256)
def _scales(text: str) -> list[re.Match[str]]:
    if not _HINT_IN_WORDS.search(text.lower()) and not _HINT_IN_LETTERS.search(text):
        return []
    return [scale for scale in _SCALE.finditer(text) if not _is_figure_of_speech(scale)]


def _is_figure_of_speech(scale: re.Match[str]) -> bool:
    """ "We serve millions of customers", unlike "in millions of barrels"."""
    before, after = _before(scale), scale.string[scale.end() :][:40]
    is_placed = re.search(r"(?:^|[(,:]|\bin)\s*$", before, re.I) or currency_named(after)
    return after.startswith(" of ") and not is_placed


def _counts_shares(scale: re.Match[str]) -> bool:
    return bool(
        _SHARES_BEFORE.search(_before(scale)) or _SHARES_AFTER.match(scale.string, scale.end())
    )


def _before(scale: re.Match[str]) -> str:
    return scale.string[max(0, scale.start() - 60) : scale.start()]


def _scale(match: re.Match[str]) -> int:
    if match["billions"]:
        return 10**9
    if match["millions"]:
        return 10**6
    return SCALE_WORDS.get(match[match.lastgroup].lower(), 1000) if match.lastgroup else 1000


@lru_cache(maxsize=4096)
def without_units(text: str) -> str:
    """A text less the currency and scale that it declares."""
    if _scales(text):
        for pattern in (_EXCEPTION, _SCALE, _CURRENCY_NAME):
            text = pattern.sub(" ", text)
    return _CURRENCY_SIGN.sub(" ", text)


@lru_cache(maxsize=4096)
def is_unit_note(text: str) -> bool:
    """Whether a text declares a scale and says nothing else."""
    if not _scales(text) or re.fullmatch(r"[A-Z]{3} 1\D?000", text):  # That may be a fee.
        return False
    return not re.search(r"[^\W_]", _UNIT_WORDS.sub("", without_units(text)))


def is_in_whole_units(text: str) -> bool:
    """Whether a text ends by saying "in €" or the like, with no scale."""
    return not _scales(text) and bool(_WHOLE_UNITS.search(_EXCEPTION.sub("", text).rstrip(" ,(")))
