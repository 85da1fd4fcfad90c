"""A paragraph's runs in order, and the characters that each part of a run shows."""

import re
from collections.abc import Iterator

from tieout.ingest.readers.flow.formulas import fraction
from tieout.ingest.readers.flow.symbols import UNKNOWN_SIGN
from tieout.ingest.readers.office_xml import Element, attribute, name_of

DELETIONS = ("del", "moveFrom")

_LEFT_OUT = {"pPr", "rPr", "sdtPr", "sdtEndPr", *DELETIONS, "rt", "Fallback"}
_CHARACTERS = {"tab": "\t", "ptab": "\t", "noBreakHyphen": "-"}
# Before Word had equations, a fraction was a field: EQ \f(1,2).
_FRACTION_FIELD = re.compile(r"\s*EQ\s+([^\\]*)\\f\s*\(([^;]*(?=;)|[^,]*)[,;](.*)\)(.*)", re.I)


class Fields:
    """A field's code may hold text of its own, and may run over several paragraphs."""

    def __init__(self) -> None:
        self._in_code: list[bool] = []
        self._code = ""

    def shows(self, part: Element, name: str) -> bool:
        if name == "instrText":
            self._code += part.text or ""
        if name != "fldChar":
            return not any(self._in_code)
        kind = attribute(part, "fldCharType")
        if kind == "begin":
            self._in_code.append(True)
            self._code = ""
            return False
        has_result = kind == "separate" or self._in_code[-1:] != [True]
        self._in_code[-1:] = [False] if kind == "separate" and self._in_code else []
        return not has_result and not any(self._in_code)

    @property
    def formula(self) -> str:
        """What the field that has just ended draws, having no stored result."""
        if not (found := _FRACTION_FIELD.fullmatch(self._code)):
            return ""
        return f"{found[1].strip()}{fraction(found[2], found[3])}{found[4].strip()}"


def outermost(element: Element, *names: str) -> Iterator[Element]:
    """Of a drawing that is given in two forms, only the first is followed."""
    for part in element:
        name = name_of(part)
        if name in names:
            yield part
        elif name not in _LEFT_OUT:
            yield from outermost(part, *names)


def characters(part: Element, name: str, font: str) -> tuple[str, str]:
    """A part's text, and the font that it is set in, which is its run's unless it names one."""
    if name == "t":
        return part.text or "", font
    if name == "AlternateContent":
        signs = (_sign(sign) for sign in outermost(part, "symEx", "r") if name_of(sign) == "symEx")
        return "".join(signs), ""
    if name == "sym":
        return _sign(part), attribute(part, "font")
    return _CHARACTERS.get(name, ""), ""


def deleted_text(deletion: Element) -> str:
    return "".join(part.text or "" for part in deletion.iter("{*}t", "{*}delText"))


def _sign(element: Element) -> str:
    try:
        return chr(int(attribute(element, "char"), 16))
    except (ValueError, OverflowError):
        return UNKNOWN_SIGN
