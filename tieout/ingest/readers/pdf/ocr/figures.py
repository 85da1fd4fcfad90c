"""Figures as OCR gives them: what the ink makes certain is mended, and the rest is doubted.

No digit is ever changed.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from tieout.ingest.readers.pdf.layout import Line, Word
from tieout.ingest.readers.pdf.ocr.ink import Blot
from tieout.ingest.readers.pdf.ocr.sizes import Face
from tieout.ingest.readers.pdf.ocr.tokens import Token
from tieout.ingest.readers.pdf.phrases import is_year

_FIGURE = re.compile(r"[-−–—(]?[$€£¥]?[-−–(]?\d(?:[\d.,]*\d)?%?\)?%?")
_ONE_GROUP = re.compile(r"\D*[1-9]\d{0,2}([.,])\d{3}\)?")
_AMOUNT = re.compile(r"[-−–(]?[$€£¥]?\(?[\d.,]*\d\)?")
_AFTER_SPECK = re.compile(r"[.,·](?:\(.*|\d+[.,]\d.*|(?:19|20)\d\d)")
_BEFORE_SPECK = re.compile(r"\D*(?:\d+[.,]\d{3}|[\d.,]+\))\.")
_SURE = 0.75


def checked(token: Token, face: Face, *, stands_alone: bool) -> tuple[str, bool]:
    """The text of a token, and whether it is a figure that may have been misread."""
    text = _without_leading_speck(token, face)
    if stands_alone and _BEFORE_SPECK.fullmatch(text):
        text = text[:-1]
    if not _FIGURE.fullmatch(text) or not token.blots:
        return text, False
    in_doubt = any(c.confidence < _SURE for c in token.characters if c.text.isdigit())
    in_doubt |= _tall_shapes(token.blots, face) > len(re.sub("[.,]", "", text)) + 2 * ("%" in text)

    if text[0].isdigit() and _is_minus(token.blots[0], face):
        text = f"-{text}"
    seen = [_separator(blot, face) for blot in _inner(token.blots, face) if _is_low(blot, face)]
    read = re.findall("[.,]", text)
    in_doubt |= len(seen) > len(read)
    if len(seen) == len(read):
        marks = (mark or other for mark, other in zip(seen, read, strict=True))
        text = re.sub("[.,]", lambda _: next(marks), text)

    # The bracket that was lost may have been read as a digit. Whole, the row stays in its table.
    if stands_alone and text.count("(") != text.count(")") and not re.fullmatch(r"\d\d?\)", text):
        return (f"{text})" if "(" in text else f"({text}"), True
    return text, in_doubt


def odd_separators(lines: Sequence[Line]) -> Iterator[Word]:
    """A worn comma is a point, so is dust, and a faint point is lost. Only neighbours can tell."""
    rows = [
        [word for word in line.words if _AMOUNT.fullmatch(word.text) and not is_year(word.text)]
        for line in lines
    ]
    on_page = Counter(filter(None, (_group_mark(word) for row in rows for word in row)))
    for row in rows:
        marks = list(filter(None, map(_group_mark, row)))
        for word in row:
            if mark := _group_mark(word):
                is_rare = on_page[mark] < 0.3 * on_page.total()
                if is_rare and (len(marks) == 1 or len(set(marks)) > 1):
                    yield word
            elif _is_alone_in_form(word, row, rows):
                yield word


def _group_mark(word: Word) -> str | None:
    """The separator of "1,234" or "1.234", which mean the same or differ a thousandfold."""
    match = _ONE_GROUP.fullmatch(word.text)
    return match and match[1]


def _has_decimals(word: Word) -> bool:
    return bool(re.search(r"(?:[.,](?:\d\d?|\d{4,})|(?<!\d)\.\d+)\)?$", word.text))


def _is_alone_in_form(word: Word, row: Sequence[Word], rows: Sequence[Sequence[Word]]) -> bool:
    """Whether it has decimals and no other in its row or column has, or the other way round."""
    form, (left, _, right, _) = _has_decimals(word), word.box
    if len(row) < 2 or sum(_has_decimals(other) == form for other in row) > 1:
        return False
    column = [w for other in rows for w in other if w.box.left < right and left < w.box.right]
    alike = sum(_has_decimals(other) == form for other in column)
    return len(column) > 3 and alike == 1


def _without_leading_speck(token: Token, face: Face) -> str:
    """The point of ".25" is on the baseline, close to its digits, and the figure's only one."""
    text, blots = token.text, token.blots
    if not re.match(r"[.,·][\d(]", text) or len(blots) < 2:
        return text
    is_close = blots[1].box.left - blots[0].box.right < 0.35 * face.size
    is_point = is_close and _is_low(blots[0], face) and not _AFTER_SPECK.fullmatch(text)
    return text if is_point else text[1:]


def _tall_shapes(blots: Sequence[Blot], face: Face) -> int:
    """More of them than characters means that one was passed over, as happens in "1,111"."""
    return sum(blot.height > 0.85 * face.size for blot in blots)


def _inner(blots: Sequence[Blot], face: Face) -> list[Blot]:
    """Those in the gaps between the digits, unlike the scraps of a broken one."""
    tall = [blot.box for blot in blots if blot.height > 0.4 * face.size]
    places = ((blot, (blot.box.left + blot.box.right) / 2) for blot in blots)
    return [
        blot
        for blot, x in places
        if tall
        and tall[0].right < x < tall[-1].left
        and not any(b.left < x < b.right for b in tall)
    ]


def _is_minus(blot: Blot, face: Face) -> bool:
    return blot.is_dash(face.size) and 0.25 < (face.baseline - blot.middle) / face.size < 0.65


def _is_low(blot: Blot, face: Face) -> bool:
    on_baseline = blot.box.top < face.baseline < blot.box.bottom + 0.08 * face.size
    is_small = blot.box.top > face.baseline - 0.35 * face.size and blot.width < 0.4 * face.size
    return on_baseline and is_small and blot.area > 0.012 * face.size**2


def _separator(blot: Blot, face: Face) -> str | None:
    """A tail makes a comma. The lack of one proves nothing, for tails wear off."""
    has_tail = blot.box.bottom > face.baseline + 0.14 * face.size and blot.height > 1.4 * blot.width
    return "," if has_tail else None
