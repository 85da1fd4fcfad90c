"""A Word document's paragraphs and tables, with its text boxes and notes, in reading order."""

import itertools
from collections.abc import Iterator
from dataclasses import replace

from tieout.ingest.readers.docx.backdrop import Backdrop, shading_of
from tieout.ingest.readers.docx.notes import Notes
from tieout.ingest.readers.docx.numbering import BULLET, Numbering
from tieout.ingest.readers.docx.pages import Pages
from tieout.ingest.readers.docx.runs import DELETIONS, Fields, characters, deleted_text, outermost
from tieout.ingest.readers.docx.styles import Styles, indent_of, level_of, look_of
from tieout.ingest.readers.docx.table_style import TableStyle
from tieout.ingest.readers.docx.wordml import Properties, children, is_on, properties, whole
from tieout.ingest.readers.flow.items import (
    Item,
    Look,
    Passage,
    SourceCell,
    SourceTable,
    joined,
    passages_in,
)
from tieout.ingest.readers.flow.omml import linear_form
from tieout.ingest.readers.flow.unseen import SMALLEST_TYPE, Losses, Sight, hidden_items
from tieout.ingest.readers.flow.writer import PassageWriter
from tieout.ingest.readers.office_xml import Element, attribute, child, name_of
from tieout.ingest.readers.progress import report_progress
from tieout.ingest.readers.size import check_size

_PARAGRAPHS_A_REPORT = 2000


class BodyReader:
    def __init__(
        self, body: Element, styles: Styles, numbering: Numbering, notes: Notes, backdrop: Backdrop
    ) -> None:
        self.pages = Pages(body)
        self._body, self._styles, self._numbering, self._notes = body, styles, numbering, notes
        self.losses = Losses()
        self._backdrop = backdrop
        self._fields = Fields()
        self._cell_style: Properties = {}
        self._cells = 0
        self._paragraphs = itertools.count()
        self._row_page: int | None = None

    def items(self) -> Iterator[Item]:
        """Footnotes wait for a page, section or table to end, so none parts a caption from it."""
        for element in outermost(self._body, "p", "tbl"):
            waiting, page = len(self._notes.waiting["footnote"]), self.pages.last
            items = list(self._block(element))
            if (
                items
                and isinstance(first := items[0], Passage)
                and (first.level or first.page > page)
            ):
                yield from self._note_texts("footnote", waiting)
            yield from items
            if name_of(element) == "tbl":
                yield from self._note_texts("footnote")
        yield from self._note_texts("footnote")
        yield from self._note_texts("endnote")

    def _note_texts(self, kind: str, count: int | None = None) -> Iterator[Passage]:
        for note in self._notes.take(kind, count):
            page = note.page if kind == "footnote" else self.pages.last
            passages = [replace(p, page=page) for p in passages_in(self._content(note.element))]
            if shown := [passage for passage in passages if not passage.is_hidden]:
                yield Passage(page, f"({note.mark}) {joined(shown).text}", shown[0].look)
            yield from (passage for passage in passages if passage.is_hidden)

    def _content(self, container: Element) -> list[Item]:
        return [item for part in outermost(container, "p", "tbl") for item in self._block(part)]

    def _block(self, element: Element) -> Iterator[Item]:
        if name_of(element) == "p":
            yield from self._paragraph(element)
        else:
            yield self._table(element)

    def _paragraph(self, element: Element) -> Iterator[Item]:
        if next(self._paragraphs) % _PARAGRAPHS_A_REPORT == 0:
            report_progress(0, self.pages.last)
        settings = child(element, "pPr")
        own = properties(settings)
        styled = self._styles.of_paragraph(own, self._cell_style)
        if is_on(styled, "pageBreakBefore"):
            self._start_page()
        if not self._row_page and child(element, "r") is not None:
            self.pages.start_line()
        is_numbered = "numId" in styled and not _is_unmarked(settings, styled)
        label, indents = self._numbering.next_label(styled) if is_numbered else ("", {})
        styled |= indents | own
        for passage in self._lines(element, styled):
            if passage.is_hidden or self._backdrop.covers(element):
                yield replace(passage, is_hidden=True)
                continue
            if label and not (label == BULLET and self._row_page):
                passage = replace(
                    passage,
                    text=f"{label} {passage.text}",
                    tabs=tuple(tab + len(label) + 1 for tab in passage.tabs),
                )
            label = ""
            yield replace(
                passage, indent=passage.indent + indent_of(styled), level=level_of(styled)
            )
        if next(element.iter("{*}txbxContent"), None) is not None:
            for box in outermost(element, "txbxContent"):
                yield from self._text_box(box, styled)
        if child(settings, "sectPr") is not None:
            self.pages.end_section()

    def _text_box(self, box: Element, styled: Properties) -> Iterator[Item]:
        around, self._cell_style = self._cell_style, {}
        items = self._content(box)
        self._cell_style = around
        run = next(box.iterancestors("{*}r"), None)
        drawing = next(box.iterancestors("{*}anchor", "{*}inline"), None)
        is_hidden = attribute(child(drawing, "docPr"), "hidden") in ("1", "true")
        is_hidden |= is_on(self._styles.of_run(styled, properties(child(run, "rPr"))), "vanish")
        yield from hidden_items(items) if is_hidden else items

    def _lines(self, paragraph: Element, styled: Properties) -> Iterator[Passage]:
        writer = PassageWriter()
        page = self.pages.current
        for part, name, found, look, sight in self._parts(paragraph, styled):
            if name == "lastRenderedPageBreak":
                self.pages.note_recorded_break()
                self._start_page()
            elif name in ("br", "cr") and is_on(found, "vanish"):
                writer.hide(" ", look, takes_room=False)
            elif name in ("br", "cr"):
                turns = attribute(part, "type") == "page" and not self._row_page
                if turns or self._row_page or writer.stands_alone:
                    yield from writer.finish(page)
                if turns:
                    self.pages.turn()
                writer.write(" ", look)
            elif name in ("footnoteReference", "endnoteReference"):
                if sight != "struck" and not is_on(found, "vanish"):
                    mark = self._notes.cite(part, self.pages.current)
                    writer.write(mark, replace(look, is_raised=True))
            elif name == "oMath":
                page = self.pages.current if writer.is_blank else page
                self._write_equation(writer, part, styled, look)
            elif text := self._text(part, name, found):
                page = self.pages.current if writer.is_blank else page
                if name == "fldChar" and sight == "shown":
                    writer.write_formula(text, look)
                else:
                    self._write(writer, text, look, sight)
        yield from writer.finish(page)

    def _parts(
        self, paragraph: Element, styled: Properties
    ) -> Iterator[tuple[Element, str, Properties, Look, Sight]]:
        """Each deletion, equation and part of a run, with its name and how it is set."""
        for run in outermost(paragraph, "r", "oMath", *DELETIONS):
            found = self._styles.of_run(styled, properties(child(run, "rPr")))
            look = look_of(found, styled)
            if (kind := name_of(run)) != "r":
                yield run, kind, found, look, "struck" if kind in DELETIONS else "shown"
                continue
            sight = self._sight(run, found, styled, look)
            for part in run:
                if (name := name_of(part)) != "rPr" and self._fields.shows(part, name):
                    yield part, name, found, look, sight

    def _sight(self, run: Element, found: Properties, styled: Properties, look: Look) -> Sight:
        if is_on(found, "strike") or is_on(found, "dstrike"):
            return "struck"
        if is_on(found, "vanish") or look.size <= SMALLEST_TYPE:
            return "away"
        return "invisible" if self._backdrop.swallows(run, found, styled) else "shown"

    def _text(self, part: Element, name: str, found: Properties) -> str:
        if name in DELETIONS:
            # A deleted space joins two words on purpose.
            return text if (text := deleted_text(part)).strip() else ""
        if name == "fldChar":
            return self._fields.formula
        return self.losses.in_unicode(*characters(part, name, found.get("font", "")))

    def _write(self, writer: PassageWriter, text: str, look: Look, sight: Sight) -> None:
        if sight == "struck":
            self.losses.note_struck(text, self.pages.current)
            writer.omit(text)
        elif sight == "shown":
            writer.write(text, look)
            if not text.isspace():
                self.pages.note_text(len(text), look.size)
        else:
            is_spacer = text.isspace() and look.size <= SMALLEST_TYPE
            writer.hide(text, look, takes_room=sight == "invisible" or is_spacer)
            if not text.isspace():
                self.pages.note_hidden_text()

    def _write_equation(
        self, writer: PassageWriter, equation: Element, styled: Properties, look: Look
    ) -> None:
        def text_of(run: Element) -> str:
            # A tracked change stands around an equation's run or inside it.
            inner = next(run.iterchildren("{*}ins", "{*}del", "{*}moveTo", "{*}moveFrom"), run)
            own = [*map(properties, inner.iterchildren("{*}rPr"))]
            found = self._styles.of_run(styled, own[-1] if own else {})
            text = "".join(self._text(part, name_of(part), found) for part in inner)
            is_deleted = any(name_of(part) in DELETIONS for part in (inner, *run.iterancestors()))
            sight = (
                "struck" if is_deleted else self._sight(run, found, styled, look_of(found, styled))
            )
            if sight == "struck":
                self.losses.note_struck(text, self.pages.current)
            return text if sight == "shown" else ""

        if text := linear_form(equation, text_of):
            writer.write_formula(text, look)
            self.pages.note_text(len(text), look.size)

    def _start_page(self) -> None:
        """A row that runs over a page has the break in each of its cells."""
        if self._row_page in (None, self.pages.current):
            self.pages.start_anew()

    def _table(self, element: Element) -> SourceTable:
        table, outer_page, around = SourceTable(), self._row_page, self._cell_style
        above: dict[int, SourceCell] = {}
        rows = list(self._rows(element))
        style = TableStyle(element, self._styles, len(rows))
        # Where a nested table has no shading, that of the cell around it shows through.
        behind = {"tblPr.shd": fill} if (fill := shading_of(around)) else {}
        for at, (row, found) in enumerate(rows):
            if not outer_page and any((text.text or "").strip() for text in row.iter("{*}t")):
                self.pages.start_line()
            self._row_page = self.pages.current
            column = whole(found.get("gridBefore"))
            sources = list(children(row, "tc"))
            for place, source in enumerate(sources):
                own = properties(child(source, "tcPr"))
                span = whole(own.get("gridSpan")) or 1
                check_size(cells=self._cells, columns=column + span)
                if own.get("vMerge") in ("", "continue") and column in above:
                    above[column].rows = at + 1 - above[column].row
                elif own.get("hMerge") in ("", "continue") and column and table.cells:
                    table.cells[-1].columns += span
                else:
                    self._cell_style = style.of_cell(at, place, len(sources), found | own)
                    if not shading_of(self._cell_style):
                        self._cell_style |= behind
                    items = self._cell_items(source, found | own)
                    cell = SourceCell(at, column, 1, span, is_on(found, "tblHeader"), items)
                    table.cells.append(cell)
                    self._cells += bool(items)
                    above.pop(column, None)
                    if "vMerge" in own:
                        above[column] = cell
                column += span
            table.width = max(table.width, column)
        self._row_page, self._cell_style = outer_page, around
        return table

    def _rows(self, table: Element) -> Iterator[tuple[Element, Properties]]:
        for row in children(table, "tr"):
            found = properties(child(row, "tblPrEx")) | properties(child(row, "trPr"))
            if "del" in found:
                self.losses.note_struck(deleted_text(row), self.pages.current)
            else:
                yield row, found

    def _cell_items(self, cell: Element, found: Properties) -> list[Item]:
        if "cellDel" in found:
            self.losses.note_struck(deleted_text(cell), self.pages.current)
            return []
        items = self._content(cell)
        return hidden_items(items) if is_on(found, "hidden") else items


def _is_unmarked(settings: Element | None, styled: Properties) -> bool:
    """Whether a paragraph's mark is deleted or hidden, so that a list does not count it."""
    mark = properties(child(settings, "rPr"))
    return "del" in mark or "moveFrom" in mark or is_on(styled | mark, "vanish")
