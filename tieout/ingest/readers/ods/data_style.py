"""OpenDocument's number styles as Excel's format codes, so that one formatter serves both."""

import locale
from collections.abc import Mapping
from dataclasses import dataclass

from lxml import etree

from tieout.ingest.readers.ods.names import FO, NUMBER, STYLE

KINDS = ("number", "currency", "percentage", "date", "time", "boolean", "text")
# Stands for the currency of whichever computer saved the file.
LOCAL_CURRENCY = "[$¤]"

_LOCALE_IDS = {name: number for number, name in locale.windows_locale.items()}
_MOST_DIGITS = 30
_DATE_FIELDS = {
    "year": ("yy", "yyyy"),
    "month": ("m", "mm"),
    "day": ("d", "dd"),
    "day-of-week": ("ddd", "dddd"),
    "era": ("g", "g"),
    "quarter": ("[q]", "[q]"),
    "hours": ("h", "hh"),
    "minutes": ("m", "mm"),
    "seconds": ("s", "ss"),
    "am-pm": ("AM/PM", "AM/PM"),
}
_FIXED = {"fraction": "# ?/?", "text-content": "@", "boolean": '"TRUE";"TRUE";"FALSE"'}
# What Excel's sections mean when they state no conditions.
_BY_SIGN = ([">=0"], [">0", "<0"], [">0", "<0", "=0"])


@dataclass(frozen=True, slots=True)
class DataStyle:
    """One section of a code. `cases` are conditions, each with the style that applies instead."""

    section: str
    cases: tuple[tuple[str, str], ...] = ()


def data_style(style: etree._Element) -> DataStyle:
    section = "".join(_piece(part, style) for part in style.iterchildren(f"{NUMBER}*"))
    for text in style.iterchildren(f"{STYLE}text-properties"):
        section = f"[{text.get(f'{FO}color', '')}]{section}"
    cases = (
        (case.get(f"{STYLE}condition", ""), case.get(f"{STYLE}apply-style-name", ""))
        for case in style.iterchildren(f"{STYLE}map")
    )
    tests = ((test.replace(" ", "").removeprefix("value()"), name) for test, name in cases)
    return DataStyle(section or '""', tuple((t.replace("!=", "<>"), name) for t, name in tests))


def format_code(name: str, styles: Mapping[str, DataStyle]) -> str:
    if (style := styles.get(name)) is None:
        return "General"
    cases = [(test, styles[other].section) for test, other in style.cases if other in styles]
    tests, sections = [test for test, _ in cases], [section for _, section in cases]
    if tests == ["<0"]:
        return f"{style.section};{sections[0]}"
    if tests not in _BY_SIGN:
        sections = [f"[{test}]{section}" for test, section in cases]
    return ";".join([*sections, style.section])


def _piece(part: etree._Element, style: etree._Element) -> str:
    name = etree.QName(part).localname
    if name == "text":
        literal = '"{}"'.format((part.text or "").replace('"', '"\\""'))
        return literal.replace("%", '"%"') if style.tag == f"{NUMBER}percentage-style" else literal
    if name == "currency-symbol":
        place = f"{part.get(f'{NUMBER}language')}_{part.get(f'{NUMBER}country')}"
        return f"[${part.text}-{_LOCALE_IDS.get(place, 0):X}]" if part.text else LOCAL_CURRENCY
    if name == "number":
        return _digits(part)
    if name == "scientific-number":
        return f"{_digits(part)}E+{_zeros(part, 'min-exponent-digits') or '0'}"
    if name in _DATE_FIELDS:
        return _date_field(name, part, style)
    return _FIXED.get(name, "")


def _digits(number: etree._Element) -> str:
    thousands = len(number.get(f"{NUMBER}display-factor", "1").partition(".")[0]) // 3
    is_grouped = number.get(f"{NUMBER}grouping") == "true"
    is_general = f"{NUMBER}decimal-places" not in number.attrib
    if is_general and not thousands and not is_grouped:
        return "General"
    places = _zeros(number, "decimal-places")
    if f"{NUMBER}min-decimal-places" in number.attrib:
        places = _zeros(number, "min-decimal-places").ljust(len(places), "#")
    whole = _zeros(number, "min-integer-digits").rjust(4 if is_grouped else 1, "#")
    whole = f"{whole[:-3]},{whole[-3:]}" if is_grouped else whole
    return (f"{whole}.{places}" if places else whole) + "," * thousands


def _zeros(number: etree._Element, attribute: str) -> str:
    count = number.get(f"{NUMBER}{attribute}", "")
    return "0" * min(int(count), _MOST_DIGITS) if count.isdecimal() else ""


def _date_field(name: str, part: etree._Element, style: etree._Element) -> str:
    is_long = part.get(f"{NUMBER}style") == "long"
    if name == "month" and part.get(f"{NUMBER}textual") == "true":
        return "mmmm" if is_long else "mmm"
    if name == "year" and part.get(f"{NUMBER}calendar", "gregorian") != "gregorian":
        return "e"
    if name == "hours" and style.get(f"{NUMBER}truncate-on-overflow") == "false":
        return "[h]"
    return _DATE_FIELDS[name][is_long]
