"""Whether a run is lost against what lies behind it, or under what lies over it.

Where that is in doubt, it is not.
"""

from collections.abc import Iterable
from functools import cached_property

from tieout.ingest.readers.docx.covers import covered_paragraphs, vml_style
from tieout.ingest.readers.docx.runs import outermost
from tieout.ingest.readers.docx.styles import Styles
from tieout.ingest.readers.docx.wordml import EFFECTS, Properties, is_on, properties, whole
from tieout.ingest.readers.flow.colours import BLACK, WHITE, Colour, blends, read_colour, stands_out
from tieout.ingest.readers.flow.drawingml import fill_of
from tieout.ingest.readers.office_xml import Element, attribute, child, name_of

_SHADINGS = ("highlight", "rPr.shd", "pPr.shd", "tcPr.shd", "tblPr.shd")
_PALE = ("lt1", "bg1", "FFFFFF", "ffffff", "window", "white")
_CLEAR = ("auto", "none")
# Two inches. A header's logo is less high, and a page's artwork is more.
_ARTWORK_HEIGHT = 2 * 914_400
_MOST_BLOCKS_A_PAGE = 60


class Backdrop:
    """`has_artwork` says that a page's header or footer lays a picture behind the text."""

    def __init__(self, body: Element, styles: Styles, *, has_artwork: bool) -> None:
        self._body, self._styles, self._has_artwork = body, styles, has_artwork
        self._covered = covered_paragraphs(body, styles)
        self._has_dark_text: dict[Element, bool] = {}

    def covers(self, paragraph: Element) -> bool:
        return paragraph in self._covered

    def swallows(self, run: Element, found: Properties, styled: Properties) -> bool:
        """`found` is how the run is set, and `styled` how its paragraph is."""
        stated = found.get("color", "auto")
        if stated == "auto":
            # Word turns such text white on dark shading, but not under a highlighter.
            return found.get("highlight") == "black"
        if stated != "none":
            shading = shading_of(found)
            background = read_colour(shading) if shading else self._page_colour
            if not blends(read_colour(stated), background):
                return False
            if (
                not shading
                and self._may_lie_on_a_drawing(run)
                and not self._is_amid_dark(run, styled)
            ):
                return False
        return not any(is_on(found, effect) for effect in EFFECTS)

    @cached_property
    def _page_colour(self) -> Colour | None:
        background = child(self._body.getparent(), "background")
        if background is None:
            return WHITE
        return None if len(background) else read_colour(attribute(background, "color"))

    def _is_amid_dark(self, run: Element, styled: Properties) -> bool:
        """Whatever lies behind a paragraph does not show both white and dark words."""
        paragraph = next(run.iterancestors("{*}p"))
        if paragraph not in self._has_dark_text:
            runs = (r for r in outermost(paragraph, "r") if (r.findtext("{*}t") or "").strip())
            looks = (self._styles.of_run(styled, properties(child(r, "rPr"))) for r in runs)
            usual = _automatic_colour(paragraph)
            self._has_dark_text[paragraph] = any(
                stands_out(usual if stated == "auto" else read_colour(stated), self._page_colour)
                for look in looks
                if not shading_of(look) and (stated := look.get("color", "auto"))
            )
        return self._has_dark_text[paragraph]

    def _may_lie_on_a_drawing(self, run: Element) -> bool:
        outer = list(run.iterancestors())
        if self._has_artwork or any(name_of(part) == "txbxContent" for part in outer):
            return True
        return any(part in self._near_drawings for part in outer)

    @cached_property
    def _near_drawings(self) -> set[Element]:
        """The body's paragraphs and tables that may share a page with a drawing behind them."""
        near: set[Element] = set()
        for block in (block for block in self._body if any(map(_is_behind, _drawings(block)))):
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


def _is_behind(drawing: Element) -> bool:
    if name_of(drawing) == "anchor":
        return drawing.get("behindDoc") not in ("0", "false")
    return vml_style(drawing).get("z-index", "").startswith("-")


def _automatic_colour(paragraph: Element) -> Colour | None:
    """Black, except in a text box whose style or fill may turn it white."""
    if (box := next(paragraph.iterancestors("{*}txbxContent"), None)) is None:
        return BLACK
    shape = next(box.iterancestors("{*}wsp"), None)
    fill = fill_of(child(shape, "spPr"))
    is_pale = fill is not None and all(attribute(c) in _PALE and not len(c) for c in fill)
    ink = attribute(child(shape, "style", "fontRef", "schemeClr"))
    return BLACK if is_pale and ink not in _PALE else None


def _breaks_page(block: Element) -> bool:
    breaks = block.iter("{*}br", "{*}lastRenderedPageBreak")
    return any(name_of(found) != "br" or attribute(found, "type") == "page" for found in breaks)
