"""The tagged table cells of an inline XBRL filing, and that filing printed to PDF.

Each tagged figure is made a link before printing, so that the PDF says where it came to lie.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import date
from itertools import product
from pathlib import Path

from lxml import html
from lxml.html import HtmlElement

from benchmarks.cells.printing import LINK, link_places, print_to_pdf
from benchmarks.cells.scoring import Expected, Meaning, columns_of, is_dash, printed_value, words

_PRIMARY = re.compile(r"consolidated (?:balance sheets|statements of)[\w ’']*(?:\(|$)", re.I)
_TITLE_REACH = 200
_UNITS = re.compile(r"\(.*\bin (?:thousands|millions|billions)\b.*\)", re.I)
_YEAR = re.compile(r"(?:19|20)\d\d")


@dataclass(frozen=True)
class _Slot:
    columns: range
    text: str
    element: HtmlElement

    @property
    def is_figure(self) -> bool:
        is_number = printed_value(self.text) is not None and not _YEAR.fullmatch(self.text)
        return is_number or is_dash(self.text)


_Line = list[_Slot]


def printed_filing(filing: Path, folder: Path) -> tuple[Path, list[Expected]]:
    page = html.document_fromstring(filing.read_bytes(), html.HTMLParser(encoding="utf-8"))
    meanings = _Meanings(page)
    tagged = [cell for table in page.iter("table") for cell in _cells(table, meanings)]
    for number, (fact, _) in enumerate(tagged):
        fact.tag = "a"
        fact.attrib.update({"href": f"{LINK}{number}", "style": "all: unset"})
    pdf = folder / f"{filing.stem}.pdf"
    if not pdf.exists():
        print_to_pdf(page, pdf)
    places = link_places(pdf)
    return pdf, [
        replace(expected, page=places[number][0], point=places[number][1])
        for number, (_, expected) in enumerate(tagged)
    ]


class _Meanings:
    def __init__(self, page: HtmlElement) -> None:
        self._by_id = {e.get("id"): e for e in page.iter("xbrli:context", "xbrli:unit")}

    def of(self, fact: HtmlElement) -> Meaning:
        tags = ("xbrli:startdate", "xbrli:enddate", "xbrli:instant")
        context = self._by_id[fact.get("contextref")]
        *start, end = (date.fromisoformat(day.text.strip()) for day in context.iter(*tags))
        measure = next(self._by_id[fact.get("unitref")].iter("xbrli:measure")).text.split(":")[-1]
        power = int(fact.get("scale", 0))
        unit = "%" if power == -2 else measure if measure in ("USD", "shares") else None
        return Meaning(unit, 10 ** max(power, 0), next(iter(start), None), end)


def _cells(table: HtmlElement, meanings: _Meanings) -> Iterator[tuple[HtmlElement, Expected]]:
    is_primary = bool(_PRIMARY.search(_text_before(table)))
    header: list[_Line] = []
    pending: list[_Line] = []
    between: list[_Line] = []
    for line in _lines(table):
        if not any(slot.is_figure for slot in line):
            pending += [heads] if (heads := [slot for slot in line if slot.columns[0]]) else []
            continue
        # A header further down replaces the first, unless it only spans the same columns anew.
        if pending and max(map(len, pending)) >= max(map(len, header), default=0):
            header, between = pending, []
        elif pending:
            between = pending
        pending = []
        label = "" if line[0].is_figure else line[0].text.strip("$")
        lowest = max(reversed(header), key=len, default=[])
        for slot in filter(lambda slot: slot.is_figure, line):
            if (fact := next(slot.element.iter("ix:nonfraction"), None)) is None:
                continue
            above = [_above(other, header) for other in (slot, *lowest)]
            paths = [[head for head in path if not _UNITS.fullmatch(head)] for path in above]
            column = columns_of(paths)[0]
            # A note of units, or a header between the rows, may be given or not.
            notes = filter(_UNITS.fullmatch, above[0])
            optional = words(" ".join([*notes, *_above(slot, between)]))
            column = replace(
                column, allowed=column.allowed | optional, rivals=column.rivals - optional
            )
            value = printed_value(slot.text)
            yield fact, Expected(0, (label,), column, value, is_primary, None, meanings.of(fact))


def _lines(table: HtmlElement) -> Iterator[_Line]:
    taken: set[tuple[int, int]] = set()
    for number, row in enumerate(table.iter("tr")):
        slots, start = [], 0
        for cell in row.iter("td", "th"):
            while (number, start) in taken:
                start += 1
            columns = range(start, start + int(cell.get("colspan", 1)))
            taken.update(product(range(number, number + int(cell.get("rowspan", 1))), columns))
            if text := " ".join(_text(cell).split()):
                slots.append(_Slot(columns, text, cell))
        yield slots


def _text(element: HtmlElement) -> str:
    inner = "".join(_text(child) + (child.tail or "") for child in element)
    return " " * (element.tag in ("br", "div", "p")) + (element.text or "") + inner


def _above(slot: _Slot, header: list[_Line]) -> list[str]:
    return [head.text for line in header for head in line if slot.columns[0] in head.columns]


def _text_before(table: HtmlElement) -> str:
    texts = table.xpath("preceding::text()[normalize-space()][position() <= 6]")
    return " ".join(" ".join(texts).split())[-_TITLE_REACH:]
