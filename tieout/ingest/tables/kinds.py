"""What kind of figure a label announces. Only amounts take a table's scale and currency."""

import re
from functools import lru_cache
from typing import Literal

from tieout.text.periods import without_periods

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
        r"(?:used|outstanding|in issue)|share count)|^shares$|\bdilutive (?:securities|effect)"
        r"|^(?!.*\bprice\b)(?=.*\bshares\b).*?\b(?:average|number of|diluted|basic|dilutive)\b"
        r"(?=.*\bshares\b)|\bnumber of (?:RSUs|options|awards)|zahl der .*\baktien\b",
    ),
    (
        "per_share",
        r"\bper[ -](?:[\w-]+ ){0,3}(?:share|unit|ADS|ADR|RSU|option)\b|\b[ED]PS\b"
        r"|\b(?:exercise|share|stock) price|\baverage grant[ -]date fair value"
        r"|\b(?:je|pro) \w*aktie\b|\bpar action\b|\bpor acción\b"
        r"|\bper (?:azione|aandeel|aktie|aksje)\b",
    ),
    (
        "count",
        r"\b(?:number of|no\. of|headcount|ratio|FTEs?|anzahl|stück|nombre d[e']|aantal|antal)\b"
        r"|^(?:[\w-]+ ){0,2}(?:employees|mitarbeiter(?:innen)?|mitarbeitende|beschäftigte)"
        r"\b(?![’'])"
        r"|^(?:(?:total|active|average) )?(?:customers|subscribers|members|stores|branches|staff)"
        r"\s*(?:$|\()|^(?:number|units)$"
        r"|(?:\(|^|\bin )(?:years|days|months|units|times|x|pence|cents|jahren?|tagen?)(?:\)|$)",
    ),
)
_PATTERNS = [(kind, re.compile(pattern, re.I)) for kind, pattern in _KINDS]
_RATE = re.compile(
    r"^return on\b|\b(?:(?:operating|net|profit|EBIT(?:D?A)?) margin|yield"
    r"|(?:tax|interest|discount|growth) rate)$|(?:marge|quote|rendite)$",
    re.I,
)
_LONGEST_LABEL = 400


@lru_cache(maxsize=8192)
def kind_of(label: str) -> Kind | None:
    label = re.sub(r"\(?\bexcept\b.*", "", label[:_LONGEST_LABEL], flags=re.I).strip()
    label = without_periods(label).strip() if label.endswith("%") else label
    return next((kind for kind, pattern in _PATTERNS if pattern.search(label)), None)


@lru_cache(maxsize=8192)
def names_a_rate(label: str) -> bool:
    """Whether small figures under a label are percentages, with or without the sign."""
    return bool(_RATE.search(label))
