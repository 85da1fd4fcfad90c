"""The figures in a sentence, with their places, units and scales."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from tieout.text.numbers import DecimalMark, Figure, read_figure
from tieout.text.units import CURRENCY, SCALE_WORDS, currency_named, currency_of

_DIGITS = {
    ".": r"\d(?:[\d.,'’]*\d)?",
    ",": r"\d{1,3}(?: \d{3})+(?:,\d+)?(?!\d)|\d(?:[\d.,'’]*\d)?",
}
_SCALE = "|".join(sorted(SCALE_WORDS, key=len, reverse=True))
_RATES = {"%": r"%|per ?cent\b|Prozent\b", "bps": r"basis points\b|bps\b"}
_UNIT = rf"{'|'.join(_RATES.values())}|{CURRENCY}(?! ?\d)|euros?\b|dollars\b"
_LAST_YEAR = r"(?:(?:previous year|prior year|PY|Vorjahr|Vj\.|i\. ?V\.):? |(?:19|20)\d\d: )"
# What makes a number only a part of "3 1/4", "2 ½", "1.05^n" or "5 x 10⁶".
_REST_OF_A_NUMBER = (
    r"[ -](?:\d\d?[/⁄](?:[2348]|16|32)(?![\d/])|[¼-¾⅐-⅞])|[⁄^⁻]| ?[×x] ?10[\^⁻⁰¹²³⁴-⁹]"
)
_YEAR = re.compile(r"(?:19|20)\d\d")


@dataclass(frozen=True, slots=True)
class Amount:
    """A figure at `text[start:end]`. A comparative is the bracketed one of the year before."""

    start: int
    end: int
    figure: Figure
    is_comparative: bool = False


def _pattern(digits: str) -> re.Pattern[str]:
    bracketed = rf"(?<=[$€£])\((?:{digits})\)"

    def number(name: str) -> str:
        return rf"(?P<{name}>[-−–+]?(?:{CURRENCY} ?)?(?:[-−–]?(?:{digits})|{bracketed}))"

    def words(name: str) -> str:
        scale = rf"(?:[ -]?(?P<{name}_scale>{_SCALE})s?\b(?:\.(?= ?(?:{_UNIT})))?)?"
        return rf"(?P<{name}_words>{scale}(?: ?(?P<{name}_unit>{_UNIT}))?)"

    inner = rf"(?: \({number('inner')}\))?"
    outer = rf"(?: \({_LAST_YEAR}?{number('outer')}{words('outer')}\))?"
    # Without the last of these, "1,577kg" would be read as 1.
    end = rf"(?!\w|(?<!%)/|(?<=\d)(?:[.,]\d|{_REST_OF_A_NUMBER}))"
    return re.compile(rf"(?<![\w.,/⁄^√-]){number('own')}{inner}{words('own')}{end}{outer}", re.I)


_PATTERNS = {mark: _pattern(digits) for mark, digits in _DIGITS.items()}


def amounts_in(text: str, mark: DecimalMark) -> Iterator[Amount]:
    """Both figures of "€40,083 (40,530) million" are in millions of euros. Years are left out."""
    for match in _PATTERNS[mark].finditer(text):
        own = _figure(match, "own", mark)
        if own is None or (not own.unit and not own.scale and _YEAR.fullmatch(match["own"])):
            yield from _after_a_year(match, mark)
            continue
        end = match.end("own" if match["inner"] else "own_words")
        yield Amount(match.start("own"), end, own)
        name = "inner" if match["inner"] else "outer"
        if match[name] and (other := _figure(match, name, mark)):
            # In "$5 million (3%)" the bracket holds a change, not last year's figure.
            is_comparative = other.unit in (None, own.unit)
            if is_comparative:
                other = Figure(other.value, own.unit, other.scale or own.scale)
            end = match.end("inner" if match["inner"] else "outer_words")
            yield Amount(match.start(name), end, other, is_comparative)


def _after_a_year(match: re.Match[str], mark: DecimalMark) -> Iterator[Amount]:
    """The bracket of "in 2023 ($1.8 billion)" holds a figure, and that of "2023 (1)" a footnote."""
    for name, end in (("inner", "inner"), ("outer", "outer_words")):
        if match[name] and (figure := _figure(match, name, mark)):
            figure = replace(figure, unit=figure.unit or currency_of(match[name]))
            if figure.unit or figure.scale:
                yield Amount(match.start(name), match.end(end), figure)


def _figure(match: re.Match[str], name: str, mark: DecimalMark) -> Figure | None:
    if (figure := read_figure(match[name], mark)) is None or name == "inner":
        return figure
    scale, unit = match[f"{name}_scale"] or "", match[f"{name}_unit"] or ""
    rate = next((rate for rate, words in _RATES.items() if re.match(words, unit, re.I)), None)
    currency = currency_of(match[name]) or currency_named(unit)
    return Figure(figure.value, rate or currency, SCALE_WORDS.get(scale.lower()))
