"""Words, phrases and lines on a page. Distances are judged in line heights."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from tieout.domain.document import Box
from tieout.text.numbers import looks_like_figure
from tieout.text.units import CURRENCY, is_unit_note

_PHRASE_GAP = 0.55
_TOUCHING = 0.06
_OPENER = re.compile(rf"{CURRENCY} ?\(?|\(")
_CLOSER = re.compile(r"\)%?|%\)?|pp?ts?\.?|bps|\([a-z]\)|\*+")
_FOOTNOTE = re.compile(r"(?:\(?(?:\d\d?|[a-z])\)?,?|[*†‡])+")
_STRAY_LETTER = re.compile(r"[b-np-wyz]")
_YEAR = re.compile(r"(?:\d\d?\.\d\d?\.)?(?:19|20)\d\d(?: ?(?:\(\w\)|\*+))*")


@dataclass(slots=True)
class Word:
    text: str
    box: Box
    bold: bool = False
    italic: bool = False
    ends_in_space: bool = False

    @property
    def height(self) -> float:
        return self.box.bottom - self.box.top


@dataclass(slots=True)
class Phrase:
    """Words that stand together: a label, a header, or a figure with its signs."""

    text: str
    box: Box

    @property
    def centre(self) -> float:
        return (self.box.left + self.box.right) / 2

    @property
    def is_year(self) -> bool:
        return bool(_YEAR.fullmatch(self.text))

    @property
    def is_figure(self) -> bool:
        text = self.text
        if text.count("(") != text.count(")") or not looks_like_figure(text):
            return False
        return not ("000" in text and is_unit_note(text))


class Line:
    def __init__(self, words: Sequence[Word]) -> None:
        self.words = words
        self.box = Box.around(word.box for word in words)
        self._main = max(words, key=lambda word: len(word.text)).box
        self.height = self._main.bottom - self._main.top
        self.text = " ".join(word.text for word in words)
        self.bold = words[0].bold and words[-1].bold
        self.italic = words[0].italic and words[-1].italic

    def gap_below(self, above: "Line") -> float:
        return (self._main.top - above._main.bottom) / min(self.height, above.height)

    @cached_property
    def has_wide_gap(self) -> bool:
        limit = _PHRASE_GAP * self.height
        return any(b.box.left - a.box.right > limit for a, b in pairwise(self.words))

    @cached_property
    def phrases(self) -> list[Phrase]:
        words = [word for word in self.words if not self._is_raised_mark(word)] or self.words
        phrases = [Phrase(words[0].text, words[0].box)]
        for word, following in zip(words[1:], [*words[2:], None], strict=False):
            last = phrases[-1]
            glue = self._glue(last, word, following)
            if glue is None:
                phrases.append(Phrase(word.text, word.box))
            else:
                last.text += glue + word.text
                last.box = Box.around((last.box, word.box))
        return phrases

    def _glue(self, last: Phrase, word: Word, following: Word | None) -> str | None:
        """What joins a word to the phrase before it; None if it starts a new one."""
        gap = (word.box.left - last.box.right) / self.height
        if _OPENER.fullmatch(last.text) and looks_like_figure(word.text):
            return " " if last.text.isalpha() else ""
        if _CLOSER.fullmatch(word.text) and gap < 1.5 and looks_like_figure(last.text):
            return "" if word.text[0] in ")%" else " "
        if gap > _PHRASE_GAP:
            return None
        if _OPENER.fullmatch(word.text) and following:
            # A "$" can stand nearer to the previous column than to its own figure.
            apart = following.box.left - word.box.right > _PHRASE_GAP * self.height
            return None if apart or looks_like_figure(last.text) else " "
        if self.has_wide_gap and looks_like_figure(last.text) and looks_like_figure(word.text):
            one_figure = gap < 0.35 and looks_like_figure(f"{last.text} {word.text}")
            return " " if one_figure else None
        return " "

    def _is_raised_mark(self, word: Word) -> bool:
        raised = word.box.bottom < self._main.bottom - 0.15 * self.height
        return raised and word.height < 0.9 * self.height and bool(_FOOTNOTE.fullmatch(word.text))


@dataclass(frozen=True, slots=True)
class Page:
    """`rules` are the horizontal lines drawn on it, with touching pieces joined."""

    number: int
    width: float
    lines: list[Line]
    rules: list[Box]
    is_image: bool = False


def group_lines(words: Iterable[Word]) -> list[Line]:
    """Lines from top to bottom, whatever order the file draws its words in."""
    rows: list[list[Word]] = []
    top = bottom = 0.0
    for word in sorted(words, key=lambda word: word.box.top + word.box.bottom):
        shared = min(bottom, word.box.bottom) - max(top, word.box.top)
        if rows and shared > 0.5 * min(bottom - top, word.height):
            rows[-1].append(word)
            if bottom - top < word.height < 1.7 * (bottom - top):
                top, bottom = word.box.top, word.box.bottom
        else:
            rows.append([word])
            top, bottom = word.box.top, word.box.bottom
    return [Line(_join_touching(sorted(row, key=lambda word: word.box.left))) for row in rows]


def _join_touching(words: list[Word]) -> list[Word]:
    """Mend words that the file draws in pieces, and drop those it draws twice to look bold."""
    joined = words[:1]
    for word in words[1:]:
        last = joined[-1]
        gap = (word.box.left - last.box.right) / last.height
        if word.text == last.text and word.box.left - last.box.left < 0.15 * last.height:
            continue
        # A link anchor can push a title's last letter away: "Balance Shee t".
        is_stray = word is words[-1] and word.bold and bool(_STRAY_LETTER.fullmatch(word.text))
        reach = _PHRASE_GAP if is_stray else 0 if last.ends_in_space else _TOUCHING
        if abs(gap) < reach and abs(word.box.bottom - last.box.bottom) < 0.1 * last.height:
            last.text += word.text
            last.box, last.ends_in_space = Box.around((last.box, word.box)), word.ends_in_space
        else:
            joined.append(word)
    return joined
