"""One slide's title, text, tables, charts and notes, in reading order."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

from tieout.domain.document import Box
from tieout.ingest.readers.flow.drawingml import fill_of
from tieout.ingest.readers.flow.items import (
    Item,
    Passage,
    SourceCell,
    SourceTable,
    joined,
    passages_in,
)
from tieout.ingest.readers.flow.unseen import Losses, hidden_items
from tieout.ingest.readers.office_xml import Element, attribute, child, name_of, number
from tieout.ingest.readers.pptx.backdrop import Backdrop
from tieout.ingest.readers.pptx.box_tables import box_tables
from tieout.ingest.readers.pptx.charts import chart_items
from tieout.ingest.readers.pptx.deck import EMU_A_POINT, Deck, Slide
from tieout.ingest.readers.pptx.layout import line_boxes
from tieout.ingest.readers.pptx.order import in_reading_order
from tieout.ingest.readers.pptx.shapes import Shape, leaves, overlaps, shapes_of
from tieout.ingest.readers.pptx.text import TextReader
from tieout.ingest.readers.size import check_size
from tieout.text.figures import figures_in

_TRUE = ("1", "true")
_LONGEST_TITLE = 160
# In EMU.
_USUAL_MARGIN = 91_440

_Content = dict[Shape, list[Item]]


class SlideReader:
    """`embedded` counts the files that were met, and `picture_slides` are those that are mostly a
    picture."""

    def __init__(self, deck: Deck) -> None:
        self.losses = Losses()
        self.embedded = 0
        self.picture_slides: list[int] = []
        self._deck = deck
        self._cells = 0

    def items(self, slide: Slide) -> Iterator[Item]:
        shapes = shapes_of(slide.part.root, slide.templates)
        backdrop = Backdrop(slide, shapes)
        content: _Content = {}
        for shape in leaves(shapes):
            if not shape.is_furniture and (found := list(self._content(slide, shape, backdrop))):
                is_away = shape.box and not overlaps(shape.box, self._deck.area)
                is_hidden = (
                    slide.is_hidden or shape.is_hidden or is_away or backdrop.is_covered(shape)
                )
                content[shape] = hidden_items(found) if is_hidden else found
        if title := self._title(content):
            yield from _as_heading(content.pop(title))
        shown = {shape: items for shape, items in content.items() if _shows(items)}
        if not shown and not slide.is_hidden and any(map(self._is_large_picture, leaves(shapes))):
            self.picture_slides.append(slide.page)
        hidden = {shape: items for shape, items in content.items() if shape not in shown}
        for parts, table in list(box_tables(shown)):
            whole = replace(parts[0], box=Box.around(part.box for part in parts if part.box))
            shown = {s: items for s, items in shown.items() if s not in parts} | {whole: [table]}
            shapes.append(whole)
        yield from _in_order(shapes, shown)
        yield from _in_order(shapes, hidden)
        yield from hidden_items(list(self._notes(slide)))

    def _content(self, slide: Slide, shape: Shape, backdrop: Backdrop) -> Iterator[Item]:
        styles = _list_styles(slide, shape)
        covered = backdrop.covered(shape, line_boxes(shape, styles))
        reader = TextReader(slide.page, self.losses, backdrop=backdrop, covered=covered)
        if shape.kind == "sp":
            own = replace(reader, list_styles=styles, behind=cache(lambda: backdrop.behind(shape)))
            yield from own.passages(child(shape.element, "txBody"))
        data = child(shape.element, "graphic", "graphicData")
        for part in () if data is None else data:
            name = name_of(part)
            if name == "tbl":
                yield self._table(part, reader, backdrop)
            elif name == "chart":
                if chart := self._deck.part(slide.part.target(part), "chartSpace"):
                    yield from chart_items(chart.root, reader)
            elif name == "relIds":
                if diagram := self._deck.part(slide.part.target(part, "dm"), "dataModel"):
                    for body in diagram.root.iterfind("{*}ptLst/{*}pt/{*}t"):
                        yield from reader.passages(body)
            elif next(part.iter("{*}oleObj"), None) is not None:
                self.embedded += 1

    def _table(self, element: Element, reader: TextReader, backdrop: Backdrop) -> SourceTable:
        table = SourceTable()
        for at, row in enumerate(element.iterchildren("{*}tr")):
            for column, cell in enumerate(row.iterchildren("{*}tc")):
                table.width = max(table.width, column + 1)
                # A merged cell keeps the text of those that it covers.
                if attribute(cell, "hMerge") in _TRUE or attribute(cell, "vMerge") in _TRUE:
                    continue
                if items := _cell_items(cell, reader, backdrop):
                    rows, columns = (max(int(number(cell, n)), 1) for n in ("rowSpan", "gridSpan"))
                    self._cells += 1
                    check_size(cells=self._cells, columns=column + columns)
                    table.cells.append(SourceCell(at, column, rows, columns, items=items))
        return table

    def _notes(self, slide: Slide) -> Iterator[Item]:
        notes = self._deck.part(slide.part.first("notesSlide"), "notes")
        reader = TextReader(slide.page, self.losses)
        for shape in leaves(shapes_of(notes.root)) if notes else ():
            if not shape.is_furniture:
                yield from reader.passages(child(shape.element, "txBody"))

    def _title(self, content: _Content) -> Shape | None:
        """Without a placeholder for it, a title is the topmost line, if none is in larger type."""
        shown = [shape for shape, items in content.items() if _shows(items)]
        if title := next((s for s in shown if s.is_title and s.kind == "sp"), None):
            return title
        placed = [(shape.box.top, shape) for shape in shown if shape.box]
        top, first = min(placed, key=lambda pair: pair[0], default=(0.0, None))
        if first is None or len(shown) < 2 or top > self._deck.area.bottom / 4:
            return None
        line, *others = content[first]
        if others or not isinstance(line, Passage) or len(line.text) > _LONGEST_TITLE:
            return None
        is_largest = all(
            passage.look.size <= line.look.size or figures_in(passage.text)
            for shape in shown
            for passage in passages_in(content[shape])
        )
        return first if is_largest and not figures_in(line.text) else None

    def _is_large_picture(self, shape: Shape) -> bool:
        return shape.kind == "pic" and 3 * _area(shape.box) > _area(self._deck.area)


def _cell_items(cell: Element, reader: TextReader, backdrop: Backdrop) -> list[Item]:
    settings = child(cell, "tcPr")
    shading = backdrop.colour(fill_of(settings))
    reader = replace(reader, behind=lambda: shading)
    margin = number(settings, "marL", _USUAL_MARGIN) / EMU_A_POINT
    passages = reader.passages(child(cell, "txBody"), by_line=True)
    return [replace(passage, indent=passage.indent + margin) for passage in passages]


def _list_styles(slide: Slide, shape: Shape) -> list[Element | None]:
    styles = [child(model, "txBody", "lstStyle") for model in shape.models]
    if shape.role and slide.templates:
        kind = "titleStyle" if shape.is_title else "bodyStyle"
        styles.append(child(slide.templates[-1], "txStyles", kind))
    return styles


def _as_heading(items: Sequence[Item]) -> Iterator[Passage]:
    """A title that states a figure is a paragraph too, since only those can be cited."""
    passages = list(passages_in(items))
    line = joined([passage for passage in passages if not passage.is_hidden])
    line = replace(line, tabs=())
    yield replace(line, level=1)
    if figures_in(line.text):
        yield line
    yield from (passage for passage in passages if passage.is_hidden)


def _in_order(shapes: Sequence[Shape], content: _Content) -> Iterator[Item]:
    """A group is read to its end."""
    filled = [shape for shape in shapes if any(leaf in content for leaf in leaves([shape]))]
    for shape in in_reading_order(filled):
        yield from _in_order(shape.members, content) if shape.members else content[shape]


def _shows(items: Sequence[Item]) -> bool:
    return not all(passage.is_hidden for passage in passages_in(items))


def _area(box: Box | None) -> float:
    return (box.right - box.left) * (box.bottom - box.top) if box else 0.0
