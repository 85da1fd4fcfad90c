"""Word's XML by local names, since the strict and the usual format differ only in namespaces."""

import re
from collections.abc import Iterator

from lxml import etree

Element = etree._Element
# Formatting by name: "b" for <w:b/>, and "ind.left" for an attribute of <w:ind/>.
Properties = dict[str, str]

_MEASURE = re.compile(r"(-?\d{1,9}(?:\.\d+)?)(pt|in|cm|mm|pc|)")
_POINTS = {"pt": 1.0, "in": 72.0, "cm": 28.35, "mm": 2.835, "pc": 12.0}
_GROUPS = {"numPr"}
_READ = {"b", "i", "sz", "vanish", "vertAlign", "position", "rStyle", "pStyle", "ind", "ilvl"}
_READ |= {"numId", "outlineLvl", "pageBreakBefore", "gridSpan", "vMerge", "hMerge", "gridBefore"}
_READ |= {"tblHeader", "del", "cellDel"}


def name_of(element: Element) -> str:
    return element.tag.rpartition("}")[2] if isinstance(element.tag, str) else ""


def attribute(element: Element | None, name: str = "val") -> str:
    items = () if element is None else element.items()
    return next((value for key, value in items if key.rpartition("}")[2] == name), "")


def child(element: Element | None, name: str) -> Element | None:
    return None if element is None else next(element.iterchildren(f"{{*}}{name}"), None)


def children(element: Element, name: str) -> Iterator[Element]:
    """Rows and cells may stand inside content controls."""
    for part in element:
        if name_of(part) == name:
            yield part
        elif name_of(part) in ("sdt", "sdtContent", "customXml"):
            yield from children(part, name)


def properties(element: Element | None) -> Properties:
    found: Properties = {}
    for part in () if element is None else element:
        name = name_of(part)
        if name in _GROUPS:
            found |= properties(part)
        elif name == "ind":
            found |= {f"ind.{key.rpartition('}')[2]}": value for key, value in part.items()}
            if attribute(part, "firstLine"):
                found.setdefault("ind.hanging", "0")
        elif name in _READ:
            found[name] = attribute(part)
    return found


def is_on(found: Properties, name: str) -> bool:
    return found.get(name, "0") not in ("0", "false", "off")


def whole(text: str | None, default: int = 0) -> int:
    return int(text) if text and re.fullmatch(r"\d{1,9}", text) else default


def points(text: str | None, per_point: int) -> float:
    """A bare number is in the property's own unit, of which `per_point` make a point."""
    measure = _MEASURE.fullmatch(text) if text else None
    return float(measure[1]) * _POINTS.get(measure[2], 1 / per_point) if measure else 0.0
