"""The only code that calls into a PDFium page: its words, their boxes and its rules."""

import ctypes
import math
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from tieout.domain.document import Box
from tieout.ingest.readers.pdf.layout import Page, Word, group_lines
from tieout.text.clean import tidy

_LINE_END_HYPHENS = "\x02\ufffe"
_WORD = re.compile(rf"[^\s{_LINE_END_HYPHENS}]+[{_LINE_END_HYPHENS}]?")
_LEADERS = re.compile(r"(?:[.·…_] ?){4,}")
_BOLD_FONT = re.compile(rb"bold|black|heavy|demi", re.I)
_ITALIC_FONT = re.compile(rb"italic|oblique", re.I)
_THICKEST_RULE = 3.0


def read_page(pdf: pdfium.PdfDocument, index: int) -> Page:
    with closing(pdf[index]) as page, closing(page.get_textpage()) as text_page:
        glyphs = _Glyphs(page, text_page)
        lines = group_lines(glyphs.words())
        rules = _joined(glyphs.rules()) if any(line.has_wide_gap for line in lines) else []
        is_image = not lines and any(page.get_objects([raw.FPDF_PAGEOBJ_IMAGE]))
        return Page(index + 1, glyphs.width, lines, rules, is_image)


class _Glyphs:
    """Calls into PDFium are the cost of parsing, so a word is measured by its two ends."""

    def __init__(self, page: pdfium.PdfPage, text_page: pdfium.PdfTextPage) -> None:
        self._page, self._text_page = page.raw, text_page.raw
        self._crop = page.get_bbox()
        self._rect = raw.FS_RECTF()
        self._font = ctypes.create_string_buffer(96)
        count = text_page.count_chars()
        text = text_page.get_text_range()
        if len(text) != count:
            codes = (raw.FPDFText_GetUnicode(self._text_page, index) for index in range(count))
            text = "".join(chr(code) if code <= 0x10FFFF else " " for code in codes)
        self._text = _LEADERS.sub(lambda leader: " " * len(leader[0]), text)
        self._turns = self._quarter_turns()
        left, bottom, right, top = self._crop
        self.width = top - bottom if self._turns % 2 else right - left

    def words(self) -> Iterator[Word]:
        bold = italic = False
        previous = Box(0, 0, 0, 0)
        for match in _WORD.finditer(self._text):
            for start, end, box in self._pieces(*match.span()):
                text = self._text[start:end]
                if not (text.isascii() and text.isprintable()):
                    text = tidy(re.sub(f"[{_LINE_END_HYPHENS}]", "-", text))
                if not text or box.bottom - box.top < 0.5:
                    continue
                same_run = (box.top, box.bottom) == (previous.top, previous.bottom)
                if not same_run or bold or italic:
                    bold, italic = self._style(start)
                previous = box
                yield Word(text, box, bold, italic, self._text[end : end + 1] == " ")

    def rules(self) -> Iterator[Box]:
        edges = [ctypes.c_float() for _ in range(4)]
        for index in range(raw.FPDFPage_CountObjects(self._page)):
            drawn = raw.FPDFPage_GetObject(self._page, index)
            if raw.FPDFPageObj_GetType(drawn) == raw.FPDF_PAGEOBJ_PATH:
                raw.FPDFPageObj_GetBounds(drawn, *edges)
                box = self._upright(*(edge.value for edge in edges))
                if box.bottom - box.top <= _THICKEST_RULE and box.right > box.left:
                    yield box

    def _pieces(self, start: int, end: int) -> list[tuple[int, int, Box]]:
        """A run without spaces is one word, unless it holds a gap or a raised footnote mark."""
        first = self._box(start)
        last = self._box(end - 1) if end - start > 1 else first
        height = first.bottom - first.top
        level = abs(last.bottom - first.bottom) < 0.15 * height
        if level and 0 <= last.left - first.left <= 0.7 * height * (end - start - 1):
            return [(start, end, Box(first.left, first.top, last.right, first.bottom))]
        pieces = [(start, start + 1, first)]
        for index in range(start + 1, end):
            box, (opening, _, piece) = self._box(index), pieces[-1]
            near = -height < box.left - piece.right < 0.3 * height
            if near and abs(box.bottom - piece.bottom) < 0.15 * height:
                pieces[-1] = (opening, index + 1, Box.around((piece, box)))
            else:
                pieces.append((index, index + 1, box))
        return pieces

    def _box(self, index: int) -> Box:
        rect = self._rect
        raw.FPDFText_GetLooseCharBox(self._text_page, index, rect)
        return self._upright(rect.left, rect.bottom, rect.right, rect.top)

    def _upright(self, left: float, bottom: float, right: float, top: float) -> Box:
        """From PDF's coordinates to the top left of the page, held so that it can be read."""
        x0, y0, x1, y1 = self._crop
        if self._turns == 0:
            return Box(left - x0, y1 - top, right - x0, y1 - bottom)
        if self._turns == 1:
            return Box(y1 - top, x1 - right, y1 - bottom, x1 - left)
        if self._turns == 2:
            return Box(x1 - right, bottom - y0, x1 - left, top - y0)
        return Box(bottom - y0, left - x0, top - y0, right - x0)

    def _quarter_turns(self) -> int:
        samples = range(0, len(self._text), max(1, len(self._text) // 24))
        angles = (
            raw.FPDFText_GetCharAngle(self._text_page, index)
            for index in samples
            if not self._text[index].isspace()
        )
        turns = Counter(round(angle / (math.pi / 2)) % 4 for angle in angles if angle >= 0)
        return turns.most_common(1)[0][0] if turns else 0

    def _style(self, index: int) -> tuple[bool, bool]:
        self._font.value = b""
        raw.FPDFText_GetFontInfo(self._text_page, index, self._font, len(self._font), None)
        name = self._font.value
        bold = bool(_BOLD_FONT.search(name))
        bold = bold or raw.FPDFText_GetFontWeight(self._text_page, index) == 700
        return bold, bool(_ITALIC_FONT.search(name))


def _joined(pieces: Iterator[Box]) -> list[Box]:
    rules: list[Box] = []
    for piece in sorted(pieces, key=lambda box: (round(box.top), box.left)):
        last = rules[-1] if rules else None
        if last and round(last.top) == round(piece.top) and piece.left - last.right < 1:
            rules[-1] = Box.around((last, piece))
        else:
            rules.append(piece)
    return rules
