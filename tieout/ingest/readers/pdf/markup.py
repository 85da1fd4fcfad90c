"""What a page's annotations and form fields show, and what they do to the print beneath them."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from itertools import pairwise

import numpy as np
import pypdfium2 as pdfium
import pypdfium2.raw as raw

from tieout.domain.document import Box
from tieout.ingest.readers.pdf.annotations import Annotation, annotations_of
from tieout.ingest.readers.pdf.drawings import THICKEST_RULE
from tieout.ingest.readers.pdf.frame import Frame, boxes
from tieout.ingest.readers.pdf.glyphs import Glyphs
from tieout.ingest.readers.pdf.layout import Word
from tieout.ingest.readers.pdf.objects import ON_PAGE, PageObjects
from tieout.ingest.readers.pdf.visibility import Overlay, SortedText, sort_text

_HIDE_NOTHING = {
    raw.FPDF_ANNOT_TEXT,
    raw.FPDF_ANNOT_HIGHLIGHT,
    raw.FPDF_ANNOT_UNDERLINE,
    raw.FPDF_ANNOT_SQUIGGLY,
    raw.FPDF_ANNOT_STRIKEOUT,
    raw.FPDF_ANNOT_CARET,
    raw.FPDF_ANNOT_FILEATTACHMENT,
    raw.FPDF_ANNOT_SOUND,
}
_PENS = {raw.FPDF_ANNOT_INK, raw.FPDF_ANNOT_LINE, raw.FPDF_ANNOT_POLYLINE}
_TICKED = "☒"


@dataclass(slots=True)
class Markup:
    """`fields` are the words of filled fields. `notes` are those of each other annotation."""

    overlay: Overlay = field(default_factory=Overlay)
    fields: list[Word] = field(default_factory=list)
    notes: list[list[Word]] = field(default_factory=list)
    hidden: list[list[Word]] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class _Painted:
    """An annotation whose appearance may hold text."""

    index: int
    box: Box
    is_field: bool


@contextmanager
def marks_switched_off(page: pdfium.PdfPage) -> Iterator[None]:
    """Without highlights, sticky notes and the like, which a reader looks through or past."""
    flags = {each.index: each.flags for each in annotations_of(page) if each.kind in _HIDE_NOTHING}
    _set_flags(page, dict.fromkeys(flags, raw.FPDF_ANNOT_FLAG_HIDDEN))
    try:
        yield
    finally:
        _set_flags(page, flags)


def read_markup(page: pdfium.PdfPage, number: int, frame: Frame) -> Markup:
    markup, painted = Markup(), []
    overlay = markup.overlay
    for annotation in annotations_of(page):
        if annotation.kind in (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP):
            continue
        (box,) = boxes(frame.upright(annotation.rectangle))
        if not annotation.is_on_screen:
            continue
        if annotation.kind == raw.FPDF_ANNOT_STRIKEOUT:
            overlay.struck += boxes(frame.upright(annotation.marked_areas))
        if annotation.kind in _HIDE_NOTHING:
            continue
        overlay.covers.append(box)
        if annotation.kind in _PENS and _is_fine_pen(annotation):
            overlay.pen_strokes += _segments(annotation, frame)
        is_widget = annotation.kind == raw.FPDF_ANNOT_WIDGET
        if is_widget and _is_button(annotation):
            if annotation.text("AS") not in ("", "Off"):
                markup.fields.append(Word(_TICKED, box))
        else:
            # PDFium draws an annotation whatever its layer, so such a field is not trusted.
            is_field = is_widget and annotation.text("FT") != "Sig" and not annotation.has("OC")
            painted.append(_Painted(annotation.index, box, is_field))
    if painted:
        _add_text(markup, _text_shown(page, number, frame, painted), painted)
    return markup


def _is_fine_pen(annotation: Annotation) -> bool:
    """A marker is broad or translucent, and hides only what cannot be seen through it."""
    return annotation.pen_width <= THICKEST_RULE and annotation.number("CA", 1) > 0.9


def _is_button(widget: Annotation) -> bool:
    """A tick is a letter of a symbol font, and would be read as "4" or "8"."""
    return widget.text("FT") == "Btn" or (widget.has("AS") and not widget.text("FT"))


def _segments(annotation: Annotation, frame: Frame) -> Iterator[tuple[float, float, float, float]]:
    for stroke in annotation.pen_strokes:
        points = frame.upright([(x, y, x, y) for x, y in stroke])[:, :2].tolist()
        yield from ((*start, *end) for start, end in pairwise(points))


def _text_shown(
    page: pdfium.PdfPage, number: int, frame: Frame, painted: Sequence[_Painted]
) -> SortedText:
    """PDFium reads text only from a page's content, so a copy has the annotations flattened."""
    with closing(pdfium.PdfDocument.new()) as scratch:
        scratch.import_pages(page.pdf, [number - 1])
        with closing(scratch[0]) as copy:
            own_objects = raw.FPDFPage_CountObjects(copy.raw)
            others = set(range(raw.FPDFPage_GetAnnotCount(copy.raw)))
            for index in sorted(others - {each.index for each in painted}, reverse=True):
                raw.FPDFPage_RemoveAnnot(copy.raw, index)
            raw.FPDFPage_Flatten(copy.raw, raw.FLAT_NORMALDISPLAY)
        with closing(scratch[0]) as flat:
            flat.set_mediabox(*frame.crop)
            objects = PageObjects(flat)
            added = np.flatnonzero(objects.parents == ON_PAGE)[own_objects:]
            objects.drop_texts_before(added[0] if len(added) else len(objects.handles))
            with closing(flat.get_textpage()) as text_page:
                return sort_text(objects, Glyphs(flat, text_page, frame), Overlay())


def _add_text(markup: Markup, text: SortedText, painted: Sequence[_Painted]) -> None:
    words: dict[_Painted, list[Word]] = {}
    for word in (*text.words, *text.sideways):
        x, y = (word.box.left + word.box.right) / 2, (word.box.top + word.box.bottom) / 2
        owner = min(reversed(painted), key=lambda each: _distance(each.box, x, y))
        words.setdefault(owner, []).append(word)
    for owner, own in words.items():
        if owner.is_field:
            markup.fields += _uncombed(own)
        else:
            markup.notes.append(own)
    markup.overlay.words += [word.box for word in text.words]
    markup.hidden += text.hidden


def _distance(box: Box, x: float, y: float) -> float:
    return max(box.left - x, x - box.right, box.top - y, y - box.bottom, 0)


def _uncombed(words: list[Word]) -> list[Word]:
    """A comb field has a box for each character of its one value."""
    is_comb = len(words) > 1 and all(len(word.text) == 1 for word in words)
    if not is_comb or len({round(word.box.bottom) for word in words}) > 1:
        return words
    text = "".join(word.text for word in sorted(words, key=lambda word: word.box))
    return [replace(words[0], text=text, box=Box.around(word.box for word in words))]


def _set_flags(page: pdfium.PdfPage, flags: dict[int, int]) -> None:
    if flags:
        for annotation in annotations_of(page):
            if annotation.index in flags:
                annotation.set_flags(flags[annotation.index])
