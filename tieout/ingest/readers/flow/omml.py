"""The equations of Word and PowerPoint (Office Math), written out on one line."""

from collections.abc import Callable, Iterator
from itertools import groupby

from tieout.ingest.readers.flow.formulas import fraction, root, scripted, sequence
from tieout.ingest.readers.office_xml import Element, attribute, child, name_of

_OFF = ("0", "false", "off")


def linear_form(equation: Element, text_of: Callable[[Element], str]) -> str:
    """`text_of` gives what a run shows."""
    return _Equation(text_of).text(equation)


class _Equation:
    def __init__(self, text_of: Callable[[Element], str]) -> None:
        self._text_of = text_of

    def text(self, element: Element | None) -> str:
        parts: list[str] = []
        for is_run, group in groupby(_content(element), lambda part: name_of(part) == "r"):
            if is_run:
                parts.append("".join(map(self._text_of, group)))
            else:
                parts += map(self._structure, group)
        return sequence(parts)

    def _structure(self, element: Element) -> str:
        name = name_of(element)

        def part(role: str) -> str:
            return self.text(child(element, role))

        def parts(role: str, parent: Element = element) -> Iterator[str]:
            return map(self.text, parent.iterchildren(f"{{*}}{role}"))

        def setting(key: str, default: str) -> str:
            found = child(element, f"{name}Pr", key)
            return default if found is None else attribute(found)

        if child(element, f"{name}Pr", "ctrlPr", "del") is not None:
            return " ".join(filter(None, map(self.text, _content(element))))
        match name:
            case "f" if setting("type", "bar") == "noBar":
                return f"{part('num')}; {part('den')}"
            case "f":
                return fraction(part("num"), part("den"))
            case "sSub" | "sSup" | "sSubSup":
                return scripted(part("e"), part("sub"), part("sup"))
            case "sPre":
                return f" {scripted('', part('sub'), part('sup'))} {part('e')}"
            case "limLow":
                return scripted(part("e"), lower=part("lim"))
            case "limUpp":
                return scripted(part("e"), upper=part("lim"))
            case "rad":
                return root(part("e"), part("deg"))
            case "d":
                inner = f"{setting('sepChr', '|')} ".join(parts("e"))
                return f"{setting('begChr', '(')}{inner}{setting('endChr', ')')}"
            case "nary":
                return f"{scripted(setting('chr', '∫'), part('sub'), part('sup'))} {part('e')}"
            case "func":
                argument = part("e")
                return part("fName") + (argument if argument[:1] in "([{" else f"({argument})")
            case "m":
                rows = element.iterchildren("{*}mr")
                return "; ".join(", ".join(parts("e", row)) for row in rows)
            case "eqArr":
                return "; ".join(line.replace("&", "") for line in parts("e"))
            case "acc":
                return part("e") + setting("chr", "\u0302")
            case "bar":
                return part("e") + ("\u0305" if setting("pos", "bot") == "top" else "")
            case "phant" if setting("show", "1") in _OFF:
                return " "
            case "borderBox" if setting("strikeH", "0") not in _OFF:
                return ""
            case _:
                return self.text(element)


def _content(element: Element | None) -> Iterator[Element]:
    """Its runs and structures, with those that a tracked change or a link wraps."""
    for part in () if element is None else element:
        name = name_of(part)
        if name in ("ins", "del", "moveTo", "moveFrom", "hyperlink"):
            yield from _content(part)
        elif not name.endswith("Pr"):
            yield part
