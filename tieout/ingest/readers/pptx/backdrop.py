"""What lies behind a slide's text, and what lies over it. In doubt, the text is seen."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from tieout.domain.document import Box
from tieout.ingest.readers.flow.colours import WHITE, Colour, read_colour
from tieout.ingest.readers.flow.drawingml import fill_of, is_clear, is_opaque_box
from tieout.ingest.readers.flow.lines import obscures
from tieout.ingest.readers.office_xml import Element, attribute, child, name_of, number
from tieout.ingest.readers.pptx.deck import Slide
from tieout.ingest.readers.pptx.layout import in_points
from tieout.ingest.readers.pptx.shapes import Shape, leaves, overlaps, shapes_of

_FIRST_BACKGROUND_STYLE = "1001"
_OF_ONE_COLOUR = ("solidFill", "bgRef", "highlight", "fontRef")


class Backdrop:
    def __init__(self, slide: Slide, shapes: Sequence[Shape]) -> None:
        self._slide = slide
        self._stack = list(leaves(shapes))
        self._places = {shape: at for at, shape in enumerate(self._stack)}
        # An animation may take a shape away.
        animated = {target.get("spid") for target in slide.part.root.iter("{*}spTgt")}
        self._covers = [s for s in self._stack if _is_opaque(s) and not animated & _ids(s)]

    def colour(self, fill: Element | None) -> Colour | None:
        """A plain colour's value. None for any that is tinted, shaded or a picture."""
        if fill is None or name_of(fill) not in _OF_ONE_COLOUR or len(fill) != 1 or len(fill[0]):
            return None
        colour = fill[0]
        return self.of_theme(attribute(colour)) if name_of(colour) == "schemeClr" else _read(colour)

    def of_theme(self, name: str) -> Colour | None:
        roots = (self._slide.part.root, *self._slide.templates)
        maps = (m for root in roots for m in root.iter("{*}overrideClrMapping", "{*}clrMap"))
        name = attribute(next(maps, None), name) or name
        slots = child(self._slide.theme, "themeElements", "clrScheme")
        values = (s[0] for s in (() if slots is None else slots) if name_of(s) == name and len(s))
        return next(map(_read, values), None)

    @cached_property
    def background(self) -> Colour | None:
        """The slide's own colour, if it has only one."""
        for root in (self._slide.part.root, *self._slide.templates):
            if (background := child(root, "cSld", "bg")) is not None:
                style = child(background, "bgRef")
                if style is None:
                    return self.colour(fill_of(child(background, "bgPr")))
                return self.colour(style) if style.get("idx") == _FIRST_BACKGROUND_STYLE else None
        return WHITE

    def behind(self, shape: Shape) -> Colour | None:
        """The one colour behind a shape's text, if there is only one."""
        fixed = (s for root in self._slide.templates[::-1] for s in leaves(shapes_of(root)))
        lower = (*(s for s in fixed if not s.role), *self._stack[: self._places[shape]])
        for other in (shape, *lower[::-1]):
            if _paints(other) and not (
                shape.box and other.box and not overlaps(shape.box, other.box)
            ):
                is_all = other is shape or (_is_opaque(other) and _encloses(other.box, shape.box))
                return self.colour(fill_of(child(other.element, "spPr"))) if is_all else None
        return self.background

    def is_covered(self, shape: Shape) -> bool:
        """Whether an opaque rectangle lies over all of it."""
        return any(_encloses(cover, shape.box) for cover in self._over(shape))

    def covered(self, shape: Shape, lines: Iterable[tuple[Element, Box]]) -> set[Element]:
        """The paragraphs of a shape's lines that an opaque rectangle may lie over, even in part."""
        covers = [in_points(c) for c in self._over(shape) if shape.box and overlaps(c, shape.box)]
        if not covers:
            return set()
        return {paragraph for paragraph, line in lines if any(obscures(c, line) for c in covers)}

    def _over(self, shape: Shape) -> list[Box]:
        return [s.box for s in self._covers if s.box and self._places[s] > self._places[shape]]


def _read(colour: Element) -> Colour | None:
    return read_colour(attribute(colour, "lastClr") or attribute(colour))


def _encloses(outer: Box | None, inner: Box | None) -> bool:
    return bool(outer and inner and Box.around([outer, inner]) == outer)


def _ids(shape: Shape) -> set[str]:
    """Its own, and those of its groups."""
    parts = (shape.element, *shape.element.iterancestors("{*}grpSp"))
    return {attribute(part.find("*/{*}cNvPr"), "id") for part in parts}


def _paints(shape: Shape) -> bool:
    if shape.kind != "sp":
        return True
    fills = (fill_of(child(source, "spPr")) for source in (shape.element, *shape.models))
    if (fill := next((fill for fill in fills if fill is not None), None)) is not None:
        return not is_clear(fill)
    return number(child(shape.element, "style", "fillRef"), "idx") > 0


def _is_opaque(shape: Shape) -> bool:
    return shape.kind == "sp" and not shape.is_hidden and is_opaque_box(shape.element)
