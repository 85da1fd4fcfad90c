"""A Word document's paragraphs and tables, with its text boxes and notes, in reading order."""

import itertools
from collections.abc import Iterator
from dataclasses import replace

from tieout.ingest.readers.docx.notes import Notes
from tieout.ingest.readers.docx.numbering import BULLET, Numbering
from tieout.ingest.readers.docx.pages import Pages
from tieout.ingest.readers.docx.runs import Fields, characters, outermost
from tieout.ingest.readers.docx.styles import Styles, indent_of, level_of, look_of
from tieout.ingest.readers.docx.wordml import (
    Element,
    Properties,
    attribute,
    child,
    children,
    is_on,
    name_of,
    properties,
    whole,
)
from tieout.ingest.readers.flow.items import (
    Item,
    Look,
    Passage,
    SourceCell,
    SourceTable,
    joined,
    passages_in,
)
from tieout.ingest.readers.flow.writer import PassageWriter
from tieout.ingest.readers.progress import report_progress
from tieout.ingest.readers.size import check_size

_PARAGRAPHS_A_REPORT = 2000


class BodyReader:
    def __init__(self, body: Element, styles: Styles, numbering: Numbering, notes: Notes) -> None:
        self.pages = Pages(body)
        self._body, self._styles, self._numbering, self._notes = body, styles, numbering, notes
        self._fields = Fields()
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
            if passages := list(passages_in(self._content(note.element))):
                page = note.page if kind == "footnote" else self.pages.last
                yield Passage(page, f"({note.mark}) {joined(passages).text}", passages[0].look)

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
        styled = self._styles.of_paragraph(own)
        if is_on(styled, "pageBreakBefore"):
            self._start_page()
        if not self._row_page and child(element, "r") is not None:
            self.pages.start_line()
        is_deleted = "del" in properties(child(settings, "rPr"))
        label, indents = ("", {}) if is_deleted else self._numbering.next_label(styled)
        styled |= indents | own
        for passage in self._lines(element, styled):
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
        for box in outermost(element, "txbxContent"):
            yield from self._content(box)
        if child(settings, "sectPr") is not None:
            self.pages.end_section()

    def _lines(self, paragraph: Element, styled: Properties) -> Iterator[Passage]:
        writer = PassageWriter()
        page = self.pages.current
        for part, look in self._shown(paragraph, styled):
            name = name_of(part)
            if name == "lastRenderedPageBreak":
                self.pages.note_recorded_break()
                self._start_page()
            elif name in ("br", "cr"):
                turns = attribute(part, "type") == "page" and not self._row_page
                if (turns or self._row_page or writer.stands_alone) and (
                    line := writer.finish(page)
                ):
                    yield line
                if turns:
                    self.pages.turn()
                writer.write(" ", look)
            elif name in ("footnoteReference", "endnoteReference"):
                writer.write(
                    self._notes.cite(part, self.pages.current), replace(look, is_raised=True)
                )
            elif text := characters(part):
                page = self.pages.current if writer.is_blank else page
                writer.write(text, look)
                if not text.isspace():
                    self.pages.note_text(len(text), look.size)
        if line := writer.finish(page):
            yield line

    def _shown(self, paragraph: Element, styled: Properties) -> Iterator[tuple[Element, Look]]:
        for run in outermost(paragraph, "r"):
            found = self._styles.of_run(styled, properties(child(run, "rPr")))
            look = look_of(found)
            for part in run:
                if self._fields.shows(part) and not is_on(found, "vanish"):
                    yield part, look

    def _start_page(self) -> None:
        """A row that runs over a page has the break in each of its cells."""
        if self._row_page in (None, self.pages.current):
            self.pages.start_anew()

    def _table(self, element: Element) -> SourceTable:
        table, outer_page = SourceTable(), self._row_page
        above: dict[int, SourceCell] = {}
        rows = ((row, properties(child(row, "trPr"))) for row in children(element, "tr"))
        for at, (row, found) in enumerate(pair for pair in rows if "del" not in pair[1]):
            if not outer_page and any((text.text or "").strip() for text in row.iter("{*}t")):
                self.pages.start_line()
            self._row_page = self.pages.current
            column = whole(found.get("gridBefore"))
            for source in children(row, "tc"):
                own = properties(child(source, "tcPr"))
                span = whole(own.get("gridSpan")) or 1
                check_size(cells=self._cells, columns=column + span)
                if own.get("vMerge") in ("", "continue") and column in above:
                    above[column].rows = at + 1 - above[column].row
                elif own.get("hMerge") in ("", "continue") and column and table.cells:
                    table.cells[-1].columns += span
                else:
                    items = [] if "cellDel" in own else self._content(source)
                    cell = SourceCell(at, column, 1, span, is_on(found, "tblHeader"), items)
                    table.cells.append(cell)
                    self._cells += bool(items)
                    above.pop(column, None)
                    if "vMerge" in own:
                        above[column] = cell
                column += span
            table.width = max(table.width, column)
        self._row_page = outer_page
        return table
