"""Words, lines and pages. Distances are judged in line heights."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass, field, replace
from functools import cached_property
from itertools import pairwise
from operator import attrgetter, sub

from tieout.domain.document import Box, Paragraph
from tieout.ingest.readers.pdf.phrases import PHRASE_GAP, Phrase, Word, phrases_of

__all__ = ["ANCHOR", "LIST_MARKER", "Line", "Page", "Phrase", "Word", "group_lines"]

ANCHOR = "\ufffc"  # The word that holds a ruled table's place in the reading order.
LIST_MARKER = re.compile(
    r"[•●○▪■□◦·‣›»►▶✓✔☐☑☒§o*†‡–—\ue000-\uf8ff-]+|\(?(?:\d\d?|[a-zA-Z]|[ivx]{1,4})[.)]"
)
_TOUCHING = 0.06
_TEXT, _BOX = attrgetter("text"), attrgetter("box")
_FOOTNOTE = re.compile(r"(?:\(?(?:\d\d?(?!\d)|[a-z])\)?,?|[*†‡])+")
_STRAY_LETTER = re.compile(r"[b-np-wyz]")


class Line:
    """`main` is the box of its longest word, and `gaps` holds the space between its words."""

    def __init__(self, words: Sequence[Word]) -> None:
        self.words = words
        texts, boxes = list(map(_TEXT, words)), list(map(_BOX, words))
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        self.lefts: Sequence[float] = lefts
        self.box: Box = Box(self.lefts[0], min(tops), max(rights), max(bottoms))
        self.main: Box = boxes[texts.index(max(texts, key=len))]
        self.height: float = self.main.bottom - self.main.top
        self.gaps: list[float] = list(map(sub, self.lefts[1:], rights))
        self.has_wide_gap = max(self.gaps, default=0) > PHRASE_GAP * self.height
        self.is_justified = self.has_wide_gap and self._is_stretched()
        self.has_raised_word = min(bottoms) < self.main.bottom - 0.15 * self.height
        self.text = " ".join(texts)
        self.bold = words[0].bold and words[-1].bold
        self.italic = words[0].italic and words[-1].italic

    def gap_below(self, above: "Line") -> float:
        return (self.main.top - above.main.bottom) / min(self.height, above.height)

    def is_title_to(self, height: float) -> bool:
        """Whether it is set larger than text of this height, and has its line to itself."""
        return self.height > 1.15 * height and not self.has_wide_gap

    def runs(self, gap: float) -> list[Sequence[Word]]:
        """Its words, cut wherever they stand further apart than `gap` line heights."""
        limit = gap * self.height
        cuts = [index for index, space in enumerate(self.gaps, start=1) if space > limit]
        return [self.words[start:end] for start, end in pairwise([0, *cuts, None])]

    def is_mark(self, word: Word) -> bool:
        """Whether a word is a raised footnote mark."""
        raised = word.box.bottom < self.main.bottom - 0.15 * self.height
        return raised and word.height < 0.9 * self.height and bool(_FOOTNOTE.fullmatch(word.text))

    @property
    def has_cells(self) -> bool:
        """Whether it has a wide gap that does not just follow a bullet."""
        if not self.has_wide_gap or self.is_justified:
            return False
        is_item = LIST_MARKER.fullmatch(self.words[0].text)
        return not is_item or max(self.gaps[1:], default=0) > PHRASE_GAP * self.height

    def _is_stretched(self) -> bool:
        """Whether its wide gaps are the stretched spaces of a sentence."""
        gaps = self.gaps[1:] if len(self.words[0].text) == 1 else self.gaps
        if len(gaps) < 3 or (widest := max(gaps)) - min(gaps) > 0.12 * self.height:
            return False
        lower_case = len({word.text for word in self.words if word.text[0].islower()})
        return widest < 2 * self.height and 3 * lower_case >= len(gaps)

    @cached_property
    def phrases(self) -> list[Phrase]:
        words = self.words
        if self.has_raised_word:
            words = [word for word in words if not self.is_mark(word)] or words
        if self.has_wide_gap and not self.is_justified:
            return phrases_of(words, self.height)
        return [Phrase.of(words)]


@dataclass(frozen=True, slots=True)
class Page:
    """`rules` and `walls` are its horizontal and vertical lines, with touching pieces joined.

    `asides` are texts that stand at an angle to the rest. It was held turned to the left by so
    many quarter `turns`.

    `apart` holds its hidden text and that of its annotations, which are no part of its lines.
    `recognised` are the boxes of words that another program's OCR left with a picture, and it
    `is_scan` if most of its words are such. `struck` are the boxes of words that are struck out.
    """

    number: int
    width: float
    lines: list[Line]
    rules: list[Box]
    height: float = 0.0
    asides: list[Word] = field(default_factory=list)
    walls: list[Box] = field(default_factory=list)
    shades: list[Box] = field(default_factory=list)
    curves: list[Box] = field(default_factory=list)
    _: KW_ONLY
    turns: int = 0
    apart: Sequence[Paragraph] = ()
    recognised: Sequence[Box] = ()
    is_scan: bool = False
    struck: Sequence[Box] = ()
    picture_area: float = 0.0


def group_lines(words: Iterable[Word]) -> list[Line]:
    """Lines from top to bottom, whatever order the file draws its words in."""
    rows: list[list[Word]] = []
    overlapping = []
    top = bottom = 0.0
    for word in sorted(words, key=lambda word: word.box[1] + word.box[3]):
        _, its_top, _, its_bottom = word.box
        if its_top == top and its_bottom == bottom and rows:
            rows[-1].append(word)
            continue
        height, shared = its_bottom - its_top, min(bottom, its_bottom) - max(top, its_top)
        if rows and shared > 0.5 * min(bottom - top, height):
            rows[-1].append(word)
            if bottom - top < height < 1.7 * (bottom - top):
                top, bottom = its_top, its_bottom
        else:
            if rows and its_top < bottom + 0.15 * height:
                overlapping.append(len(rows))
            rows.append([word])
            top, bottom = its_top, its_bottom
    for index in overlapping:
        _lower_marks(rows[index - 1], rows[index])
    return [_mended(Line(sorted(row, key=_BOX))) for row in rows if row]


def _mended(line: Line) -> Line:
    is_whole = min(line.gaps, default=line.height) > 2 * _TOUCHING * line.height
    if is_whole and len(line.words[-1].text) > 1:
        return line
    return Line(_join_touching(_levelled(line).words))


def _lower_marks(above: list[Word], row: list[Word]) -> None:
    """A raised mark belongs to the word that it touches, however near the line above is."""
    _, top, _, bottom = row[len(row) // 2].box
    small = 0.85 * (bottom - top)
    for mark in [w for w in above if w.box[3] > top and w.box[3] - w.box[1] < small]:
        if _FOOTNOTE.fullmatch(mark.text) and any(_bears(word, mark) for word in row):
            above.remove(mark)
            row.append(mark)


def _bears(word: Word, mark: Word) -> bool:
    gap = min(abs(mark.box.left - word.box.right), abs(word.box.left - mark.box.right))
    is_beside = gap < 0.4 * word.height and mark.box.bottom > word.box.top + 0.15 * word.height
    return is_beside and mark.height < 0.85 * word.height


def _levelled(line: Line) -> Line:
    """Where some letters come from a font of other heights, "F inan c ial" is still one word."""
    ragged = sum(
        len(letter.text) == 1
        and letter.text.isalpha()
        and rest.text[0].islower()
        and not letter.ends_in_space
        and rest.box.left - letter.box.right < 2 * _TOUCHING * rest.height
        and abs(rest.box.bottom - letter.box.bottom) > 0.1 * rest.height
        for letter, rest in pairwise(line.words)
    )
    if ragged < 2:
        return line
    _, top, _, bottom = max(line.words, key=lambda word: word.height).box
    return Line([replace(w, box=Box(w.box.left, top, w.box.right, bottom)) for w in line.words])


def _join_touching(words: Sequence[Word]) -> list[Word]:
    """Mend words that the file draws in pieces, and drop those it draws twice to look bold."""
    joined = [words[0]]
    last, final = words[0], words[-1]
    for word in words[1:]:
        left, top, right, bottom = last.box
        height, start = bottom - top, word.box[0]
        is_level = abs(word.box.bottom - bottom) < 0.3 * height
        if is_level and start - left < 0.15 * height and word.text == last.text:
            continue
        reach = 0 if last.ends_in_space else _TOUCHING
        # A link anchor can push a title's last letter away: "Balance Shee t".
        if word is final and word.bold and _STRAY_LETTER.fullmatch(word.text):
            reach = PHRASE_GAP
        # On a turned page PDFium takes kerning for a space: "T otal".
        is_kerned = 0.02 < (right - start) / height < 0.15 and word.text.islower()
        # Slanted letters reach over a space that is really there.
        is_kerned = is_kerned and not (last.italic and last.ends_in_space and last.text[1:])
        is_near = is_kerned or abs(start - right) < reach * height
        if is_near and abs(word.box.bottom - bottom) < 0.1 * height:
            box = Box.around((last.box, word.box))
            last = Word(last.text + word.text, box, last.bold, last.italic, word.ends_in_space)
            joined[-1] = last
        else:
            joined.append(last := word)
    return joined
