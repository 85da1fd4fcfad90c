"""A slide's shapes, with the places that their groups and placeholders give them."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from tieout.domain.document import Box
from tieout.ingest.readers.office_xml import Element, attribute, child, name_of, number
from tieout.ingest.readers.size import check_size

_SHAPES = {"sp", "pic", "graphicFrame", "grpSp"}
_TITLES = ("title", "ctrTitle")
_FURNITURE = ("ftr", "hdr", "dt", "sldNum")
_QUARTER_TURN = 90 * 60_000


@dataclass(frozen=True, slots=True, eq=False)
class Shape:
    """`role` is a placeholder's type, and `models` are its placeholders in layout and master.

    A group has `members`. `box` is None where nothing says where the shape is.
    """

    element: Element
    box: Box | None
    role: str = ""
    models: tuple[Element, ...] = ()
    is_hidden: bool = False
    members: tuple["Shape", ...] = ()

    @property
    def kind(self) -> str:
        return name_of(self.element)

    @property
    def is_title(self) -> bool:
        return self.role in _TITLES

    @property
    def is_furniture(self) -> bool:
        return self.role in _FURNITURE


def shapes_of(slide: Element, templates: Sequence[Element] = ()) -> list[Shape]:
    """From the back to the front."""
    tree = child(slide, "cSld", "spTree")
    return [] if tree is None else list(_shapes(tree, templates, lambda box: box, 0, False))


def leaves(shapes: Sequence[Shape]) -> Iterator[Shape]:
    for shape in shapes:
        yield from leaves(shape.members) if shape.kind == "grpSp" else [shape]


def overlaps(one: Box, other: Box) -> bool:
    is_level = one.top <= other.bottom and other.top <= one.bottom
    return is_level and one.left <= other.right and other.left <= one.right


def _shapes(
    group: Element,
    templates: Sequence[Element],
    place: Callable[[Box], Box],
    depth: int,
    is_hidden: bool,
) -> Iterator[Shape]:
    check_size(depth=depth)
    for element in group:
        name = name_of(element)
        if name == "AlternateContent" and len(element):
            yield from _shapes(element[0], templates, place, depth + 1, is_hidden)
        if name not in _SHAPES:
            continue
        hides = is_hidden or attribute(element.find("*/{*}cNvPr"), "hidden") in ("1", "true")
        placeholder = _placeholder(element)
        models = () if placeholder is None else tuple(_models(placeholder, templates))
        frames = (frame for source in (element, *models) if (frame := _frame(source)) is not None)
        frame = next(frames, None)
        members: tuple[Shape, ...] = ()
        box = None if frame is None else place(_turned(_box(frame), frame))
        if name == "grpSp":
            members = tuple(_shapes(element, templates, _inside(frame, place), depth + 1, hides))
            boxes = [member.box for member in members if member.box]
            box = Box.around(boxes) if boxes else None
        role = "" if placeholder is None else attribute(placeholder, "type") or "body"
        yield Shape(element, box, role, models, hides, members)


def _placeholder(shape: Element) -> Element | None:
    return shape.find("*/{*}nvPr/{*}ph")


def _models(placeholder: Element, templates: Sequence[Element]) -> Iterator[Element]:
    """A layout's placeholder is found by its index, and a master's by its type."""
    index, role = attribute(placeholder, "idx"), _family(placeholder)
    for template in templates:
        marks = [*template.iterfind("{*}cSld/{*}spTree/*/*/{*}nvPr/{*}ph")]
        is_layout = name_of(template) == "sldLayout"
        same = [mark for mark in marks if is_layout and index and attribute(mark, "idx") == index]
        for mark in (same or [mark for mark in marks if _family(mark) == role])[:1]:
            yield [*mark.iterancestors()][2]


def _family(placeholder: Element) -> str:
    role = attribute(placeholder, "type")
    return "title" if role in _TITLES else role if role in _FURNITURE else "body"


def _frame(shape: Element) -> Element | None:
    frames = (child(shape, *path, "xfrm") for path in (["spPr"], ["grpSpPr"], []))
    return next((frame for frame in frames if child(frame, "off") is not None), None)


def _box(frame: Element, corner: str = "off", extent: str = "ext") -> Box:
    left, top = (number(child(frame, corner), name) for name in ("x", "y"))
    width, height = (number(child(frame, extent), name) for name in ("cx", "cy"))
    return Box(left, top, left + width, top + height)


def _turned(box: Box, frame: Element) -> Box:
    """A shape that is turned on its side is as high as it was wide."""
    if round(number(frame, "rot") / _QUARTER_TURN) % 2 == 0:
        return box
    shift = ((box.right - box.left) - (box.bottom - box.top)) / 2
    return Box(box.left + shift, box.top - shift, box.right - shift, box.bottom + shift)


def _inside(frame: Element | None, place: Callable[[Box], Box]) -> Callable[[Box], Box]:
    """From a group's own coordinates to the slide's."""
    if frame is None or child(frame, "chOff") is None:
        return place
    outer, inner = place(_box(frame)), _box(frame, "chOff", "chExt")
    across = (outer.right - outer.left) / (inner.right - inner.left or 1) or 1
    down = (outer.bottom - outer.top) / (inner.bottom - inner.top or 1) or 1
    return lambda box: Box(
        outer.left + (box.left - inner.left) * across,
        outer.top + (box.top - inner.top) * down,
        outer.left + (box.right - inner.left) * across,
        outer.top + (box.bottom - inner.top) * down,
    )
