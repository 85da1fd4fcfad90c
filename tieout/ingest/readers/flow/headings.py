"""Headings that are not marked as such: short lines in special type, in capitals or numbered."""

import re
from collections import Counter
from collections.abc import Sequence

from tieout.domain.document import Heading, Paragraph
from tieout.ingest.readers.flow.items import Passage
from tieout.ingest.tables.matrix.pieces import names_period, names_units

_LONGEST = 160
_LONGEST_MARKED = 400
_LARGER = 1.15
_DEEPEST = 6
# A line of a contents page ends in its page's number, and a footnote in a full stop.
_NUMBERED = re.compile(r"(?i:(part|item)|note) [\dIVX]{1,4}[A-C]?(?:[.:]| ?[-–—]) ?[A-Z].*[^\d.:]")
_CAPITALS = re.compile(r"[^\W\d]{2,}(?:[ ,&’'-]+[^\W\d]+)+")


class HeadingFinder:
    def __init__(self, passages: Sequence[Passage]) -> None:
        sizes: Counter[float] = Counter()
        for passage in passages:
            sizes[passage.look.size] += len(passage.text)
        self._body_size = sizes.most_common(1)[0][0] if sizes else 0.0
        self._first_level = 1 + max((passage.level or 0 for passage in passages), default=0)

    def block(self, passage: Passage) -> Heading | Paragraph:
        """A heading has no room for a fact, so a line that holds one stays a paragraph."""
        level = passage.level or self._styled_level(passage)
        if not level or passage.tagged or len(passage.text) > _LONGEST_MARKED:
            return passage.paragraph()
        return Heading(passage.page, passage.text, min(level, _DEEPEST))

    def _styled_level(self, passage: Passage) -> int | None:
        look, text = passage.look, passage.text
        is_large = look.size >= _LARGER * self._body_size
        numbered = _NUMBERED.fullmatch(text)
        is_worded = not look.is_link and (
            numbered or (text.isupper() and _CAPITALS.fullmatch(text))
        )
        if not (look.is_bold or look.is_italic or is_large or is_worded) or not _reads_as_title(
            text
        ):
            return None
        if is_large:
            return self._first_level
        if not (look.is_bold or look.is_italic):
            return self._first_level + (not (numbered and numbered[1]))
        if not look.is_bold:
            return None if text[-1] in ".:" else self._first_level + 3
        return self._first_level + (1 if text.isupper() else 2) + look.is_italic


def _reads_as_title(text: str) -> bool:
    is_sentence = text[-1] in ".;,:" and text.count(" ") > 7 and not text.isupper()
    if is_sentence or len(text) > _LONGEST or not text[0].isalnum() or text[0].islower():
        return False
    return any(map(str.isalpha, text)) and not names_units(text) and not names_period(text)
