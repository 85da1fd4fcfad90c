"""One pass over a page's elements that gathers what a browser would show."""

import re
from dataclasses import replace
from itertools import count

from lxml import etree

from tieout.ingest.readers.flow.items import Item, Passage
from tieout.ingest.readers.flow.symbols import is_symbol_font
from tieout.ingest.readers.flow.unseen import Losses
from tieout.ingest.readers.flow.writer import PassageWriter
from tieout.ingest.readers.html.appearance import Viewer, is_unseen, tone_of
from tieout.ingest.readers.html.css import Declarations, StyleSheet, points
from tieout.ingest.readers.html.facts import FactReader
from tieout.ingest.readers.html.mathml import linear_form
from tieout.ingest.readers.html.paint import Paint
from tieout.ingest.readers.html.setting import Setting, breaks_before, left_space
from tieout.ingest.readers.html.table_builder import TableBuilder
from tieout.ingest.readers.html.tree import Element, name_of
from tieout.ingest.readers.progress import report_progress
from tieout.ingest.readers.size import check_size
from tieout.text.clean import tidy

_SOURCE_SPACE = re.compile(r"[\t\n\r]")
_COLUMN_GAP = re.compile(r" {2,}")
_MORE_THAN_TYPE = {"ix:nonfraction", "sup", "br", "td", "script", "style"}
_WORD = re.compile(r"[A-Za-z][a-z]{3}")
_READ_WHOLE = {"pre", "math"}
_ELEMENTS_A_REPORT = 20_000


class Walker:
    """After `walk`, `items` are the page's content and `page` is the last that holds any."""

    def __init__(self, root: Element, styles: StyleSheet, facts: FactReader, page: int) -> None:
        self.items: list[Item] = []
        self.page = page
        self.losses = Losses()
        self._root, self._styles, self._facts = root, styles, facts
        self._viewer = Viewer(styles)
        self._writer = PassageWriter()
        self._settings = [Setting(root, self._viewer.canvas)]
        self._first: Setting | None = None
        self._sinks = [self.items]
        self._tables: list[TableBuilder] = []
        self._cells = self._last_hidden = 0
        self._item_number = ""
        self._follows_break = self._page_is_over = self._page_has_text = False

    def walk(self) -> None:
        events = etree.iterwalk(self._root, events=("start", "end"))
        skipped = None
        for number, (event, element) in enumerate(events):
            if event == "end":
                if element is not skipped:
                    self._leave()
                self._write(element.tail)
                continue
            name = name_of(element)
            style = self._styles.declared(element, name)
            if breaks_before(style):
                self._end_passage()
                self._page_is_over = True
            if is_unseen(element, name, style):
                events.skip_subtree()
                skipped = element
            else:
                self._enter(element, name, style, number)
                if name in _READ_WHOLE and self._took_whole(element, name):
                    events.skip_subtree()
                elif element.text:
                    self._write(element.text)
            if number % _ELEMENTS_A_REPORT < 2:
                report_progress(0, self.page)
        self._end_passage()
        self.page = max(self.page, self._last_hidden)

    def _took_whole(self, element: Element, name: str) -> bool:
        """A formula; or text that only its spaces lay out, which is read as a text file is."""
        setting = self._settings[-1]
        if name == "math":
            if setting.appearance.sight == "shown":
                self._writer.write_formula(linear_form(element), setting.look)
                self._first = self._first or setting
            else:
                self._write(linear_form(element))
            return True
        text = "".join(map(str, element.itertext()))
        if self._tables or not re.search(r"\w", text) or not self._is_plain(element):
            return False
        self._add(Passage(self._next_page, text, is_typed=True))
        return True

    def _is_plain(self, typed: Element) -> bool:
        """Whether all of its text is shown, and none is more than type."""
        appearances = {typed: self._settings[-1].appearance}
        for parent in typed.iter("*"):
            for part in parent.iterchildren("*"):
                style = self._styles.declared(part, name := name_of(part))
                if name in _MORE_THAN_TYPE or is_unseen(part, name, style):
                    return False
                appearances[part] = self._viewer.within(appearances[parent], name, style)
        return all(self._viewer.sight(look, part) == "shown" for part, look in appearances.items())

    def _enter(self, element: Element, name: str, style: Declarations, number: int) -> None:
        outer = self._settings[-1]
        appearance = self._viewer.within(outer.appearance, name, style)
        setting = outer.within(element, name, style, appearance, number)
        check_size(depth=setting.depth)
        if setting.role in ("tr", "td") and not self._tables:
            setting.role = "block" if setting.role == "tr" else "inline"
            self._writer.write("\t", setting.look)
        if name == "br":
            self._break_line()
        elif setting.role == "inline":
            self._write_gap(element, style, setting)
        else:
            self._end_passage()
        if name == "ol":
            start = element.get("start", "")
            setting.numbers = count(int(start) if start.isdecimal() and len(start) < 9 else 1)
        elif name == "li" and (numbers := self._settings[-1].numbers):
            self._item_number = f"{next(numbers)}. "
        if name == "ix:nonfraction" and appearance.sight in ("shown", "invisible"):
            setting.facts = (*setting.facts, self._facts.fact(element))
        elif setting.role == "table":
            self._tables.append(TableBuilder())
        elif setting.role == "tr":
            self._tables[-1].start_row(element)
        elif setting.role == "td":
            cell = self._tables[-1].add_cell(element)
            self._sinks.append(cell.items)
            if self._tables[-1].is_collapsed(cell):
                setting.appearance = replace(appearance, is_blank=True, sight="blank")
        elif name in ("col", "colgroup") and self._tables and not len(element):
            self._tables[-1].declare_columns(element, is_collapsed=appearance.is_collapsed)
        self._settings.append(setting)

    def _leave(self) -> None:
        setting = self._settings[-1]
        if setting.role != "inline" or setting.breaks_after:
            self._end_passage()
        self._settings.pop()
        self._page_is_over |= setting.breaks_after
        if self._item_number and name_of(setting.element) == "li":
            self._item_number = ""
        if setting.role == "td":
            self._cells += bool(self._sinks.pop())
            check_size(cells=self._cells)
        elif setting.role == "table":
            builder = self._tables.pop()
            builder.finish()
            if builder.table.cells:
                self._sinks[-1].append(builder.table)

    def _write_gap(self, element: Element, style: Declarations, setting: Setting) -> None:
        """Space that is made by style, not typed. A wide one parts columns, as a tab does."""
        size = setting.look.size
        gap = left_space(style, size)
        if style.get("display") == "inline-block":
            gap += points(style.get("width"), size)
        if self._writer.is_blank:
            is_spacer = not (len(element) or (element.text or "").strip())
            blanks = min(gap if is_spacer else left_space(style, size), 200) / 3
            self._writer.write("\xa0" * round(blanks), setting.look)
        elif gap > 0.2 * size and not setting.facts:
            self._writer.write("\t" if gap > size else " ", self._settings[-1].look)

    def _write(self, text: str | None) -> None:
        if not text:
            return
        setting = self._settings[-1]
        if not setting.is_preformatted:
            self._write_run(_SOURCE_SPACE.sub(" ", text), setting)
            return
        for at, line in enumerate(text.split("\n")):
            if at:
                self._break_line()
            self._write_run(_COLUMN_GAP.sub("\t", line), setting)

    def _write_run(self, text: str, setting: Setting) -> None:
        appearance = setting.appearance
        if appearance.sight != "shown" and self._set_aside(text, setting):
            return
        # Where a browser lacks the font, or a page forgot to end it, words show as words.
        if not text.isascii() or is_symbol_font(appearance.font):
            text = self.losses.in_unicode(text, "" if _WORD.search(text) else appearance.font)
        if self._item_number and text.strip():
            self._writer.write(self._item_number, setting.look)
            self._item_number = ""
        # An inline box with a background of its own, such as a badge, is not amid its neighbours.
        is_amid = appearance.background == self._block_background
        tone = tone_of(appearance) if is_amid else ""
        self._writer.write(text, setting.look, setting.facts, tone)
        if text.strip():
            self._first = self._first or setting
            self._follows_break = False

    def _set_aside(self, text: str, setting: Setting) -> bool:
        """Whether the text is struck out or not seen. The writer then has it as such."""
        sight = setting.appearance.sight
        if sight == "struck":
            self.losses.note_struck(text, self._next_page)
            if text.strip() or not setting.appearance.is_deleted:
                self._writer.omit(text)
        elif sight == "blank":
            self._writer.omit(" ")
        elif not tidy(text):
            self._writer.hide(text, setting.look, takes_room=False)
            return False
        elif (sight := self._viewer.sight(setting.appearance, setting.element)) != "shown":
            self._writer.hide(text, setting.look, takes_room=sight == "invisible")
        return sight != "shown"

    def _break_line(self) -> None:
        if self._follows_break or len(self._sinks) > 1 or self._writer.stands_alone:
            self._end_passage()
        else:
            self._writer.write(" ", self._settings[-1].look)
        self._follows_break = True

    def _end_passage(self) -> None:
        setting, self._first = self._first, None
        for passage in self._writer.finish(self._next_page):
            if passage.is_hidden:
                self._sinks[-1].append(passage)
                self._last_hidden = passage.page
            elif setting:
                indent = passage.indent + setting.margin + setting.indent
                self._add(replace(passage, indent=indent, level=setting.level, place=setting.place))

    @property
    def _block_background(self) -> Paint:
        blocks = (setting for setting in reversed(self._settings) if setting.role != "inline")
        return next(blocks, self._settings[0]).appearance.background

    @property
    def _next_page(self) -> int:
        return self.page + (self._page_is_over and self._page_has_text)

    def _add(self, passage: Passage) -> None:
        self.page, self._page_is_over, self._page_has_text = passage.page, False, True
        self._sinks[-1].append(passage)
