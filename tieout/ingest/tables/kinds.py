"""What kind of figure a label announces. Only amounts take a table's scale and currency."""

import re
from functools import lru_cache
from typing import Literal

from tieout.domain.document import PATH_SEPARATOR
from tieout.text.periods import without_periods
from tieout.text.units import SCALE_WORDS, currency_named, currency_of, read_units

# "stock" is an amount of money under a label that also speaks of shares.
Kind = Literal["stock", "percent", "basis_points", "shares", "per_share", "count", "amount"]

_KINDS: tuple[tuple[Kind, str], ...] = (
    ("amount", r"\b(?:numerator|proceeds|aggregate intrinsic value|dollar value)\b|^amounts?$"),
    ("stock", r"par value|authori[sz]ed|stock,|at cost"),
    ("percent", r"(?<![\d\s])\s*+%|^%|\b(?:per ?cent(?:ages?)?|prozent|pct)\b"),
    ("basis_points", r"\b(?:bps|basis points)\W*$"),
    (
        "shares",
        r"\(in shares\)|^(?:[\w-]+ ){0,5}?(?<!treasury )(?:shares(?: of common stock)? "
        r"(?:used|outstanding|in issue)|share count)|^shares$|\bdilutive\b|^denominator$"
        r"|^(?!.*\bprice\b)(?=.*\bshares\b).*?\b(?:average|number of|diluted|basic|dilutive)\b"
        r"(?=.*\bshares\b)|(?<!and )\bshares in (?:thous|mill)\w+\)?$"
        r"|\bnumber of (?:RSUs|options|awards)|zahl der .*\baktien\b",
    ),
    (
        "per_share",
        r"\bper[ -](?:[\w-]+ ){0,3}(?:share|unit|ADS|ADR|RSU|option)\b|\b[ED]PS\b"
        r"|\b(?:exercise|share|stock) price|\baverage grant[ -]date fair value"
        r"|\b(?:je|pro) \w*aktie\b|\bpar action\b|\bpor acción\b"
        r"|(?:\b(?:per|je|pro) |/ ?)(?:employee|head|FTE|mitarbeiter|customer|subscriber|user|share"
        r"|tonne|ton|barrel|bbl|boe|mcf|ounce|oz|lb|kg|[kMG]Wh|square \w+|sq\. ?\w+|m²)\b|\bARPU\b"
        r"|\bper (?:azione|aandeel|aktie|aksje)\b",
    ),
    (
        "count",
        r"\b(?:number of|no\. of|headcount|ratio|FTEs?|anzahl|stück|nombre d[e']|aantal|antal)\b"
        r"|^(?:[\w-]+ ){0,2}(?:employees|mitarbeiter(?:innen)?|mitarbeitende|beschäftigte)"
        r"\b(?![’'])"
        r"|^(?:(?:total|active|average) )?(?:customers|subscribers|members|stores|branches|staff)"
        r"\s*(?:$|\()|^(?:number|units)$"
        r"|(?:\(|^|\bin )(?:years|days|months|units|times|x|pence|cents|jahren?|tagen?)(?:\)|$)"
        r"|(?:\(|^|\bin )(?:in )?(?:(?:thousand|million|billion|'?000|Mio\.|Tsd\.)s? (?:of )?)?"
        r"(?:(?:metric )?ton(?:ne)?[sn]?|k?t|Mt|kg|barrels|M*bbls?|M*boe|ounces|k?oz|[kMGT]Wh?"
        r"|square \w+|sq\. ?\w+|m[²³]|km|hectares|acres|hours|units)(?:\)|$)",
    ),
)
_PATTERNS = [(kind, re.compile(pattern, re.I)) for kind, pattern in _KINDS]
_RATE = re.compile(
    r"^return on\b|\b(?:(?:operating|net|profit|EBIT(?:D?A)?) margin|yield"
    r"|(?:tax|interest|discount|growth) rate)$|(?:marge|quote|rendite)$",
    re.I,
)
_CAPTION_KINDS: tuple[tuple[Kind, re.Pattern[str]], ...] = (
    ("percent", re.compile(r"\bas (?:a )?(?:percent(?:ages?)?|%) of\b|\(in (?:%|percent)\)", re.I)),
    ("shares", re.compile(r"\b(?:changes? in|number of) (?:[\w’']+ ){0,3}shares\b", re.I)),
    ("count", re.compile(r"\b(?:number of|headcount|(?:an)?zahl der)\b", re.I)),
)
_LONGEST_LABEL = 400


@lru_cache(maxsize=8192)
def kind_of(label: str) -> Kind | None:
    label = re.sub(r"\(?\bexcept\b.*", "", plain_label(label), flags=re.I).strip()
    label = without_periods(label).strip() if label.endswith("%") else label
    return next((kind for kind, pattern in _PATTERNS if pattern.search(label)), None)


@lru_cache(maxsize=8192)
def names_a_rate(label: str) -> bool:
    """Whether small figures under a label are percentages, with or without the sign."""
    return bool(_RATE.search(label))


def kind_of_table(corner: str, caption: str, title: str) -> Kind | None:
    """What a table's figures are where nothing nearer says, and no currency is in sight."""
    said = f"{title.rpartition(PATH_SEPARATOR)[2]} {caption}"
    if currency_named(f"{corner} {said}"):
        return None
    is_scaled = read_units(f"{corner} {said}").scale
    in_corner = kind_of(corner) if len(corner) < 60 else None
    kinds = (in_corner, *(kind for kind, pattern in _CAPTION_KINDS if pattern.search(said)))
    return next((kind for kind in kinds if kind == "shares" or (kind and not is_scaled)), None)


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
