"""Tables that only arrange text: lists, footnotes, signatures, page footers, contents pages."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from tieout.domain.document import Paragraph
from tieout.domain.tag import TaggedSpan
from tieout.ingest.tables.matrix.pieces import Line, Piece

_LIST_MARK = re.compile(
    r"[^\w\s$€£¥%—]{1,3}|o|[⁰¹²³⁴⁵⁶⁷⁸⁹]+|[(\[]\w{1,4}[)\]]|(?:\d{1,2}|[A-Za-z]|[ivx]{1,4})[.)]"
)
_PAGE_NUMBER = re.compile(r"(?:[A-Z]-)?(\d{1,3})(?:\s?[-–]\s?\d{1,3})?")
_PAGE_HEADER = re.compile(r"(?:pages?|seiten?|página|pagina)(?: no\.?| numbers?)?", re.I)
_PART = re.compile(r"(?:item|part|note|chapter|section) [\dIVX]|(?:table of )?contents", re.I)
_SECTION = re.compile(
    r"\b(?:reports?|statements?|review|overview|summary|introduction|highlights|governance|letter"
    r"|notes to|risk factors|proceedings|information|outlook|strategy|balance sheets?|appendix"
    r"|glossary|anhang|bilanz|rapport|annexes?|informe)\b|bericht\b|rechnung\b",
    re.I,
)
_SIGNED = re.compile(r"(?:By:\s*)?/[sS]/")


def is_layout(lines: Sequence[Line]) -> bool:
    full = [line for line in lines if len(line) > 1]
    if not full:
        return sum(line[0].is_value for line in lines) < max(2, len(lines) - 1)
    if all(map(is_list_item, full)):
        return True
    if any(piece.entry.xbrl for line in full for piece in line):
        return False
    if len(lines) == 1:
        return not any(p.is_value and not _PAGE_NUMBER.fullmatch(p.text) for p in lines[0][1:])
    if any(_SIGNED.match(piece.text) for line in lines for piece in line):
        return sum(line[-1].is_value for line in full) < 2
    # A sheet has no pages to list.
    return not lines[0][0].entry.address and _is_contents(lines)


def is_list_item(line: Line) -> bool:
    return len(line) == 2 and bool(_LIST_MARK.fullmatch(line[0].text)) and not line[1].is_value


def as_paragraph(page: int, line: Sequence[Piece]) -> Paragraph:
    text = ""
    tagged: list[TaggedSpan] = []
    for piece in line:
        text += " " if text else ""
        at = len(text) + piece.text.index(piece.entry.text)
        tagged += [replace(s, start=s.start + at, end=s.end + at) for s in piece.entry.tagged]
        text += piece.text
    marks = tuple(dict.fromkeys(mark for piece in line for mark in piece.entry.marks))
    return Paragraph(line[0].entry.page or page, text, marks=marks, tagged=tuple(tagged))


def _is_contents(lines: Sequence[Line]) -> bool:
    """Titles before page numbers that rise, under a word that says so or named as sections."""
    numbers = []
    for line in lines:
        if any(piece.is_value for piece in line[1:-1]):
            return False
        if number := len(line) > 1 and _PAGE_NUMBER.fullmatch(line[-1].text):
            numbers.append(int(number[1]))
        elif len(line) > 1 and line[-1].is_value:
            return False
    falls = sum(later < earlier for earlier, later in pairwise(numbers))
    if len(numbers) < 2 or 5 * falls > len(numbers):
        return False
    is_headed = any(_PAGE_HEADER.fullmatch(line[-1].text) for line in lines[:3])
    has_header = len(lines[0]) > 1 and not lines[0][-1].is_value
    names_parts = any(_PART.match(line[0].text) for line in lines)
    sections = sum(bool(_SECTION.search(line[0].text)) for line in lines)
    names_sections = sections > 1 and 4 * sections >= len(numbers) > 3 and not falls
    return is_headed or (not has_header and (names_parts or names_sections))
