"""The numbers in a text, in a form in which the page's and the model's can be compared."""

import re
from dataclasses import dataclass, field

from tieout.text.numbers import FOOTNOTE_MARK, read_figure
from tieout.text.units import CURRENCY, SCALE_WORDS, is_currency

_DIGITS = r"(?:(?<![\w.])[.,])?\d(?:[\d.,'’]*\d)?"
_SPACED_DIGITS = re.compile(rf"{_DIGITS}(?:\s\d{{3}}(?:[.,]\d+)?)*")
_MONEY = rf"(?:(?<![A-Za-z]){CURRENCY}\s?)?"
_IN_PROSE = re.compile(
    rf"""{_MONEY}(?P<bracket>\()?(?:(?<![\w%)])[-−–])?{_MONEY}{_DIGITS}
         (?:\s?%|\s?(?:{"|".join(SCALE_WORDS)})\b)?(?(bracket)\)%?)""",
    re.X | re.I,
)
_TRAILING_MARKS = re.compile(rf"(?<=\S)(?:\s?{FOOTNOTE_MARK})+$")


@dataclass(frozen=True, slots=True)
class Number:
    """`digits` has the separators as they are printed. `span` is its place in its text."""

    text: str
    digits: str
    is_negative: bool
    unit: str | None
    scale: int | None
    span: tuple[int, int] = field(compare=False)

    def is_stated_by(self, other: "Number", *, in_prose: bool = False) -> bool:
        """A currency may stand once for a column. In prose, a unit may be on the next line."""
        if (self.digits, self.is_negative) != (other.digits, other.is_negative):
            return False
        units, scales = {self.unit, other.unit}, {self.scale, other.scale}
        if in_prose or any(map(is_currency, units)):
            units.discard(None)
        if in_prose:
            scales.discard(None)
        return len(units) <= 1 and len(scales) <= 1


def numbers_in(text: str) -> list[Number]:
    """The whole text, if it is one figure; else each figure in it."""
    if whole := _number(text, (0, len(text))):
        return [whole]
    return [
        _number(found[0], found.span()) or _code(found[0], found.span())
        for found in _IN_PROSE.finditer(text)
    ]


def without_marks(label: str) -> str:
    return _TRAILING_MARKS.sub("", label)


def _number(text: str, span: tuple[int, int]) -> Number | None:
    figure = read_figure(text, ".") or read_figure(text, ",")
    digits = _SPACED_DIGITS.search(text)
    if not figure or not digits:
        return None
    plain = re.sub(r"\s", " ", digits[0]).replace("’", "'")
    return Number(text, plain, figure.value < 0, figure.unit, figure.scale, span)


def _code(text: str, span: tuple[int, int]) -> Number:
    """Digits that make no figure, as in "31.12.2023", must still be the printed ones."""
    return Number(text, "".join(re.findall(_DIGITS, text)), False, None, None, span)
