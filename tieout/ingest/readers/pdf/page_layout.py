"""From a PDFium page to the lines that a person sees on it, and the text that is kept apart."""

from collections.abc import Iterator, Sequence
from contextlib import closing

import pypdfium2 as pdfium

from tieout.domain.document import Box, Mark, Paragraph
from tieout.ingest.readers.pdf.drawings import Drawing, read_drawing
from tieout.ingest.readers.pdf.glyphs import Glyphs, turned_headers
from tieout.ingest.readers.pdf.layout import Line, Page, Word, group_lines
from tieout.ingest.readers.pdf.markup import marks_switched_off, read_markup
from tieout.ingest.readers.pdf.objects import PageObjects
from tieout.ingest.readers.pdf.visibility import sort_text

_PARAGRAPH_GAP = 0.6


def read_page(page: pdfium.PdfPage, number: int) -> Page:
    objects = PageObjects(page)
    with closing(page.get_textpage()) as text_page:
        glyphs = Glyphs(page, text_page)
        glyphs.find_lost_spaces(objects)
        frame = glyphs.frame
        markup = read_markup(page, number, frame)
        with marks_switched_off(page):
            text = sort_text(objects, glyphs, markup.overlay)
    headers, asides = turned_headers(text.sideways)
    lines = group_lines([*text.words, *markup.fields, *headers])
    has_table = sum(line.has_cells for line in lines) >= 2
    drawing = read_drawing(objects, frame) if has_table else Drawing([], [], [], [])
    width, height = frame.size
    apart = [
        *_paragraphs(number, frame.size, markup.notes, "annotation"),
        *_paragraphs(number, frame.size, [*text.hidden, *markup.hidden], "hidden"),
    ]
    return Page(
        number,
        width,
        lines,
        drawing.rules,
        height,
        asides,
        *drawing[1:],
        turns=frame.turns,
        apart=apart,
        recognised=text.recognised,
        is_scan=text.is_scan,
        struck=text.struck,
        picture_area=objects.picture_area,
    )


def _paragraphs(
    number: int, size: tuple[float, float], groups: Sequence[Sequence[Word]], mark: Mark
) -> Iterator[Paragraph]:
    """Words of different groups may lie on each other, and never share a paragraph."""
    for words in groups:
        for lines in _runs_of_prose(group_lines(words)):
            box = Box.around(line.box for line in lines)
            is_on_page = min(box[2:]) > 0 and box.left < size[0] and box.top < size[1]
            text = " ".join(line.text for line in lines)
            if any(map(str.isalnum, text)):
                yield Paragraph(number, text, box if is_on_page else None, (mark,))


def _runs_of_prose(lines: Sequence[Line]) -> list[list[Line]]:
    runs: list[list[Line]] = []
    for line in lines:
        above = runs[-1][-1] if runs else None
        is_prose = above and not above.has_cells and not line.has_cells
        if above and is_prose and line.gap_below(above) < _PARAGRAPH_GAP:
            runs[-1].append(line)
        else:
            runs.append([line])
    return runs
