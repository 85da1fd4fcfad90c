"""Words that stand together on a line: a label, a header, or a figure with its signs."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from tieout.domain.document import Box
from tieout.text.numbers import looks_like_figure
from tieout.text.units import CURRENCY, is_unit_note

PHRASE_GAP = 0.55
_OPENER = re.compile(rf"{CURRENCY} ?\(?|\(")
_CLOSER = re.compile(r"\)%?|%\)?|pp?ts?\.?|bps|\([a-z]\)|\*+")
_DASHES = ("-", "–")
_FIGURE_END = re.compile(r"[\d)%—-]")
_YEAR = re.compile(
    r"(?:(?:\d\d?[./]){1,2})?(?:19|20)\d\d(?: ?(?:\(\w\)|\*+))*|\d\d\.\d\d\.\d\d(?!\d)"
    r"|(?:(?:1[3-9]|2\d|3[01])\.[1-9]|1\.(?:[147]|10))\.(?:1[5-9]|[23]\d)"
    r"|(?:[12]\d|3[01])[./](?:0?[1-9]|1[0-2])[./]\d\d|(?:0?[1-9]|1[0-2])/(?:[12]\d|3[01])/\d\d"
)


@dataclass(slots=True)
class Word:
    text: str
    box: Box
    bold: bool = False
    italic: bool = False
    ends_in_space: bool = False

    @property
    def height(self) -> float:
        return self.box[3] - self.box[1]


@dataclass(slots=True, eq=False)
class Phrase:
    text: str
    box: Box
    bold: bool = False

    @classmethod
    def of(cls, words: Sequence[Word]) -> "Phrase":
        box = Box.around([word.box for word in words]) if words[1:] else words[0].box
        return cls(" ".join([word.text for word in words]), box, words[0].bold)

    @property
    def centre(self) -> float:
        return (self.box.left + self.box.right) / 2

    @property
    def is_year(self) -> bool:
        return is_year(self.text)

    @property
    def is_figure(self) -> bool:
        return is_figure(self.text)


def is_year(text: str) -> bool:
    return bool(_YEAR.fullmatch(text))


@lru_cache(maxsize=4096)
def is_figure(text: str) -> bool:
    if text.count("(") != text.count(")") or not _is_numeric(text):
        return False
    return not ("000" in text and is_unit_note(text))


_is_numeric = lru_cache(maxsize=4096)(looks_like_figure)


def phrases_of(words: Sequence[Word], height: float) -> list[Phrase]:
    words = list(_with_dollars_apart(words))
    phrases = [Phrase(words[0].text, words[0].box, words[0].bold)]
    for word, following in zip(words[1:], [*words[2:], None], strict=False):
        last = phrases[-1]
        glue = _glue(last, word, following, height)
        if glue is None:
            phrases.append(Phrase(word.text, word.box, word.bold))
        else:
            (left, top, right, bottom), box = last.box, word.box
            last.text += glue + word.text
            last.box = Box(left, min(top, box[1]), max(right, box[2]), max(bottom, box[3]))
    return phrases


def _with_dollars_apart(words: Sequence[Word]) -> Iterator[Word]:
    """In a tight table a figure touches the next one's sign: "(1.3)$  21.2"."""
    for word in words:
        if word.text[-1] == "$" and word is not words[-1] and _FIGURE_END.match(word.text[-2:]):
            left, top, right, bottom = word.box
            cut = right - (right - left) / len(word.text)
            yield Word(word.text[:-1], Box(left, top, cut, bottom), word.bold)
            yield Word("$", Box(cut, top, right, bottom), word.bold)
        else:
            yield word


def _glue(last: Phrase, word: Word, following: Word | None, height: float) -> str | None:
    """What joins a word to the phrase before it; None if it starts a new one."""
    gap = (word.box[0] - last.box[2]) / height
    if gap <= PHRASE_GAP and word.text.islower() and word.text.isalpha():
        return " "
    if _OPENER.fullmatch(last.text) and _is_numeric(word.text) and not is_year(word.text):
        return " " if last.text.isalpha() else ""
    if gap < 1.5 and _CLOSER.fullmatch(word.text) and _is_numeric(last.text):
        return "" if word.text[0] in ")%" else " "
    if gap > PHRASE_GAP:
        return None
    if following and _OPENER.fullmatch(word.text):
        return None if _opens_next(last, word, following, height) else " "
    is_range = word.text in _DASHES or last.text[-2:].lstrip() in _DASHES
    if is_range and gap < 0.4 and last.text not in _DASHES:
        return " "
    if _is_numeric(last.text) and _is_numeric(word.text):
        return " " if gap < 0.4 and _is_numeric(f"{last.text} {word.text}") else None
    return " "


def _opens_next(last: Phrase, sign: Word, following: Word, height: float) -> bool:
    """A "$" can stand nearer to the previous column than to its own figure; "€" ends "Mio €"."""
    apart = following.box.left - sign.box.right > PHRASE_GAP * height
    if sign.text[-1] in "$(":
        return apart or _is_numeric(last.text)
    is_spaced_as_word = sign.box.left - last.box.right < 0.35 * height
    return (apart or _is_numeric(last.text)) and not is_spaced_as_word
