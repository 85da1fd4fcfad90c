"""Words for the table finder, with the boxes that a text layer would have given them."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from statistics import fmean

from tieout.domain.document import Box
from tieout.ingest.readers.pdf.layout import Word
from tieout.ingest.readers.pdf.ocr.figures import checked
from tieout.ingest.readers.pdf.ocr.ink import Blot
from tieout.ingest.readers.pdf.ocr.runs import Run
from tieout.ingest.readers.pdf.ocr.sizes import Face, boldness, measure, settled_sizes
from tieout.ingest.readers.pdf.ocr.tokens import tokens_of
from tieout.models.ocr import Character, Pixels

# A font's line, and the room beside its letters, in heights of a capital.
_ASCENT, _DESCENT, _BEARING = 1.3, 0.32, 0.05
_SPECK = re.compile(r"^[.·'‘’`、。]$|(?<=\w)[·、。]$")
_DOLLAR = re.compile(r"^\.?[S$](?:\.$|$|(?=\(|\d+[.,]\d))")
_COLUMN_REACH = 20
_CELL_TEXT = re.compile(r"[$€£¥(]*[\d.,]*[%)]*")


@dataclass(frozen=True, slots=True)
class Print:
    """A run of print, read and measured."""

    run: Run
    characters: Sequence[Character]
    face: Face
    bold: bool = False

    @property
    def text(self) -> str:
        return "".join(character.text for character in self.characters)

    def word(self, text: str, left: float, right: float, scale: float) -> Word:
        baseline, size = self.face.baseline, self.face.size
        room = _BEARING * size
        edges = (left - room, baseline - _ASCENT * size, right + room, baseline + _DESCENT * size)
        return Word(text, Box(*(edge / scale for edge in edges)), self.bold, ends_in_space=True)


def prints_of(
    runs: Sequence[Run], readings: Sequence[Sequence[Character]], pixels: Pixels
) -> list[Print]:
    prints = [
        Print(run, characters, measure(run, characters, pixels))
        for run, characters in zip(runs, readings, strict=True)
        if _is_print(run, characters)
    ]
    marks = [each for each in prints if each.run.is_raised]
    text = [each for each in prints if not each.run.is_raised]
    if not text:
        return []
    faces = [each.face for each in text]
    sizes = settled_sizes(faces)
    text = [
        replace(each, face=replace(each.face, size=size), bold=bold)
        for each, size, bold in zip(text, sizes, boldness(faces, sizes), strict=True)
    ]
    return marks + [_weighed_with_next(each, text) for each in text]


def _weighed_with_next(printed: Print, prints: Sequence[Print]) -> Print:
    """A note's number has too little ink to show that it is as bold as the title after it."""
    if len(printed.characters) > 3 or printed.bold:
        return printed
    end, face = printed.run.box.right, printed.face
    is_bold = any(
        other.bold
        and 0 < other.run.box.left - end < 6 * face.size
        and abs(other.face.baseline - face.baseline) < face.size / 2
        for other in prints
    )
    return replace(printed, bold=is_bold)


def _is_print(run: Run, characters: Sequence[Character]) -> bool:
    """The recogniser makes letters of anything, a staple or a signature too, but not with ease."""
    confidence = fmean([character.confidence for character in characters] or [0])
    text = "".join(character.text for character in characters)
    if not run.is_stray or _DOLLAR.fullmatch(text):
        return confidence > 0.5
    return confidence > 0.9 and (len(text) > 2 or _is_cell_text(text))


def words_of(prints: Sequence[Print], scale: float) -> Iterator[tuple[Word, bool]]:
    """Each word, and whether it is a figure in doubt."""
    has_dollars = any("$" in printed.text for printed in prints)
    for printed in prints:
        tokens = tokens_of(printed.run, printed.characters)
        for token in tokens:
            text, in_doubt = checked(token, printed.face, stands_alone=len(tokens) == 1)
            if printed.run.is_raised:
                text = re.sub(r"[\u2e80-\u9fff★☆]", "*", text)  # An asterisk, out of its place.
            if has_dollars and len(tokens) <= 2 and token is tokens[0]:
                text = _DOLLAR.sub("$", text) if _is_cell_text(printed.text) else text
            if text := _SPECK.sub("", text):
                yield printed.word(text, token.left, token.right, scale), in_doubt


def _is_cell_text(text: str) -> bool:
    return bool(_CELL_TEXT.fullmatch(_DOLLAR.sub("$", text)))


def dash_words(dashes: Sequence[Blot], prints: Sequence[Print], scale: float) -> Iterator[Word]:
    """A dash for nil is level with some print, and in a column of figures. A scratch is not."""
    figures = [printed.run.box for printed in prints if _is_cell_text(printed.text)]
    for dash in dashes:
        level = [p for p in prints if 0.1 < (p.face.baseline - dash.middle) / p.face.size < 0.75]
        if not level:
            continue
        beside = min(level, key=lambda each: abs(each.run.box.right - dash.box.left))
        left, top, right, _ = dash.box
        reach, size = _COLUMN_REACH * beside.face.size, beside.face.size
        column = [*figures, *(other.box for other in dashes if other is not dash)]
        if any(
            b.left - size < right and left < b.right and abs(b.top - top) < reach for b in column
        ):
            yield beside.word("—" if dash.width > size else "-", left, right, scale)
