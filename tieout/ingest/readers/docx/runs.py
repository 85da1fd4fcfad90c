"""What a paragraph shows, in order: with insertions, and without deletions or fields' codes."""

from collections.abc import Iterator

from tieout.ingest.readers.docx.wordml import Element, attribute, name_of

_LEFT_OUT = {"pPr", "rPr", "sdtPr", "sdtEndPr", "del", "moveFrom", "rt", "Fallback"}
_CHARACTERS = {"tab": "\t", "ptab": "\t", "noBreakHyphen": "-"}
# Symbol fonts put their signs at private code points.
_SYMBOLS = {0x2D: "−", 0x2B: "+", 0x25: "%", 0x2A: "*", 0xB1: "±", 0xB7: "•", 0xBE: "—"}
_BOXES = {0x78: "☒", 0xFD: "☒", 0xFE: "☑", 0xFC: "✓", 0x6F: "☐", 0xA8: "☐"}
_PRIVATE = {0xF000 + code: sign for code, sign in _SYMBOLS.items()}


class Fields:
    """A field's code may hold text of its own, and may run over several paragraphs."""

    def __init__(self) -> None:
        self._in_code: list[bool] = []

    def shows(self, part: Element) -> bool:
        if name_of(part) != "fldChar":
            return not any(self._in_code)
        kind = attribute(part, "fldCharType")
        if kind == "begin":
            self._in_code.append(True)
        else:
            self._in_code[-1:] = [False] if kind == "separate" and self._in_code else []
        return False


def outermost(element: Element, *names: str) -> Iterator[Element]:
    """Of a drawing that is given in two forms, only the first is followed."""
    for part in element:
        name = name_of(part)
        if name in names:
            yield part
        elif name not in _LEFT_OUT:
            yield from outermost(part, *names)


def characters(part: Element) -> str:
    name = name_of(part)
    if name == "t":
        return (part.text or "").translate(_PRIVATE)
    if name != "sym":
        return _CHARACTERS.get(name, "")
    try:
        code = int(attribute(part, "char"), 16) & 0xFF
    except ValueError:
        return " "
    return (_BOXES if "dings" in attribute(part, "font") else _SYMBOLS).get(code, " ")
