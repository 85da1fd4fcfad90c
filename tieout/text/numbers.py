"""The one parser of printed figures: it owns sign, separators, unit and scale."""

import re
from dataclasses import dataclass
from decimal import Decimal
from functools import lru_cache
from typing import Literal

from tieout.text.units import CURRENCY, SCALE_WORDS, currency_named, read_units

DecimalMark = Literal[".", ","]

FOOTNOTE_MARK = (
    r"(?:\((?:[a-z]|\d{1,2})(?:,\s?(?:[a-z]|\d{1,2}))*\)|\[(?:[a-z]|\d{1,2})\]"
    r"|[*†‡⁽¹²³⁴⁵⁶⁷⁸⁹][*†‡⁰¹²³⁴⁵⁶⁷⁸⁹⁽⁾]*+)"
)
_PLAIN_FORMS = str.maketrans(
    {chr(wide): chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)}  # Full-width ASCII.
    | dict.fromkeys("−–‑‒‐﹣△", "-")
    | dict.fromkeys("’‘´ʼ", "'")
    | dict.fromkeys("\u00a0\u202f\u2009\u2007\u3000", " ")
    | {"￥": "¥", "￡": "£", "￦": "₩"}
)
_TAIL_UNITS = {
    "ppt": r"%[- ]?(?:punkte?|points?|pts?\b\.?|p\b\.?)|(?:percentage points?|prozentpunkte?)\b"
    r"|(?:pp|ppts?|pts?)\b\.?|p\.p\.",
    "%": r"%|(?:per ?cent|prozent|pct)\b\.?",
    "bps": r"(?:bps?|basis points?|basispunkte?)\b",
    "x": r"×|(?:x|times)\b",
    "pence": r"(?:p|pence)\b(?!\. ?a)",
    "cents": r"¢|(?:c|cents?)\b",
}
_UNIT = re.compile("|".join(f"(?<![a-z])({unit})" for unit in _TAIL_UNITS.values()), re.I)
_SCALE = re.compile(rf"(?<![a-z])({'|'.join(SCALE_WORDS)})s?\b\.?", re.I)
_MONEY = rf"(?-i:[TMKk](?=[A-Z]{{3}}|€))?{CURRENCY}|(?:kr|euros?|yen|yuan)\b\.?"
_FIGURE = re.compile(
    rf"""(?P<rough>[<>≤≥~≈±]\s*)?
         (?-i:(?:HK|US|NZ)\s?(?=.*(?:cent|¢)))?
         (?P<lead>(?:(?:[-(+]|{_MONEY})\s*){{0,3}})
         (?P<digits>[.,]?[0-9](?:[0-9.,']|[ ](?=[0-9]{{3}}(?![0-9])))*(?<=[0-9]))
         (?:(?P<exponent>E[-+][0-9][0-9]?)|(?P<no_cents>[.,][-—]{{1,2}})
           |(?P<inner_minus>-)(?=\s?[€%]|\s{CURRENCY}))?
         (?P<tail>(?:\s*(?:\)|(?-x:{_UNIT.pattern})|{_MONEY}|{_SCALE.pattern})){{0,3}}?)
         (?:(?P<minus>-)|\s*(?P<side>CR|DR|(?-i:OD))\.?)?
         (?:\s*p\.\s?a\.)?
         (?:\s*{FOOTNOTE_MARK}|\s+[1-9]\)){{0,3}}""",
    re.X | re.I,
)
_PLACEHOLDER = re.compile(
    rf"(?:{CURRENCY}\s*)?(?:[-—―─]{{1,3}}|-[.,]-{{1,2}}|n/?[am]|n\. ?[amv]\.?|k\. ?A\."
    rf"|nil|\*{{1,3}}|#(?-i:[A-Z/0]{{3,12}}[!?]?)?)\s*(?:%|{CURRENCY})?",
    re.I,
)
_GROUPED = {
    ".": re.compile(r"(?:\d*|[1-9]\d{0,2}(?:(?:,\d\d)*,\d{3}|([,' ])\d{3}(?:\1\d{3})*))(\.\d+)?"),
    ",": re.compile(r"(?:\d*|[1-9]\d{0,2}([.' ])\d{3}(?:\1\d{3})*)(,\d+)?"),
}
_DIGIT = re.compile(r"\d")
_CODE = re.compile(r"0\d+")  # An account or a post code, whose zeros matter.
_LONGEST_FIGURE = 60


@dataclass(frozen=True, slots=True)
class Figure:
    """A number as printed. `unit` and `scale` are None where it does not carry its own."""

    value: Decimal
    unit: str | None = None
    scale: int | None = None


@lru_cache(maxsize=16384)
def read_figure(text: str, mark: DecimalMark = ".") -> Figure | None:
    """Read "$ (1,577)", "4.5%" or "€2.8 bn"; None for anything that is not one exact figure.

    "CR" and "DR" give no sign, which depends on whose account it is.
    """
    match = _match(text)
    if not match or match["rough"] or not _is_written_with(mark, match):
        return None
    lead, tail, side = match["lead"], match["tail"], match["side"] or ""
    if lead.count("(") != tail.count(")"):
        return None
    is_bare = not (lead + tail).strip("()- ")
    currency = None if is_bare else currency_named(f"{lead} {tail}")
    scale = None if is_bare else _scale(lead, tail)
    if side.lower() == "cr":
        if currency == "INR" and not scale:
            side, scale = "", SCALE_WORDS["crore"]
        elif side != "CR":
            return None  # A credit, or crores.
    digits = re.sub(rf"[^\d{mark}]", "", match["digits"]).replace(",", ".")
    value = Decimal(format(Decimal(digits + (match["exponent"] or "")), "f"))
    has_minus = match["minus"] or match["inner_minus"] or "-" in lead
    if value and (has_minus or "(" in lead):
        value = value.copy_negate()
    return Figure(value, _unit(tail) or currency, scale)


@lru_cache(maxsize=16384)
def is_placeholder(text: str) -> bool:
    """Whether a text is a dash, "NM" or the like: it holds a figure's place and has no value."""
    return len(text) < 20 and bool(_PLACEHOLDER.fullmatch(text.translate(_PLAIN_FORMS)))


def looks_like_figure(text: str) -> bool:
    """Whether a text belongs in a column of figures, under either decimal mark."""
    return bool(_match(text)) or is_placeholder(text)


@lru_cache(maxsize=16384)
def _match(text: str) -> re.Match[str] | None:
    if len(text) > _LONGEST_FIGURE or not _DIGIT.search(text):
        return None
    return _FIGURE.fullmatch(text.translate(_PLAIN_FORMS).strip())


def _is_written_with(mark: DecimalMark, match: re.Match[str]) -> bool:
    digits = match["digits"] + (match["no_cents"][0] + "00" if match["no_cents"] else "")
    return bool(_GROUPED[mark].fullmatch(digits)) and not _CODE.fullmatch(digits)


def _unit(tail: str) -> str | None:
    found = _UNIT.search(tail)
    return list(_TAIL_UNITS)[found.lastindex - 1] if found and found.lastindex else None


def _scale(lead: str, tail: str) -> int | None:
    if word := _SCALE.search(tail):
        return SCALE_WORDS.get(word[1].lower())
    return read_units(lead.strip("-(+ ")).scale or read_units(tail.strip(") ")).scale
