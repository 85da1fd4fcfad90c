"""What kind of figure a label announces. Only amounts take a table's scale and currency."""

import re
from functools import lru_cache
from typing import Literal

from tieout.domain.document import PATH_SEPARATOR
from tieout.text.periods import without_periods
from tieout.text.units import SCALE_WORDS, currency_named, currency_of, read_units

# "stock" is an amount of money under a label that also speaks of shares. "people" are counted,
# unless they are what money is spent on or owed by.
Kind = Literal[
    "stock", "percent", "basis_points", "shares", "per_share", "count", "people", "amount"
]

_PHYSICAL = (
    r"(?:(?:metric )?ton(?:ne)?[sn]?|k?t|Mt|kg|barrels|M*bbls?|M*boe|ounces|k?oz|[kMGT]Wh?"
    r"|square \w+|sq\.? ?\w+|m[²³]|km|hectares|acres|hours|units)"
)
_EACH = (
    r"(?:employee|head|FTE|mitarbeiter|customer|subscriber|user|share|tonne|ton|barrel|bbl|boe|mcf"
    r"|ounce|oz|lb|kg|[kMG]Wh|square \w+|sq\.? ?\w+|m²)"
)
_SHARES = (
    r"\(in shares\)|^shares$|^denominator$|\bdilutive\b|\bstock equivalents\b",
    r"^(?:[\w-]+ ){0,5}?(?<!treasury )shares(?: of common stock)? (?:used|outstanding|in issue)",
    r"^(?!.*\bprice\b).*?\b(?:average|number of|no\. of|diluted|basic)\b(?=.*\bshares\b)",
    r"(?<!and )\bshares in (?:thousands|millions)\)?$|\bshare count\b",
    r"\bnumber of (?:RSUs|options|awards)|zahl der .*\baktien\b",
)
_PER_SHARE = (
    r"\bper[ -](?:[\w-]+ ){0,3}(?:share|unit|ADS|ADR|RSU|option)\b|\b(?:[ED]PS|ARPU)\b",
    r"\b(?:exercise|share|stock|market|closing) price|\baverage grant[ -]date fair value",
    rf"(?:\b(?:per|je|pro) |/ ?){_EACH}\b",
    r"\b(?:je|pro) \w*aktie\b|\bpar action\b|\bpor acción\b|\bper (?:azione|aandeel|aktie|aksje)\b",
)
_COUNT = (
    r"\b(?:number of|no\. of|headcount|ratio|FTEs?|anzahl|stück|nombre d[e']|aantal|antal)\b",
    r"\b(?:CUSIP|SEDOL|WKN|(?:zip|postal|area|sort) code|(?:firm|fund|tax) ID|year focus)$",
    r"^number$|^days\b|\bdays (?:sales|payables?|inventory)|\beffectifs?\b",
    r"\bP/[EB]\b|\bEV ?/|/ ?(?:adj\w*\.? )?EBITDA$|\b(?:dividend|interest) cover\b",
    r"(?:\(|^|\bin )(?:years|days|months|times|x|pence|cents|jahren?|tagen?)(?:\)|$)",
    r"(?:\(|^|\bin )(?:in )?(?:(?:thousand|million|billion|'?000|Mio\.|Tsd\.)s? (?:of )?)?"
    rf"{_PHYSICAL}(?:\)|$| in )",
)
_PEOPLE = (
    r"^(?:(?!to |from |for |an )[\w-]+ ){0,2}"
    r"(?:employees|mitarbeiter(?:innen)?|mitarbeitende|beschäftigte)\b(?![’'])",
    r"^(?:(?:total|active|average) )?(?:customers|subscribers|members|stores|branches|staff)"
    r"\s*(?:$|\(|at\b)",
)
# The first that matches wins.
_KINDS: tuple[tuple[Kind, str], ...] = (
    ("amount", r"\b(?:numerator|proceeds|aggregate intrinsic value|dollar value)\b|^amounts?$"),
    ("shares", r"\(in shares\)"),
    ("per_share", r"\(in \w+ per share\)|/ shares$"),
    ("stock", r"par value|authori[sz]ed|stock,|at cost"),
    # "Dividends ($1.20 per share)" has given the rate already, so its figures are what was paid.
    ("amount", r"\d(?:p|c| cents| pence)? per (?:\w+ )?share|per (?:\w+ )?share\W{1,3}\d?\.\d"),
    ("percent", r"(?<![\d\s])\s*+%|^%|\b(?:per ?cent(?:ages?)?|prozent|pct)\b"),
    ("basis_points", r"\b(?:bps|basis points)\W*$|^basis points\b"),
    ("shares", "|".join(_SHARES)),
    ("per_share", "|".join(_PER_SHARE)),
    ("count", "|".join(_COUNT)),
    ("people", "|".join(_PEOPLE)),
)
_PATTERNS = [(kind, re.compile(pattern, re.I)) for kind, pattern in _KINDS]
_RATE = re.compile(
    r"^return on\b|\b(?:(?:operating|net|profit|interest|EBIT(?:D?A)?) margin|yield"
    r"|(?:tax|interest|discount|growth) rate)$|(?:marge|quote|rendite)$"
    r"|^(?:yoy|qoq|y/y|(?:revenue |sales )?growth|margin)$|\b(?:RO(?:E|A|I|CE|IC|TE)|CAGR)\b",
    re.I,
)
# Unlike "Tax at the statutory rate" or "Return on plan assets", these are never amounts.
_ALWAYS_RATE = re.compile(
    r"(?:effective )?(?:income )?tax rate"
    r"|return on (?:\w+ )?(?:equity|sales|capital(?: employed)?)",
    re.I,
)
_IN_PERCENT = re.compile(r"\bas (?:a )?(?:percent(?:ages?)?|%) of\b|\(in (?:%|percent)\)", re.I)
_OF_SHARES = re.compile(
    r"\b(?:changes? in|number of) (?:[\w’']+ ){0,3}shares\b|\bshares (?:of \w+ stock )?outstanding",
    re.I,
)
_COUNTED = re.compile(r"\b(?:number of|headcount|(?:an)?zahl der)\b", re.I)
_MEASURED = re.compile(rf"\({_PHYSICAL} in \w+\)|\b(?:thousand|million)s of {_PHYSICAL}\b", re.I)
_LONGEST_CORNER = 60
_LONGEST_LABEL = 400


@lru_cache(maxsize=8192)
def kind_of(label: str) -> Kind | None:
    label = re.sub(r"\(?\bexcept\b.*", "", plain_label(label), flags=re.I).strip()
    label = without_periods(label).strip() if label.endswith("%") else label
    return next((kind for kind, pattern in _PATTERNS if pattern.search(label)), None)


@lru_cache(maxsize=8192)
def names_a_rate(label: str, *, has_decimals: bool) -> bool:
    """Whether small figures under a label are percentages, with or without the sign."""
    return bool(_ALWAYS_RATE.fullmatch(label) or (has_decimals and _RATE.search(label)))


def kind_of_table(corner: str, caption: str, title: str) -> Kind | None:
    """What a table's figures are where nothing nearer says, and no currency is in sight."""
    said = f"{corner} {title.rpartition(PATH_SEPARATOR)[2]} {caption}"
    if currency_named(said):
        return None
    if _MEASURED.search(said):
        return "count"
    in_corner = kind_of(corner) if len(corner) < _LONGEST_CORNER else None
    in_corner = "count" if in_corner == "people" else in_corner
    if in_corner == "shares" or (_OF_SHARES.search(said) and "per share" not in said.lower()):
        return "shares"
    if read_units(said).scale:
        return None
    in_caption: Kind | None = "count" if _COUNTED.search(said) else None
    return in_corner or ("percent" if _IN_PERCENT.search(said) else in_caption)


def plain_label(label: str) -> str:
    """An export's "revenue_usd_m" as "revenue (USD m)"."""
    if "_" not in label or " " in label:
        return label[:_LONGEST_LABEL]
    name = label[:_LONGEST_LABEL].split("_")
    units: list[str] = []
    while name and (name[-1].lower().rstrip("s") in SCALE_WORDS or currency_of(name[-1].upper())):
        word = name.pop()
        units = [word.upper(), *units] if currency_of(word.upper()) else [*units, word]
    return " ".join(name) + (f" ({' '.join(units)})" if units else "")
