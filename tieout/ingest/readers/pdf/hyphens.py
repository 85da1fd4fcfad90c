"""A hyphen at the end of a line may be the word's own. The rest of the document tells."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property

from tieout.ingest.readers.pdf.layout import Page

_BREAK = "\n"
_JOINTS = {"-": _BREAK, "–": "", "/": ""}
_BROKEN = re.compile(rf"(?<![\w-])([\w-]*\w)-{_BREAK}(\w*)")
_PUNCTUATION = ".,;:!?()[]\"'“”„’*"
_CONJUNCTIONS = set("and or to und oder bzw sowie als bis noch en og och eller".split())
_FIRST_PARTS = set(
    "long short non self well year full half first third one two three four five six nine twelve "
    "ten high low cross off after net tax cash risk end all".split()
)
_LAST_PARTS = set(
    "term based related party year month day time looking bearing weighted average free owned "
    "backed sized specific driven only up off end wide".split()
)


def join_lines(texts: Iterable[str]) -> str:
    """Lines as one text. Each break after a hyphen stays marked until `Spelling.mend`."""
    joined: list[str] = []
    for text in filter(None, texts):
        if joined:
            last = joined[-1]
            joined.append(_JOINTS.get(last[-1], " ") if last[-2:-1].isalnum() else " ")
        joined.append(text)
    return "".join(joined)


class Spelling:
    """The words of the pages, and how the breaks in some of their `texts` compare with them."""

    def __init__(self, pages: Sequence[Page], texts: Iterable[str]) -> None:
        self._pages = pages
        self._broken = [text for text in texts if _BREAK in text]

    def mend(self, text: str) -> str:
        if _BREAK not in text:
            return text
        return _BROKEN.sub(lambda broken: self._joined(*broken.groups()), text).replace(_BREAK, "")

    def _joined(self, head: str, tail: str) -> str:
        lead = self._lead_of_solid(head, tail)
        if tail in _CONJUNCTIONS and not lead and "-" not in head:
            return f"{head}- {tail}"
        first, last = head.rpartition("-")[2], tail
        if not (first + last).isalpha() or not (last.islower() or (first + last).isupper()):
            is_compound = True
        elif lead:
            is_compound = lead < 0
        else:
            is_compound = (first.isupper() and last.islower()) or "-" in head
            is_compound = is_compound or self._are_parts(first.lower(), last.lower())
        return f"{head}-{tail}" if is_compound else head + tail

    def _are_parts(self, first: str, last: str) -> bool:
        if first in _FIRST_PARTS or last in _LAST_PARTS or self._habit < 0:
            return True
        return self._habit == 0 and min(self._counts[first], self._counts[last] - 1) > 0

    def _lead_of_solid(self, head: str, tail: str) -> int:
        return self._counts[(head + tail).lower()] - self._counts[f"{head}-{tail}".lower()]

    @cached_property
    def _habit(self) -> int:
        """Positive if the typesetter breaks words. Browsers break only at a word's hyphens."""
        breaks = (pair for text in self._broken for pair in _BROKEN.findall(text))
        leads = (self._lead_of_solid(head, tail) for head, tail in breaks if tail.islower())
        return sum(max(-1, min(3, 3 * lead)) for lead in leads)

    @cached_property
    def _counts(self) -> Counter[str]:
        printed: Counter[str] = Counter()
        for page in self._pages:
            printed.update(" ".join(line.text for line in page.lines).lower().split())
        counts: Counter[str] = Counter()
        for word, count in printed.items():
            counts[word.strip(_PUNCTUATION)] += count
        return counts
