"""The formatting and the measures of Word's XML."""

import re
from collections.abc import Iterator
from functools import lru_cache

from tieout.ingest.readers.office_xml import Element, attribute, child, local_name, name_of, number

# Formatting by name: "b" for <w:b/>, and "ind.left" for an attribute of <w:ind/>.
# Shading is named for what it fills: "rPr.shd", "pPr.shd", "tcPr.shd".
Properties = dict[str, str]

_MEASURE = re.compile(r"(-?\d{1,9}(?:\.\d+)?)(pt|in|cm|mm|pc|)")
_POINTS = {"pt": 1.0, "in": 72.0, "cm": 28.35, "mm": 2.835, "pc": 12.0}
# Out of 100,000.
_CLEAR = 95_000
_GROUPS = {"numPr"}
_READ = set(
    "b i sz vanish strike dstrike color highlight vertAlign position rStyle pStyle ilvl numId "
    "outlineLvl pageBreakBefore gridSpan vMerge hMerge gridBefore tblHeader hidden del moveFrom "
    "cellDel jc tblStyle tblStyleRowBandSize tblStyleColBandSize".split()
)
# Text with one of these shows whatever its colour.
EFFECTS = {"outline", "shadow", "emboss", "imprint", "glow"}
_READ |= EFFECTS


def children(element: Element, name: str) -> Iterator[Element]:
    """Rows and cells may stand inside content controls."""
    for part in element:
        if name_of(part) == name:
            yield part
        elif name_of(part) in ("sdt", "sdtContent", "customXml"):
            yield from children(part, name)


def properties(element: Element | None) -> Properties:
    found: Properties = {}
    if element is None:
        return found
    for part in element:
        name = name_of(part)
        if name in _READ:
            found[name] = attribute(part)
        elif name in _GROUPS:
            found |= properties(part)
        elif name == "rFonts":
            if font := attribute(part, "ascii") or attribute(part, "asciiTheme"):
                found["font"] = font
        elif name == "ind":
            found |= {f"ind.{local_name(key)}": value for key, value in part.items()}
            if attribute(part, "firstLine"):
                found.setdefault("ind.hanging", "0")
        elif name == "spacing":
            found |= {f"spacing.{local_name(key)}": value for key, value in part.items()}
        elif name == "shd":
            found[f"{name_of(element).removesuffix('Ex')}.shd"] = _shading(part)
        elif name == "textFill":
            found["color"] = _text_fill(part)
        elif name == "textOutline" and child(part, "noFill") is None:
            found["outline"] = "1"
    return found


def _text_fill(element: Element) -> str:
    """Its colour; "none" if it is clear, and "mixed" if it is not a plain one."""
    colour = element.find("{*}solidFill/*")
    # Unlike a shape's, this alpha says how transparent the colour is.
    if child(element, "noFill") is not None or number(child(colour, "alpha"), "val") >= _CLEAR:
        return "none"
    is_plain = colour is not None and name_of(colour) == "srgbClr" and not len(colour)
    return attribute(colour) if is_plain else "mixed"


def _shading(element: Element) -> str:
    """Its colour; "auto" if it is clear, and "mixed" if it is a pattern."""
    pattern = attribute(element) or "clear"
    if pattern == "solid":
        return attribute(element, "color").replace("auto", "black") or "black"
    if pattern == "clear":
        fill = attribute(element, "fill") or "auto"
        return "mixed" if fill == "auto" and attribute(element, "themeFill") else fill
    return "auto" if pattern == "nil" else "mixed"


def is_on(found: Properties, name: str) -> bool:
    return found.get(name, "0") not in ("0", "false", "off")


def whole(text: str | None, default: int = 0) -> int:
    return int(text) if text and re.fullmatch(r"\d{1,9}", text) else default


@lru_cache(maxsize=1024)
def points(text: str | None, per_point: int) -> float:
    """A bare number is in the property's own unit, of which `per_point` make a point."""
    measure = _MEASURE.fullmatch(text) if text else None
    return float(measure[1]) * _POINTS.get(measure[2], 1 / per_point) if measure else 0.0
