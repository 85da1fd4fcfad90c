"""What a workbook's sheets share: their order, strings, styles and calendar.

openpyxl's own loader makes an object of every place in a merged range, and cannot give a formula
together with its value, so the parts are read here.
"""

import re
from dataclasses import dataclass

from lxml import etree
from openpyxl.utils.escape import unescape

from tieout.ingest.readers.package import elements, open_package, relations, wrong_format
from tieout.ingest.readers.workbook.date_format import EPOCH_1900, EPOCH_1904
from tieout.ingest.readers.workbook.style import Run
from tieout.ingest.readers.xlsx.styles import Styles

_EXPECTED = "an Excel workbook"


@dataclass(frozen=True, slots=True)
class Tab:
    name: str
    part: str
    is_hidden: bool


class Book:
    def __init__(self, content: bytes) -> None:
        self.package = open_package(content, _EXPECTED)
        mains = [r.part for r in relations(self.package).values() if r.kind == "officeDocument"]
        if not mains or not re.search(r"workbook[^/]*\.xml$", mains[0], re.I):
            raise wrong_format(content, _EXPECTED)
        related = relations(self.package, mains[0])
        self.tabs: list[Tab] = []
        self.epoch = EPOCH_1900
        self.asks_recalculation = False
        for element in elements(self.package, mains[0], "workbookPr", "sheet", "calcPr"):
            self.asks_recalculation |= is_set(element, "fullCalcOnLoad")
            if is_set(element, "date1904"):
                self.epoch = EPOCH_1904
            key = next((str(v) for k, v in element.items() if str(k).endswith("}id")), "")
            if key in related:
                is_hidden = element.get("state", "visible") != "visible"
                self.tabs.append(Tab(element.get("name", ""), related[key].part, is_hidden))
        parts = {relation.kind: relation.part for relation in related.values()}
        self.styles = Styles(self.package, parts.get("styles"), parts.get("theme"))
        self.strings: list[tuple[Run, ...]] = []
        if part := parts.get("sharedStrings"):
            self.strings = [self.runs_of(item) for item in elements(self.package, part, "si")]

    def runs_of(self, item: etree._Element) -> tuple[Run, ...]:
        """The text of a string, less its phonetic guide."""
        return tuple(map(self._run, item.iterchildren("{*}t", "{*}r")))

    def _run(self, run: etree._Element) -> Run:
        text = run.findtext("{*}t") if len(run) else run.text
        font = run.find("{*}rPr")
        return Run(unescape(text or ""), None if font is None else self.styles.font(font))


def is_set(element: etree._Element, attribute: str) -> bool:
    return element.get(attribute) in ("1", "true")
