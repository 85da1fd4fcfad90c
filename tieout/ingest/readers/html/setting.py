"""How an element's text is set, from its own style and that of the elements around it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from tieout.domain.tag import Tag
from tieout.ingest.readers.flow.items import Look, Place
from tieout.ingest.readers.html.appearance import Appearance
from tieout.ingest.readers.html.css import Declarations, points, type_size
from tieout.ingest.readers.html.tree import Element

_BOLD = {"bold", "bolder", "600", "700", "800", "900"}
_BREAKS = {"always", "page", "left", "right", "recto", "verso"}
_TABLE_PARTS = {"table": "table", "inline-table": "table", "table-row": "tr", "table-cell": "td"}
_TABLE_TAGS = {"table": "table", "tr": "tr", "td": "td", "th": "td"}
_LEVELS = {f"h{level}": level for level in range(1, 7)}
_SCALING = re.compile(r"(?:matrix|scale)\(\s*(\d?\.\d+|\d)[,)]")
_SMALL_TYPE = 8.0


@dataclass(slots=True)
class Setting:
    """`role` is "table", "tr", "td", "block" or "inline". `margin` and `indent` are in points.

    `box` numbers the nearest element that others are placed in. `numbers` are for a list's items.
    """

    element: Element
    appearance: Appearance
    role: str = "block"
    look: Look = field(default_factory=Look)
    margin: float = 0.0
    indent: float = 0.0
    level: int | None = None
    place: Place | None = None
    facts: tuple[Tag, ...] = ()
    is_preformatted: bool = False
    depth: int = 0
    breaks_after: bool = False
    box: int = 0
    numbers: Iterator[int] | None = None

    def within(
        self, element: Element, name: str, style: Declarations, appearance: Appearance, number: int
    ) -> "Setting":
        """The setting of a child, which is the page's `number`-th element."""
        role, look = _role(name, style), self._look(element, name, style)
        margin, indent = (0.0, 0.0) if role == "td" else (self.margin, self.indent)
        if role != "inline":
            margin += left_space(style, look.size)
            indent = points(style["text-indent"], look.size) if "text-indent" in style else indent
        return Setting(
            element,
            appearance,
            role,
            look,
            margin,
            indent,
            _LEVELS.get(name, self.level),
            None if role == "table" else self._place(style, look.size),
            self.facts,
            name == "pre" or self.is_preformatted,
            self.depth + (role != "inline"),
            style.get("break-after") in _BREAKS,
            number if style.get("position") in ("relative", "absolute") else self.box,
        )

    def _look(self, element: Element, name: str, style: Declarations) -> Look:
        outer = self.look
        if not style and name != "a":
            return outer
        size = type_size(style.get("font-size"), outer.size)
        is_small = size <= _SMALL_TYPE or size < 0.8 * outer.size
        is_raised = _role(name, style) == "inline" and _is_raised(style, size, is_small=is_small)
        return Look(
            size,
            style["font-weight"] in _BOLD if "font-weight" in style else outer.is_bold,
            style["font-style"] == "italic" if "font-style" in style else outer.is_italic,
            is_raised or outer.is_raised,
            outer.is_link or (name == "a" and "#" in element.get("href", "")),
            outer.is_subscript or name == "sub",
        )

    def _place(self, style: Declarations, size: float) -> Place | None:
        if not _is_placed(style):
            return self.place
        top = points(style["top"], size) if "top" in style else -points(style["bottom"], size)
        outer = self.place or Place(self.box, 0.0, 0.0)
        left, scaling = points(style["left"], size), _SCALING.match(style.get("transform", ""))
        zoom = outer.zoom * (float(scaling[1]) if scaling else 1.0)
        return Place(
            outer.sheet, outer.left + left * outer.zoom, outer.top + top * outer.zoom, zoom
        )


def breaks_before(style: Declarations) -> bool:
    return style.get("break-before") in _BREAKS


def left_space(style: Declarations, size: float) -> float:
    return points(style.get("margin-left"), size) + points(style.get("padding-left"), size)


def _is_placed(style: Declarations) -> bool:
    has_offsets = "left" in style and ("top" in style or "bottom" in style)
    return has_offsets and style.get("position") == "absolute"


def _role(name: str, style: Declarations) -> str:
    display = style.get("display", "inline")
    if part := _TABLE_TAGS.get(name) or _TABLE_PARTS.get(display):
        return part
    is_inline = display.startswith(("inline", "contents", "table-")) and not _is_placed(style)
    return "inline" if is_inline else "block"


def _is_raised(style: Declarations, size: float, *, is_small: bool) -> bool:
    align = style.get("vertical-align")
    if align == "super":
        return True
    lift = points(align, size)
    if style.get("position") == "relative":
        lift += points(style.get("bottom"), size) - points(style.get("top"), size)
    return is_small and (lift >= 1.5 or (align in ("top", "text-top") and "display" not in style))
