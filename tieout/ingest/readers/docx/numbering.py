"""The numbers and bullets that Word puts before paragraphs, which are not in their text."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from tieout.ingest.readers.docx.wordml import Properties, children, properties, whole
from tieout.ingest.readers.office_xml import Element, attribute, child, name_of

BULLET = "•"
_ROMAN = {"c": 100, "xc": 90, "l": 50, "xl": 40, "x": 10, "ix": 9, "v": 5, "iv": 4, "i": 1}


@dataclass(frozen=True, slots=True)
class _Level:
    kind: str
    pattern: str
    start: int
    indents: Properties


class Numbering:
    """`parts` are the "abstractNum" and "num" elements of a document's numbering."""

    def __init__(self, parts: Iterable[Element]) -> None:
        self._schemes: dict[str, dict[int, _Level]] = {}
        self._scheme_of: dict[str, str] = {}
        self._restarts: dict[tuple[str, int], int] = {}
        self._counts: dict[str, dict[int, int]] = defaultdict(dict)
        for part in parts:
            if name_of(part) == "abstractNum":
                levels = {
                    whole(attribute(lvl, "ilvl")): _level(lvl) for lvl in children(part, "lvl")
                }
                self._schemes[attribute(part, "abstractNumId")] = levels
                continue
            key = attribute(part, "numId")
            self._scheme_of[key] = attribute(child(part, "abstractNumId"))
            for override in children(part, "lvlOverride"):
                if start := attribute(child(override, "startOverride")):
                    self._restarts[key, whole(attribute(override, "ilvl"))] = whole(start)

    def next_label(self, paragraph: Properties) -> tuple[str, Properties]:
        """A paragraph's label and the indents that come with it. Each call counts on by one."""
        key, depth = paragraph.get("numId", ""), whole(paragraph.get("ilvl"))
        scheme = self._scheme_of.get(key, "")
        levels = self._schemes.get(scheme, {})
        if not (level := levels.get(depth)):
            return "", {}
        if level.kind == "bullet":
            return BULLET, level.indents
        counts = {at: count for at, count in self._counts[scheme].items() if at <= depth}
        counts[depth] = self._restarts.pop((key, depth), counts.get(depth, level.start - 1) + 1)
        self._counts[scheme] = counts

        def numeral(reference: re.Match[str]) -> str:
            at = int(reference[1]) - 1
            named = levels.get(at, level)
            return _numeral(counts.get(at, named.start), named.kind)

        return re.sub(r"%(\d)", numeral, level.pattern), level.indents


def _level(element: Element) -> _Level:
    kind, pattern, start = (attribute(child(element, n)) for n in ("numFmt", "lvlText", "start"))
    return _Level(kind, pattern, whole(start, 1), properties(child(element, "pPr")))


def _numeral(number: int, kind: str) -> str:
    text = "" if kind == "none" else str(number)
    if kind.endswith("Letter") and 0 < number <= 26:
        text = chr(ord("a") + number - 1)
    elif kind.endswith("Roman") and 0 < number < 400:
        text = ""
        for letters, value in _ROMAN.items():
            times, number = divmod(number, value)
            text += letters * times
    return text.upper() if kind.startswith("upper") else text
