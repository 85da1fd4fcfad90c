"""The paragraphs that an opaque shape in front of the text may lie over.

A file does not say where its lines fall, so they are laid out roughly, page under page.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

from tieout.domain.document import Box
from tieout.ingest.readers.docx.runs import characters, outermost
from tieout.ingest.readers.docx.styles import Styles, look_of
from tieout.ingest.readers.docx.wordml import Properties, children, is_on, points, properties, whole
from tieout.ingest.readers.flow.drawingml import is_opaque_box
from tieout.ingest.readers.flow.lines import LINE_PITCH, Lines, obscures
from tieout.ingest.readers.office_xml import Element, attribute, child, name_of, number

_EMU_A_POINT, _TWIPS_A_POINT, _SINGLE_SPACING = 12_700, 20, 12.0
_SHIFTS = {"center": 0.5, "right": 1.0, "end": 1.0, "bottom": 1.0}
_VML_BOXES = ("rect", "roundrect")
_VML_PAGE = {"text": "paragraph", "char": "column"}
_DECLARATION = re.compile(r"([\w-]+)\s*:\s*([^;]*)")
# In points: a sheet of US Letter with margins of an inch.
_USUAL_WIDTH, _USUAL_HEIGHT, _USUAL_MARGIN = 612.0, 792.0, 72.0


@dataclass(frozen=True, slots=True)
class _Span:
    """A shape's place along one axis: `offset` points into its `frame`, or aligned by `shift`."""

    frame: str
    offset: float
    length: float
    shift: float = 0.0

    def within(self, start: float, end: float) -> tuple[float, float]:
        start += self.offset + self.shift * (end - start - self.length)
        return start, start + self.length


def covered_paragraphs(body: Element, styles: Styles) -> set[Element]:
    drawings = [d for d in body.iter("{*}anchor", "{*}rect", "{*}roundrect") if _spans(d)]
    if not drawings:
        return set()
    layout = _Layout(body, styles)
    covered: set[Element] = set()
    for drawing in drawings:
        anchor = next(drawing.iterancestors("{*}p"), None)
        if anchor is not None and anchor in layout.frames and (spans := _spans(drawing)):
            covered.update(layout.under(anchor, *spans))
    return covered


def vml_style(shape: Element) -> dict[str, str]:
    """Word before 2010 places a shape by declarations like those of CSS."""
    return dict(_DECLARATION.findall(shape.get("style", "")))


def _spans(drawing: Element) -> tuple[_Span, _Span] | None:
    """Across and down, if it is an opaque box in front of text that does not flow around it."""
    if next(drawing.iterancestors("{*}Fallback"), None) is not None:
        return None
    if name_of(drawing) in _VML_BOXES:
        return _vml_spans(drawing)
    shape = child(drawing, "graphic", "graphicData", "wsp")
    flags = (drawing.get("behindDoc"), attribute(child(drawing, "docPr"), "hidden"))
    if "1" in flags or "true" in flags or child(drawing, "wrapNone") is None:
        return None
    if shape is None or not is_opaque_box(shape):
        return None

    def span(axis: str, extent: str) -> _Span:
        position = next(drawing.iter(f"{{*}}position{axis}"), drawing)
        return _Span(
            attribute(position, "relativeFrom"),
            points(position.findtext("{*}posOffset"), _EMU_A_POINT),
            number(child(drawing, "extent"), extent) / _EMU_A_POINT,
            _SHIFTS.get(position.findtext("{*}align") or "", 0),
        )

    return span("H", "cx"), span("V", "cy")


def _vml_spans(shape: Element) -> tuple[_Span, _Span] | None:
    style, fill = vml_style(shape), child(shape, "fill")
    is_in_front = style.get("position") == "absolute" and "-" not in style.get("z-index", "")
    is_clear = shape.get("filled") in ("f", "false") or bool(attribute(fill, "opacity"))
    wraps = attribute(child(shape, "wrap"), "type") not in ("", "none")
    is_apart = "rotation" in style or style.get("visibility") == "hidden"
    is_grouped = next(shape.iterancestors("{*}group"), None) is not None
    if not is_in_front or is_clear or wraps or is_apart or is_grouped:
        return None

    def span(axis: str, edge: str, extent: str) -> _Span:
        frame = style.get(f"mso-position-{axis}-relative", "text")
        offset, length = (points(style.get(name), 1) for name in (f"margin-{edge}", extent))
        shift = _SHIFTS.get(style.get(f"mso-position-{axis}", ""), 0)
        return _Span(_VML_PAGE.get(frame, frame), offset, length, shift)

    return span("horizontal", "left", "width"), span("vertical", "top", "height")


class _Layout:
    """Points from the margins of the last page that is known to start.

    `frames` has that page's lines for each paragraph, with the room that the paragraph takes.
    """

    def __init__(self, body: Element, styles: Styles) -> None:
        self.frames: dict[Element, tuple[list[tuple[Element, Box]], Box]] = {}
        self._styles = styles
        self._lines: list[tuple[Element, Box]] = []

        def measure(part: str, name: str, usual: float) -> float:
            return points(attribute(child(body, "sectPr", part), name), _TWIPS_A_POINT) or usual

        left, top, right, bottom = (
            measure("pgMar", side, _USUAL_MARGIN) for side in ("left", "top", "right", "bottom")
        )
        width, height = measure("pgSz", "w", _USUAL_WIDTH), measure("pgSz", "h", _USUAL_HEIGHT)
        self._page = Box(-left, -top, width - left, height - top)
        self._text = Box(0, 0, width - left - right, max(height - top - bottom, 1))
        self._blocks(body, 0, self._text.right, 0)

    def under(self, anchor: Element, across: _Span, down: _Span) -> Iterator[Element]:
        lines, own = self.frames[anchor]
        frames = {"page": self._page, "margin": self._text}
        frames |= dict.fromkeys(("column", "character", "paragraph", "line"), own)
        if across.frame not in frames or down.frame not in frames:
            return  # It lies in a margin.
        beside, below = frames[across.frame], frames[down.frame]
        left, right = across.within(beside.left, beside.right)
        top, bottom = down.within(below.top, below.bottom)
        if below is not own:
            turned = own.top - own.top % self._text.bottom
            top, bottom = top + turned, bottom + turned
        cover = Box(left, top, right, bottom)
        yield from (paragraph for paragraph, line in lines if obscures(cover, line))

    def _blocks(self, container: Element, left: float, right: float, top: float) -> float:
        """Returns where they end."""
        for block in outermost(container, "p", "tbl"):
            if name_of(block) == "tbl":
                top = self._table(block, left, right, top)
            else:
                top = self._paragraph(block, left, right, top, may_turn=name_of(container) != "tc")
        return top

    def _table(self, table: Element, left: float, right: float, top: float) -> float:
        grid = table.iterfind("{*}tblGrid/{*}gridCol")
        widths = [points(attribute(column, "w"), _TWIPS_A_POINT) for column in grid]
        edges = list(accumulate(widths if any(widths) else [right - left], initial=left))
        for row in children(table, "tr"):
            column = whole(attribute(child(row, "trPr", "gridBefore")))
            bottom = top + points(attribute(child(row, "trPr", "trHeight")), _TWIPS_A_POINT)
            for cell in children(row, "tc"):
                start = edges[min(column, len(edges) - 2)]
                column += whole(attribute(child(cell, "tcPr", "gridSpan"))) or 1
                bottom = max(bottom, self._blocks(cell, start, edges[: column + 1][-1], top))
            top = bottom
        return top

    def _paragraph(
        self, paragraph: Element, left: float, right: float, top: float, *, may_turn: bool
    ) -> float:
        styled = self._styles.of_paragraph(properties(child(paragraph, "pPr")), {})
        if not may_turn:
            # A table's style, which is not followed here, mostly takes the spacing away.
            own = properties(child(paragraph, "pPr"))
            styled = {k: v for k, v in styled.items() if not k.startswith("spacing.")} | own
        parts = [part for run in outermost(paragraph, "r") for part in run]
        is_first = any(name_of(part) == "lastRenderedPageBreak" for part in parts)
        if may_turn and (is_first or is_on(styled, "pageBreakBefore")):
            self._lines, top = [], 0
        lines = self._set(paragraph, parts, styled, left, right)
        before, after = (
            points(styled.get(f"spacing.{side}"), _TWIPS_A_POINT) for side in ("before", "after")
        )
        pictures = (number(e, "cy") for p in parts for e in p.iterfind("{*}inline/{*}extent"))
        height = max(lines.height, max(pictures, default=0) / _EMU_A_POINT)
        bottom = top + before + height + after
        self.frames[paragraph] = self._lines, Box(left, top, right, bottom)
        self._lines += ((paragraph, box) for box in lines.boxes(top + before))
        ends_page = any(attribute(part, "type") == "page" for part in parts)
        if may_turn and (ends_page or child(paragraph, "pPr", "sectPr") is not None):
            self._lines, bottom = [], 0
        return bottom

    def _set(
        self,
        paragraph: Element,
        parts: list[Element],
        styled: Properties,
        left: float,
        right: float,
    ) -> Lines:
        text = "".join(
            "\n" if (name := name_of(part)) == "br" else characters(part, name, "")[0]
            for part in parts
        )
        runs = (part.getparent() for part in parts if name_of(part) == "t")
        look = properties(child(next(runs, child(paragraph, "pPr")), "rPr"))
        size = look_of(self._styles.of_run(styled, look), styled).size
        stated, pitch = points(styled.get("spacing.line"), _TWIPS_A_POINT), LINE_PITCH * size
        if (rule := styled.get("spacing.lineRule", "auto")) == "auto":
            pitch *= stated / _SINGLE_SPACING or 1
        else:
            pitch = stated if rule == "exact" else max(stated, pitch)
        left += points(styled.get("ind.left") or styled.get("ind.start"), _TWIPS_A_POINT)
        return Lines(text, size, pitch, left, right - left, _SHIFTS.get(styled.get("jc", ""), 0))
