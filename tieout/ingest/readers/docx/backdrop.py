"""Whether a run is lost against what lies behind it. Where that is in doubt, it is not."""

from collections.abc import Iterable
from functools import cached_property

from tieout.ingest.readers.docx.wordml import EFFECTS, Properties, is_on, whole
from tieout.ingest.readers.flow.colours import WHITE, Colour, blends, read_colour
from tieout.ingest.readers.office_xml import Element, attribute, child, name_of

_SHADINGS = ("highlight", "rPr.shd", "pPr.shd", "tcPr.shd", "tblPr.shd")
_CLEAR = ("auto", "none")
# Two inches. A header's logo is less high, and a page's artwork is more.
_ARTWORK_HEIGHT = 2 * 914_400
_MOST_BLOCKS_A_PAGE = 60


class Backdrop:
    """`has_artwork` says that a page's header or footer lays a picture behind the text."""

    def __init__(self, body: Element, *, has_artwork: bool) -> None:
        self._body, self._has_artwork = body, has_artwork

    def swallows(self, run: Element, found: Properties) -> bool:
        stated = found.get("color", "auto")
        if stated == "auto":
            # Word turns such text white on dark shading, but not under a highlighter.
            return found.get("highlight") == "black"
        if stated != "none":
            shading = shading_of(found)
            background = read_colour(shading) if shading else self._page_colour
            if not blends(read_colour(stated), background):
                return False
            if not shading and self._may_lie_on_a_drawing(run):
                return False
        return not any(is_on(found, effect) for effect in EFFECTS)

    @cached_property
    def _page_colour(self) -> Colour | None:
        background = child(self._body.getparent(), "background")
        if background is None:
            return WHITE
        return None if len(background) else read_colour(attribute(background, "color"))

    def _may_lie_on_a_drawing(self, run: Element) -> bool:
        outer = list(run.iterancestors())
        if self._has_artwork or any(name_of(part) == "txbxContent" for part in outer):
            return True
        return any(part in self._near_drawings for part in outer)

    @cached_property
    def _near_drawings(self) -> set[Element]:
        """The body's paragraphs and tables that may share a page with a floating drawing."""
        near: set[Element] = set()
        for block in (block for block in self._body if any(map(_floats, _drawings(block)))):
            near.add(block)
            for is_before in (True, False):
                others = zip(
                    block.itersiblings(preceding=is_before),
                    range(_MOST_BLOCKS_A_PAGE),
                    strict=False,
                )
                for other, _ in others:
                    near.add(other)
                    if _breaks_page(other):
                        break
        return near


def shading_of(found: Properties) -> str:
    """The colour right behind the text, or "" if that is the page's."""
    return next((found[name] for name in _SHADINGS if found.get(name, "auto") not in _CLEAR), "")


def has_artwork(drawings: Iterable[Element]) -> bool:
    """Whether any of a header's "anchor" elements is large enough to lie behind the page's text."""
    return any(whole(attribute(child(d, "extent"), "cy")) > _ARTWORK_HEIGHT for d in drawings)


def _drawings(block: Element) -> Iterable[Element]:
    return block.iter("{*}anchor", "{*}shape", "{*}rect", "{*}roundrect", "{*}group")


def _floats(drawing: Element) -> bool:
    return name_of(drawing) == "anchor" or "absolute" in drawing.get("style", "")


def _breaks_page(block: Element) -> bool:
    breaks = block.iter("{*}br", "{*}lastRenderedPageBreak")
    return any(name_of(found) != "br" or attribute(found, "type") == "page" for found in breaks)
