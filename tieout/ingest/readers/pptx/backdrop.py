"""What lies behind a slide's text, and what lies over it. In doubt, the text is seen."""

from collections.abc import Sequence

from tieout.ingest.readers.flow.colours import Colour, read_colour
from tieout.ingest.readers.office_xml import Element, attribute, child, name_of, number
from tieout.ingest.readers.pptx.deck import Slide
from tieout.ingest.readers.pptx.shapes import Shape, leaves, overlaps, shapes_of

_FILLS = ("{*}noFill", "{*}solidFill", "{*}gradFill", "{*}blipFill", "{*}pattFill", "{*}grpFill")
# Out of 100,000.
_FAINT = 5000
_FIRST_BACKGROUND_STYLE = "1001"


class Backdrop:
    def __init__(self, slide: Slide, shapes: Sequence[Shape]) -> None:
        self._slide = slide
        self._stack = list(leaves(shapes))
        self._places = {shape: at for at, shape in enumerate(self._stack)}
        targets = slide.part.root.iter("{*}spTgt")
        self._is_animated = next(targets, None) is not None
        self._covers = [shape for shape in self._stack if _is_opaque_rectangle(shape)]

    def colour(self, fill: Element | None) -> Colour | None:
        """A plain colour's value. None for any that is tinted, shaded or a picture."""
        if fill is None or name_of(fill) not in ("solidFill", "bgRef") or len(fill) != 1:
            return None
        colour = fill[0]
        if len(colour):
            return None
        if name_of(colour) == "schemeClr":
            roots = (self._slide.part.root, *self._slide.templates)
            maps = (m for root in roots for m in root.iter("{*}overrideClrMapping", "{*}clrMap"))
            name = attribute(next(maps, None), attribute(colour)) or attribute(colour)
            slots = child(self._slide.theme, "themeElements", "clrScheme")
            values = (
                slot[0]
                for slot in (() if slots is None else slots)
                if name_of(slot) == name and len(slot)
            )
            colour = next(values, colour)
        return read_colour(attribute(colour, "lastClr") or attribute(colour))

    def behind(self, shape: Shape) -> Colour | None:
        """The one colour behind a shape's text, if there is only one."""
        if _paints(shape):
            return self.colour(fill_of(child(shape.element, "spPr")))
        fixed = (s for root in self._slide.templates for s in leaves(shapes_of(root)) if not s.role)
        for other in (*fixed, *self._stack[: self._places[shape]]):
            if _paints(other) and not (
                shape.box and other.box and not overlaps(shape.box, other.box)
            ):
                return None
        for root in (self._slide.part.root, *self._slide.templates):
            if (background := child(root, "cSld", "bg")) is not None:
                style = child(background, "bgRef")
                if style is None:
                    return self.colour(fill_of(child(background, "bgPr")))
                return self.colour(style) if style.get("idx") == _FIRST_BACKGROUND_STYLE else None
        return None

    def is_covered(self, shape: Shape) -> bool:
        """Whether an opaque rectangle lies over all of it. An animation may take that away."""
        if self._is_animated or not (box := shape.box):
            return False
        over = (s.box for s in self._covers if s.box and self._places[s] > self._places[shape])
        return any(
            cover.left <= box.left <= box.right <= cover.right
            and cover.top <= box.top <= box.bottom <= cover.bottom
            for cover in over
        )


def fill_of(settings: Element | None) -> Element | None:
    return None if settings is None else next(settings.iterchildren(*_FILLS), None)


def is_clear(fill: Element) -> bool:
    alpha = fill.find("*/{*}alpha") if name_of(fill) == "solidFill" else None
    return name_of(fill) == "noFill" or number(alpha, "val", _FAINT + 1) <= _FAINT


def _paints(shape: Shape) -> bool:
    if shape.kind != "sp":
        return True
    fills = (fill_of(child(source, "spPr")) for source in (shape.element, *shape.models))
    if (fill := next((fill for fill in fills if fill is not None), None)) is not None:
        return not is_clear(fill)
    return number(child(shape.element, "style", "fillRef"), "idx") > 0


def _is_opaque_rectangle(shape: Shape) -> bool:
    settings = child(shape.element, "spPr")
    fill = child(settings, "solidFill")
    if shape.kind != "sp" or shape.is_hidden or fill is None or fill.find("*/{*}alpha") is not None:
        return False
    is_upright = not number(child(settings, "xfrm"), "rot")
    return is_upright and attribute(child(settings, "prstGeom"), "prst") == "rect"
