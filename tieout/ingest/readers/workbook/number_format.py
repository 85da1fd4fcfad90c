"""A stored number under its format: the text that Excel shows, and the figure that it means."""

import re
from decimal import ROUND_HALF_UP, Context, Decimal
from functools import lru_cache

from tieout.ingest.readers.workbook.format_code import GENERAL, Section, sections
from tieout.text.clean import tidy
from tieout.text.numbers import Figure, read_figure
from tieout.text.units import currency_of

_EXCELS_DIGITS = Context(prec=15, rounding=ROUND_HALF_UP)
_ROOMY = Context(prec=1000, rounding=ROUND_HALF_UP)
_GENERAL_DIGITS = 10
# What subtraction leaves where the answer is zero.
_RESIDUE = Decimal("1e-10")
_NAMED_UNIT = re.compile(r"%|\b(?:days|weeks|months|years|yrs)\b", re.I)
_SIGN = re.compile(r"[-−–(▲△]")


def stored_number(text: str) -> Decimal:
    """A number as the file writes it, less the binary noise that Excel itself never shows."""
    return _EXCELS_DIGITS.create_decimal(text.strip())


def show_number(number: Decimal, code: str) -> tuple[str, Figure]:
    """The figure keeps every stored digit, in the unit and scale in which the text shows it."""
    first, *others = sections(code)
    section, needs_minus = _section_for(number, (first, *others))
    if section.is_fraction:
        section, needs_minus = GENERAL, number < 0  # A fraction reads better as a decimal.
    # A dash for zero says nothing of units, so the section for other numbers does.
    measuring = section if section.shows_number and (number or first.condition) else first
    power, unit, scale = _measure(measuring)
    if scale and re.search(r"\bdr\b", code, re.I):
        scale = 1000 ** (-power // 3) if power < 0 else None  # Beside "Dr", "Cr" is no crore.
    value = number.scaleb(power, _ROOMY)
    text = _text(abs(number).scaleb(_measure(section)[0], _ROOMY), section)
    if needs_minus and re.search("[1-9]", text):
        text = f"-{text}"
    if others and _reverses_signs(first, others[0]):
        value = -value
    if abs(value) < _RESIDUE and not re.search("[1-9]", text):
        value = Decimal(0)
    return text, Figure(_with_places(value, _places(measuring)), unit, scale)


def colour_of(number: Decimal, code: str) -> str | None:
    """The colour that a format gives a number, in place of the font's."""
    return _section_for(number, sections(code))[0].colour if "[" in code else None


def _section_for(number: Decimal, choices: tuple[Section, ...]) -> tuple[Section, bool]:
    """The section that shows a number, and whether it leaves the minus to be added."""
    if any(choice.condition for choice in choices):
        section = next((choice for choice in choices if choice.admits(number)), GENERAL)
        return section, number < 0 and not _has_sign(section)
    if number < 0 and len(choices) > 1:
        return choices[1], False
    return choices[2 if number == 0 and len(choices) > 2 else 0], number < 0


def _has_sign(section: Section) -> bool:
    return bool(_SIGN.match(re.sub(r"[^-−–(▲△0]", "", _text(Decimal(0), section))))


@lru_cache(maxsize=1024)
def _reverses_signs(positive: Section, negative: Section) -> bool:
    """Ledgers store income as negative, and `(#,##0);#,##0` shows it the right way round."""
    is_plain = not positive.condition and positive.shows_number and negative.shows_number
    is_marked = bool(re.match(r"[^\d]*[-−(]\W*\d", _text(Decimal(1), positive)))
    return is_plain and is_marked and not _SIGN.search("".join(negative.texts("literal")))


@lru_cache(maxsize=1024)
def _measure(section: Section) -> tuple[int, str | None, int | None]:
    """The power of ten by which a section multiplies its number, and its unit and scale."""
    commas = sum(map(len, re.findall(r"(?<=[0#?.]),+(?=\.|$)", section.pattern)))
    power = 2 * len(section.texts("percent")) - 3 * commas
    sample = _text(Decimal(1), section)
    printed = read_figure(re.sub(r"[\d.,]*\d[\d.]*(?:E[+-]\d+)?", "1", sample, count=1))
    named = _NAMED_UNIT.search(sample)
    unit = named[0].lower() if named else (printed and printed.unit) or currency_of(sample)
    scale = (printed and printed.scale) or (1000**commas if commas else None)
    return power, section.currency or unit, scale


@lru_cache(maxsize=1024)
def _places(section: Section) -> int:
    return 0 if "exponent" in section.kinds else section.pattern.partition(".")[2].count("0")


def _with_places(value: Decimal, places: int) -> Decimal:
    """With the trailing zeros that the format shows, and no others."""
    needed = -int(value.normalize(_ROOMY).as_tuple().exponent)
    return _rounded(value, max(places, needed)) if value else _rounded(Decimal(0), places)


def _rounded(value: Decimal, places: int) -> Decimal:
    return value.quantize(Decimal(1).scaleb(-places), context=_ROOMY)


def _text(size: Decimal, section: Section) -> str:
    exponent = size.adjusted() if size and "exponent" in section.kinds else 0
    runs = iter(_digits(size.scaleb(-exponent, _ROOMY), section.runs) if section.runs else ())
    pieces = []
    for kind, text in section.tokens:
        if kind == "digits":
            text = next(runs)
        elif kind == "general":
            places = max(0, _GENERAL_DIGITS - 1 - max(size.adjusted(), 0))
            text = format(_rounded(size, places).normalize(_ROOMY), "f")
        elif kind == "exponent":
            text = f"E{exponent:+0{len(text) - 1}}"
        pieces.append(text)
    return tidy("".join(pieces))


def _digits(size: Decimal, runs: list[str]) -> list[str]:
    """The text for each run of placeholders."""
    before, point, after = "|".join(runs).partition(".")
    places = len(re.findall("[0#?]", after))
    whole, _, fraction = format(_rounded(size, places), "f").partition(".")
    whole = whole.lstrip("0").zfill(before.count("0"))
    fraction = fraction.rstrip("0").ljust(after.count("0"), "0")
    if re.search("[0#?],[0#?]", before):
        whole = re.sub(r"(?<=\d)(?=(?:\d{3})+$)", ",", whole)
    # Whole digits fill their runs from the right, and the first run takes all that are left.
    filled: list[str] = []
    for run in reversed(before.split("|")[1:]):
        cut = max(0, len(whole) - len(run.rstrip(",")))
        whole, filled = whole[:cut], [whole[cut:], *filled]
    ending = (point if fraction else "") + fraction + "|" * after.count("|")
    return ("|".join([whole, *filled]) + ending).split("|")
