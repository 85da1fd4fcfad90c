"""Lines of characters set as a page of words, so that the PDF reader's layout rules apply."""

import re
from collections.abc import Sequence

from tieout.domain.document import Box
from tieout.ingest.readers.pdf.layout import Line, Page, Word
from tieout.text.clean import tidy

_LINE_HEIGHT = 10.0
# So narrow that one space joins the words of a phrase, and two part them.
_CHARACTER = 3.0
_BLANK_LINE = 7.0
_WIDEST_WRAP = 140
_RULE = re.compile(r"[-=_─━═]{2,}")
_LEADER = re.compile(r"(?:\.{2}| \. )(?: ?\.)++|(?<=\w)\.{2}(?= )")
_WORD = re.compile(r"[^ ]+")
# Where one space is all that parts two headers: "October 30, October 29,".
_HEADER_END = re.compile(
    r"(?: \d\d?,|\b\d{4})(?= (?:Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\w*\.? \d)"
    r"|(?i:\bended(?= (?:three|six|nine|twelve|year)\b))"
)
_MARKED_HEADING = re.compile(r"#{1,6}(?= +\w)")
_SMALL_WORDS = {"a", "an", "and", "at", "by", "for", "from", "in", "of", "on", "the", "to", "with"}


def typeset(number: int, texts: Sequence[str]) -> tuple[Page, list[float]]:
    """The page, and the height on it of each of the texts."""
    texts = [_LEADER.sub(lambda dots: " " * len(dots[0]), text.expandtabs()) for text in texts]
    lines: list[Line] = []
    rules: list[Box] = []
    tops = []
    top = 0.0
    for above, text, below in zip(["", *texts], texts, [*texts[1:], ""], strict=False):
        tops.append(top)
        if is_rule(text):
            rules += (_box(rule, top, 0.1) for rule in _RULE.finditer(text))
        elif words := _words(text, top, is_heading=_is_heading(above, text, below)):
            lines.append(Line(words))
            # A line this long is a whole paragraph that was never wrapped.
            is_whole = len(text) > _WIDEST_WRAP and "   " not in text.strip()
            top += _LINE_HEIGHT + _BLANK_LINE * (is_whole and not below[:1].islower())
        else:
            top += _BLANK_LINE
    return Page(number, _CHARACTER * max(map(len, texts), default=1), lines, rules), tops


def is_rule(text: str) -> bool:
    """One or two dashes under a column may be figures that are nil; three are a rule."""
    is_drawn = bool(re.search(r"[-=_─━═]{3}", text))
    return is_drawn and not re.search(r"[^-=_─━═\s+|:\u2500-\u257f]", text)


def _words(text: str, top: float, *, is_heading: bool) -> list[Word]:
    start = marked.end() if (marked := _MARKED_HEADING.match(text)) else 0
    ends = {end.end() for end in _HEADER_END.finditer(text)} if "      " in text else ()
    words = []
    for match in _WORD.finditer(text, start):
        box = _box(match, top, _LINE_HEIGHT)
        if match.end() in ends:
            box = box._replace(right=box.right - _CHARACTER)
        if word := tidy(match[0]):
            words.append(Word(word, box, bold=is_heading))
    return words


def _box(match: re.Match[str], top: float, height: float) -> Box:
    return Box(match.start() * _CHARACTER, top, match.end() * _CHARACTER, top + height)


def _is_heading(above: str, text: str, below: str) -> bool:
    """Marked with "#", underlined, or a short title that stands alone."""
    if _MARKED_HEADING.match(text):
        return True
    words = text.split()
    if not words or "   " in text.strip() or (above.strip() and not is_rule(above)):
        return False
    if is_rule(below):
        return len(below.split()) == 1 and len(below.strip()) >= len(text.strip()) - 2
    is_numbered = bool(re.match(r"(?:item|note|part) +[\dIVX]+\w?[.:]? +\w", text.strip(), re.I))
    is_title = len(words) <= 10 and all(w in _SMALL_WORDS or not w[0].islower() for w in words)
    is_phrase = len(words) <= 5 and words[0][0].isupper() and text.rstrip()[-1].isalnum()
    return not below.strip() and ":" not in text[-2:] and (is_title or is_numbered or is_phrase)
