"""A period wraps in a narrow header cell: "Six months ended June" over "30" is no row of 30."""

import re
from dataclasses import replace

from tieout.domain.document import Box
from tieout.ingest.readers.pdf.layout import Line, Page, Phrase, Word
from tieout.text.date_spelling import MONTH

_PERIOD = re.compile(rf"(?:\S+ ){{1,4}}end(?:ed|ing) {MONTH}\.? \d\d?,?", re.I)
_DAY = re.compile(r"\d\d?,?")


def with_whole_periods(page: Page) -> Page:
    """Puts wrapped periods on their last line, if it has a bare day or a period that fits."""
    lines = page.lines[:1]
    for lower in page.lines[1:]:
        lines[-1:] = _unwrapped(lines[-1], lower)
    return replace(page, lines=lines)


def _unwrapped(upper: Line, lower: Line) -> list[Line]:
    if "end" not in upper.text.lower() or lower.gap_below(upper) > 0.4:
        return [upper, lower]
    pairs = [(a, b) for a in upper.phrases for b in lower.phrases if _wraps(a, b, lower.height)]
    has_day = any(_DAY.fullmatch(rest.text) for _, rest in pairs)
    if not has_day and not any(_PERIOD.fullmatch(phrase.text) for phrase in lower.phrases):
        return [upper, lower]
    above, below = list(upper.words), list(lower.words)
    for start, rest in pairs:
        left, _, right, _ = Box.around((start.box, rest.box))
        box = Box(left, rest.box.top, right, rest.box.bottom)
        above, below = _without(start, above), _without(rest, below)
        below.append(Word(f"{start.text} {rest.text}", box, start.bold))
    below.sort(key=lambda word: word.box.left)
    return [Line(words) for words in (above, below) if words]


def _wraps(start: Phrase, rest: Phrase, height: float) -> bool:
    offset = min(abs(start.centre - rest.centre), abs(start.box.right - rest.box.right))
    return offset < 0.5 * height and bool(_PERIOD.fullmatch(f"{start.text} {rest.text}"))


def _without(phrase: Phrase, words: list[Word]) -> list[Word]:
    return [word for word in words if not phrase.box.left <= word.box.left < phrase.box.right]
