"""Roughly where the paragraphs of a shape, or of a table's cells, lie on their slide."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from tieout.domain.document import Box
from tieout.ingest.readers.flow.drawingml import is_upright
from tieout.ingest.readers.flow.lines import LINE_PITCH, Lines
from tieout.ingest.readers.office_xml import Element, attribute, child, name_of, number
from tieout.ingest.readers.pptx.deck import EMU_A_POINT
from tieout.ingest.readers.pptx.shapes import Shape

# In hundredths of a point.
USUAL_SIZE = 1800
# In EMU: left, top, right and bottom.
_INSETS = (91_440, 45_720, 91_440, 45_720)
_WHOLE = 100_000
_SHIFTS = {"ctr": 0.5, "r": 1.0, "b": 1.0}

_Sources = Sequence[Element | None]


def line_boxes(shape: Shape, list_styles: _Sources) -> Iterator[tuple[Element, Box]]:
    """Each line's paragraph, and its place in points. Text that is turned has none."""
    if not shape.box or not is_upright(child(shape.element, "spPr", "xfrm")):
        return
    box = in_points(shape.box)
    if (table := child(shape.element, "graphic", "graphicData", "tbl")) is not None:
        yield from _in_table(table, box)
    frames = [child(source, "txBody", "bodyPr") for source in (shape.element, *shape.models)]
    area = _inside(box, frames, ("lIns", "tIns", "rIns", "bIns"))
    yield from _in_body(child(shape.element, "txBody"), area, frames, list_styles)


def in_points(box: Box) -> Box:
    return Box(*(edge / EMU_A_POINT for edge in box))


def stating(sources: _Sources, name: str) -> Element | None:
    """The first that has an attribute."""
    return next((s for s in sources if s is not None and name in s.attrib), None)


def _in_table(table: Element, box: Box) -> Iterator[tuple[Element, Box]]:
    def edges(start: float, path: str, name: str) -> list[float]:
        steps = (number(part, name) / EMU_A_POINT for part in table.iterfind(path))
        return list(accumulate(steps, initial=start))

    lefts, tops = edges(box.left, "{*}tblGrid/{*}gridCol", "w"), edges(box.top, "{*}tr", "h")
    for at, row in enumerate(table.iterchildren("{*}tr")):
        for column, cell in enumerate(row.findall("{*}tc")[: len(lefts) - 1]):
            rows, columns = (max(int(number(cell, n)), 1) for n in ("rowSpan", "gridSpan"))
            right, bottom = lefts[: column + columns + 1][-1], tops[: at + rows + 1][-1]
            frames = [child(cell, "tcPr")]
            room = Box(lefts[column], tops[at], right, bottom)
            area = _inside(room, frames, ("marL", "marT", "marR", "marB"))
            yield from _in_body(child(cell, "txBody"), area, frames, ())


def _inside(box: Box, frames: _Sources, names: Sequence[str]) -> Box:
    left, top, right, bottom = (
        number(stating(frames, name), name, usual) / EMU_A_POINT
        for name, usual in zip(names, _INSETS, strict=True)
    )
    return Box(box.left + left, box.top + top, box.right - right, box.bottom - bottom)


def _in_body(
    body: Element | None, area: Box, frames: _Sources, list_styles: _Sources
) -> Iterator[tuple[Element, Box]]:
    if body is None or attribute(stating(frames, "vert"), "vert") not in ("", "horz"):
        return
    placed: list[tuple[Element, Lines, float]] = []
    height = 0.0
    for paragraph in body.iterchildren("{*}p"):
        own = child(paragraph, "pPr")
        level = f"lvl{int(number(own, 'lvl')) + 1}pPr"
        settings = [own, *(child(s, level) for s in (child(body, "lstStyle"), *list_styles))]
        lines = _lines(paragraph, settings, area, frames)
        height += _space(settings, "spcBef", lines.pitch, 0) if placed else 0
        placed.append((paragraph, lines, height))
        height += lines.height + _space(settings, "spcAft", lines.pitch, 0)
    shift = _SHIFTS.get(attribute(stating(frames, "anchor"), "anchor"), 0)
    top = area.top + shift * (area.bottom - area.top - height)
    for paragraph, lines, offset in placed:
        yield from ((paragraph, box) for box in lines.boxes(top + offset))


def _lines(paragraph: Element, settings: _Sources, area: Box, frames: _Sources) -> Lines:
    looks = [*paragraph.iterfind("*/{*}rPr"), child(paragraph, "endParaRPr")]
    looks += (child(source, "defRPr") for source in settings)
    scale = number(child(frames[0], "normAutofit"), "fontScale", _WHOLE) / _WHOLE
    size = scale * number(stating(looks, "sz"), "sz", USUAL_SIZE) / 100
    parts = ("\n" if name_of(part) == "br" else part.findtext("{*}t") or "" for part in paragraph)
    left = area.left + number(stating(settings, "marL"), "marL") / EMU_A_POINT
    return Lines(
        "".join(parts),
        size,
        _space(settings, "lnSpc", LINE_PITCH * size, LINE_PITCH * size),
        left,
        area.right - left,
        _SHIFTS.get(attribute(stating(settings, "algn"), "algn"), 0),
        wraps=attribute(stating(frames, "wrap"), "wrap") != "none",
    )


def _space(settings: _Sources, name: str, line: float, usual: float) -> float:
    """It is stated in points, or as a share of a line."""
    for source in settings:
        if (stated := child(source, name, "spcPts")) is not None:
            return number(stated, "val") / 100
        if (stated := child(source, name, "spcPct")) is not None:
            return line * number(stated, "val") / _WHOLE
    return usual
