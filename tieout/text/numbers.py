"""The one parser of printed figures: it owns sign, separators, unit and scale."""

import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from tieout.text.units import CURRENCY, SCALE_WORDS, currency_of

DecimalMark = Literal[".", ","]

FOOTNOTE_MARK = r"(?:\((?:[a-z]|\d{1,2})(?:,\s?(?:[a-z]|\d{1,2}))*\)|[*†‡¹²³⁴⁵⁶⁷⁸⁹]+)"
_MINUS = "-−–‑"
_FIGURE = re.compile(
    rf"""(?P<lead>(?:[{_MINUS}(+]\s*|{CURRENCY}\s*){{0,3}})
         (?P<digits>[.,]?\d(?:[\d.,'’]|[ \u00a0\u202f\u2009](?=\d{{3}}(?!\d)))*(?<=\d))
         (?P<tail>(?:\s*(?:[)%x]|{CURRENCY}|bps?|pts?|ppts?|(?:{"|".join(SCALE_WORDS)})\b\.?)){{0,3}})
         (?P<minus>[{_MINUS}])?
         (?:\s*p\.\s?a\.)?
         (?:\s*{FOOTNOTE_MARK}){{0,3}}""",
    re.X | re.I,
)
_PLACEHOLDER = re.compile(
    rf"(?:{CURRENCY}\s*)?(?:[-−–—‑]{{1,3}}|n/?[am]|n\.[am]\.|nil|\*{{1,3}}|#)\s*%?", re.I
)
_GROUPED = {
    ".": re.compile(r"(?:\d*|[1-9]\d{0,2}(?:(?:,\d\d)*,\d{3}|([,'’\s])\d{3}(?:\1\d{3})*))(\.\d+)?"),
    ",": re.compile(r"(?:\d*|[1-9]\d{0,2}([.'’\s])\d{3}(?:\1\d{3})*)(,\d+)?"),
}
_TAIL_UNITS = {"%": "%", "x": "x", "bp": "bps", "pt": "ppt", "ppt": "ppt"}
_LONGEST_FIGURE = 60


@dataclass(frozen=True, slots=True)
class Figure:
    """A number as printed. `unit` and `scale` are None where it does not carry its own."""

    value: Decimal
    unit: str | None = None
    scale: int | None = None


def read_figure(text: str, mark: DecimalMark = ".") -> Figure | None:
    """Read "$ (1,577)", "4.5%" or "€2.8 bn"; None for anything that is not one figure."""
    match = _match(text)
    if not match or not _GROUPED[mark].fullmatch(match["digits"]):
        return None
    lead, tail = match["lead"], match["tail"]
    if lead.count("(") != tail.count(")"):
        return None
    value = Decimal(re.sub(rf"[^\d{mark}]", "", match["digits"]).replace(",", "."))
    if value and (match["minus"] or any(sign in lead for sign in "(" + _MINUS)):
        value = value.copy_negate()
    words = re.findall(r"%|[a-z]+", tail.lower())
    unit = next(filter(None, (_TAIL_UNITS.get(word.rstrip("s")) for word in words)), None)
    scale = next((SCALE_WORDS[word] for word in words if word in SCALE_WORDS), None)
    return Figure(value, unit or currency_of(f"{lead} {tail}"), scale)


def is_placeholder(text: str) -> bool:
    """Whether a text is a dash, "NM" or the like: it holds a figure's place and has no value."""
    return bool(_PLACEHOLDER.fullmatch(text))


def looks_like_figure(text: str) -> bool:
    """Whether a text belongs in a column of figures, under either decimal mark."""
    return bool(_match(text)) or is_placeholder(text)


def _match(text: str) -> re.Match[str] | None:
    return _FIGURE.fullmatch(text.strip()) if len(text) <= _LONGEST_FIGURE else None
