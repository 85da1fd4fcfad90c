"""Whether a browser shows an element's text, strikes it out or hides it.

Where the page leaves it in doubt, the text counts as shown.
"""

import math
import re
from dataclasses import dataclass, fields, replace
from operator import attrgetter

from tieout.ingest.readers.flow.colours import BLACK, WHITE, blends, stands_out
from tieout.ingest.readers.flow.runs import Tone
from tieout.ingest.readers.flow.unseen import SMALLEST_TYPE, Sight
from tieout.ingest.readers.html.css import Declarations, StyleSheet, points
from tieout.ingest.readers.html.paint import (
    CLEAR,
    FAINT,
    PICTURE,
    UNKNOWN,
    Paint,
    background_paint,
    read_paint,
    share,
)
from tieout.ingest.readers.html.tree import Element, name_of

# "head" is not among them: where a page has no body tag, the parser may leave its text there.
_UNSEEN = {"xml", "title", "script", "style", "template", "noscript", "select", "datalist"}
_UNSEEN |= {"iframe", "object", "desc", "metadata", "ix:header", "ix:hidden"}
_PICTURES = {"img", "svg", "canvas", "video", "object", "embed", "picture"}
_TABLE_PARTS = {"table", "tbody", "thead", "tfoot", "tr", "td", "th"}
_INHERITED = ("inherit", "unset", "currentcolor")
_BLANK = ("hidden", "collapse")
_OUT_OF_FLOW = ("absolute", "fixed")
_USUAL_SIZE = 12.0
# In points. The usual -999px or -9999px lie beyond it.
_OFF_SCREEN = -700.0
_SIZE = re.compile(r"(\d{0,6}\.?\d{1,9})(px|pt|em|%|[a-z]*)")
_SCALING = re.compile(r"(matrix|scale[xy]?)\(([^()]*)\)")
_NUMBER = re.compile(r"-?\d{0,6}\.?\d+")
_EMPTY_PATH = re.compile(r"inset\((?:[5-9]\d|100)%\)|circle\(0[a-z%]*\)|polygon\([0px%, ]*\)")


@dataclass(frozen=True, slots=True, eq=False)
class Appearance:
    """`size` is in points before `zoom`. `left` and `top` sum the offsets of the boxes around.

    A deletion is struck whatever its style. Text that `has_outline` shows in any colour.
    """

    colour: Paint
    background: Paint
    size: float = _USUAL_SIZE
    zoom: float = 1.0
    left: float = 0.0
    top: float = 0.0
    font: str = ""
    is_deleted: bool = False
    is_struck: bool = False
    is_blank: bool = False
    is_collapsed: bool = False
    is_faded: bool = False
    is_clipped: bool = False
    has_outline: bool = False
    is_drawn: bool = False
    sight: Sight = "shown"


_FIELDS = attrgetter(*(field.name for field in fields(Appearance)))


class Viewer:
    """Works out each element's appearance from its parent's. `canvas` is that of the empty page."""

    def __init__(self, styles: StyleSheet) -> None:
        self._styles = styles
        self.canvas = Appearance(BLACK, WHITE) if styles.is_whole else Appearance(UNKNOWN, UNKNOWN)
        self._known: dict[tuple[Appearance, int], Appearance] = {}
        self._alike: dict[tuple[object, ...], Appearance] = {}
        self._layers: dict[Element, list[tuple[Element, bool, Paint]]] = {}

    def within(self, outer: Appearance, name: str, style: Declarations) -> Appearance:
        """`style` must come from the style sheet, which keeps one for each name and look."""
        if (found := self._known.get(key := (outer, id(style)))) is None:
            found = _within(outer, name, style, is_whole=self._styles.is_whole)
            found = self._known[key] = self._alike.setdefault(_FIELDS(found), found)
        return found

    def sight(self, appearance: Appearance, element: Element) -> Sight:
        """Invisible text may lie over something else than its own background.

        Clear text over a picture is the text of a page that was converted from print.
        """
        if appearance.sight != "invisible":
            return appearance.sight
        behind = self._behind(element)
        is_clear = appearance.is_faded or appearance.colour == CLEAR
        is_seen = PICTURE in behind if is_clear else bool(behind - {appearance.background})
        return "shown" if is_seen else "invisible"

    def _behind(self, element: Element) -> set[Paint]:
        """The paints of the boxes that the element may overlap, out to its own background."""
        found: set[Paint] = set()
        is_moved = False
        while (parent := element.getparent()) is not None:
            style = self._style(element)
            is_moved = is_moved or _may_overlap(style)
            if (own := _background(style)) != CLEAR:
                return found | {own} if own == PICTURE and is_moved else found
            layers = self._layers_in(parent)
            found |= {p for part, moves, p in layers if (is_moved or moves) and part is not element}
            if style.get("position") == "relative" and found:
                break
            element = parent
        return found

    def _layers_in(self, parent: Element) -> list[tuple[Element, bool, Paint]]:
        """Children that paint something, and whether they may overlap others: two of each kind."""
        pending = [] if parent in self._layers else [parent]
        for outer in pending:
            inner = (part for part in outer.iterchildren("*") if len(part))
            pending += (p for p in inner if p not in self._layers and name_of(p) != "table")
        for outer in reversed(pending):
            kinds: dict[tuple[bool, Paint], list[Element]] = {}
            for part in outer.iterchildren("*"):
                for kind in self._painted_by(part):
                    kinds.setdefault(kind, []).append(part)
            self._layers[outer] = [(p, *kind) for kind, parts in kinds.items() for p in parts[:2]]
        return self._layers[parent]

    def _painted_by(self, element: Element) -> set[tuple[bool, Paint]]:
        name, style = name_of(element), self._style(element)
        if is_unseen(element, name, style) and name not in _PICTURES:
            return set()
        if name == "table":
            has_picture = next(element.iter("{*}img"), None) is not None
            return {(_may_overlap(style), PICTURE if has_picture else UNKNOWN)}
        own = PICTURE if name in _PICTURES else _background(style)
        layers = [(moves, paint) for _, moves, paint in self._layers.get(element, ())]
        # What is placed in a box of its own stays in that box.
        return {
            (_may_overlap(style) or (moves and style.get("position") != "relative"), paint)
            for moves, paint in (*layers, (False, own))
            if paint != CLEAR
        }

    def _style(self, element: Element) -> Declarations:
        return self._styles.declared(element, name_of(element))


def is_unseen(element: Element, name: str, style: Declarations) -> bool:
    """A page may hide its whole body until a script has run, which hides nothing from readers."""
    is_hidden = style.get("display") == "none" or element.get("hidden") is not None
    is_hidden = is_hidden or (name == "dialog" and element.get("open") is None)
    return name in _UNSEEN or (is_hidden and name not in ("html", "body"))


def tone_of(look: Appearance) -> Tone:
    """Whatever lies behind a paragraph does not show both white and dark words."""
    is_in_doubt = look.background in (WHITE, UNKNOWN, PICTURE)
    if look.has_outline or look.is_drawn or not is_in_doubt:
        return ""
    if isinstance(look.colour, str):
        return "unknown" if look.colour == UNKNOWN else ""
    return (
        "white" if blends(look.colour, WHITE) else "dark" if stands_out(look.colour, WHITE) else ""
    )


def strikes(name: str, style: Declarations) -> bool:
    return name == "del" or "line-through" in style.get("text-decoration-line", "")


def _within(outer: Appearance, name: str, style: Declarations, *, is_whole: bool) -> Appearance:
    colour = style.get("-webkit-text-fill-color") or style.get("color", "inherit")
    own = _background(style)
    has_colour, has_background = colour not in _INHERITED, own != CLEAR
    size, zoom = _size(outer.size, name, style), _zoom(style)
    left, top = _offsets(style, size)
    family = style.get("font-family", "inherit")
    inner = replace(
        outer,
        colour=read_paint(colour) if has_colour else outer.colour,
        background=own if has_background else outer.background,
        size=size,
        zoom=outer.zoom * max(zoom, 1.0),
        left=outer.left + left,
        top=outer.top + top,
        font=outer.font if family in _INHERITED else family.partition(",")[0].strip("\"' "),
        is_deleted=outer.is_deleted or name == "del",
        is_struck=strikes(name, style) or (outer.is_struck and not _is_apart(style)),
        has_outline=_has_outline(style, outer.has_outline),
        is_drawn=outer.is_drawn or name == "svg",
    )
    if name not in ("html", "body"):
        visibility = style.get("visibility", "inherit")
        is_animated = any(key.endswith(("animation", "animation-name")) for key in style)
        inner = replace(
            inner,
            is_blank=outer.is_blank if visibility in _INHERITED else visibility in _BLANK,
            is_collapsed=visibility == "collapse" or (outer.is_collapsed and name == "col"),
            is_faded=outer.is_faded or (share(style.get("opacity")) <= FAINT and not is_animated),
            is_clipped=outer.is_clipped or not zoom or _is_clipped(name, style),
        )
    if not is_whole and has_colour != has_background:
        # A rule that was not read may set the other of the two, anywhere in between.
        unsure = inner.colour if inner.colour == CLEAR else UNKNOWN
        inner = replace(inner, background=UNKNOWN) if has_colour else replace(inner, colour=unsure)
    return replace(inner, sight=_sight(inner))


def _sight(look: Appearance) -> Sight:
    if look.is_blank:
        return "blank"
    if look.is_deleted or look.is_struck:
        return "struck"
    is_tiny = look.size * look.zoom <= SMALLEST_TYPE and not look.is_drawn
    if look.is_clipped or is_tiny or min(look.left, look.top) < _OFF_SCREEN:
        return "away"
    is_lost = not (look.has_outline or look.is_drawn) and _is_lost(look.colour, look.background)
    return "invisible" if look.is_faded or is_lost else "shown"


def _is_lost(colour: Paint, background: Paint) -> bool:
    if isinstance(colour, str) or isinstance(background, str):
        return colour == CLEAR or colour == background != UNKNOWN
    return blends(colour, background)


def _background(style: Declarations) -> Paint:
    if "background-color" not in style and "background-image" not in style:
        return CLEAR
    return background_paint(style.get("background-color", ""), style.get("background-image", ""))


def _size(outer: float, name: str, style: Declarations) -> float:
    """In an old page a table starts again from the usual size."""
    length = style.get("font-size", "inherit")
    if length in _INHERITED:
        return max(outer, _USUAL_SIZE) if name == "table" or "legacy-size" in style else outer
    if not (size := _SIZE.fullmatch(length)):
        return outer * 0.8 if length == "smaller" else _USUAL_SIZE
    number = float(size[1])
    per_unit = {"pt": 1.0, "px": 0.75, "em": outer, "%": outer / 100}.get(size[2])
    return _USUAL_SIZE if number and per_unit is None else number * (per_unit or 0.0)


def _zoom(style: Declarations) -> float:
    zoom = share(style.get("zoom")) or 1.0
    transform = style.get("transform") or style.get("-webkit-transform", "")
    for name, arguments in _SCALING.findall(transform):
        numbers = [abs(float(number)) for number in _NUMBER.findall(arguments)] or [1.0]
        zoom *= math.hypot(*numbers[:2]) if name == "matrix" else max(numbers)
    return zoom


def _offsets(style: Declarations, size: float) -> tuple[float, float]:
    def length(key: str) -> float:
        return points(style.get(key), size)

    left = top = 0.0
    position = style.get("position")
    if position in _OUT_OF_FLOW or style.get("display", "inline") in ("block", "list-item"):
        left = length("margin-left") + length("padding-left") + length("text-indent")
    if position in (*_OUT_OF_FLOW, "relative"):
        left += length("left")
    if position in _OUT_OF_FLOW:
        top = length("top")
        if length("right") > -5 * _OFF_SCREEN:
            left -= length("right")
    # Small steps are not counted, so that paragraphs which differ only in them look alike.
    return (left if abs(left) > 100 else 0.0), (top if abs(top) > 100 else 0.0)


def _is_clipped(name: str, style: Declarations) -> bool:
    is_placed = style.get("position") in _OUT_OF_FLOW
    edges = [float(edge) for edge in _NUMBER.findall(style.get("clip", ""))]
    if is_placed and len(edges) == 4 and (edges[2] - edges[0] <= 1 or edges[1] - edges[3] <= 1):
        return True
    if _EMPTY_PATH.fullmatch(style.get("clip-path", "")):
        return True
    if style.get("content-visibility") == "hidden":
        return True
    has_box = is_placed or style.get("display", "inline") != "inline"
    if not has_box or name in _TABLE_PARTS:
        return False
    for axis, side in (("x", "width"), ("y", "height")):
        if style.get(f"overflow-{axis}", style.get("overflow")) not in ("hidden", "clip"):
            continue
        room = (style.get(key, "0") for key in (f"min-{side}", "padding-top", "padding-bottom"))
        lengths = (style.get(key, "") for key in (side, f"max-{side}"))
        if any(map(_is_no_length, lengths)) and all(map(_is_no_length, room)):
            return "flex" not in style and "flex-grow" not in style
    return False


def _is_no_length(length: str) -> bool:
    size = _SIZE.fullmatch(length)
    return bool(size and float(size[1]) <= (1 if size[2] in ("px", "pt") else 0))


def _is_apart(style: Declarations) -> bool:
    """A line through its parent does not reach such a box."""
    is_boxed = style.get("display") in ("inline-block", "inline-table")
    return is_boxed or style.get("position") in _OUT_OF_FLOW or style.get("float", "none") != "none"


def _has_outline(style: Declarations, inherited: bool) -> bool:
    if "text" in (style.get("background-clip"), style.get("-webkit-background-clip")):
        return True
    effects = [style[key] for key in ("text-shadow", "-webkit-text-stroke") if key in style]
    if not effects:
        return inherited
    return any(effect != "none" and CLEAR not in effect for effect in effects)


def _may_overlap(style: Declarations) -> bool:
    if style.get("position") in _OUT_OF_FLOW or "grid-area" in style:
        return True
    shifts = [points(style.get(key), _USUAL_SIZE) for key in ("margin-top", "margin-bottom")]
    if style.get("position") == "relative":
        shifts += (-abs(points(style.get(key), _USUAL_SIZE)) for key in ("top", "bottom"))
    return min(shifts) < -_USUAL_SIZE or "translate" in style.get("transform", "")
