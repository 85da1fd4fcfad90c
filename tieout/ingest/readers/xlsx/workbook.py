"""What a workbook's sheets share: their order, strings, styles and calendar.

openpyxl's own loader makes an object of every place in a merged range, and cannot give a formula
together with its value, so the parts are read here.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from lxml import etree
from openpyxl.styles.numbers import BUILTIN_FORMATS
from openpyxl.utils.escape import unescape

from tieout.ingest.readers.package import elements, open_package, relations, wrong_format
from tieout.text.clean import tidy

_EXPECTED = "an Excel workbook"
_EPOCH_1900 = datetime(1899, 12, 30)
_EPOCH_1904 = datetime(1904, 1, 1)
_FOOTNOTE = re.compile(r"\s*\(?(\w\w?(?:,\s?\w\w?)*)\)?\s*")
_ORDINAL_ENDINGS = ("st", "nd", "rd", "th")
# These show the currency or date order of whichever computer opens the file.
_LOCAL_FORMATS = {
    **dict.fromkeys([*range(27, 32), 36, *range(50, 59)], "yyyy-mm-dd"),
    44: '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)',
}


@dataclass(frozen=True, slots=True)
class Style:
    """`centres_across` is Excel's other way to merge: text centred over the blanks after it."""

    code: str = "General"
    indent: int = 0
    centres_across: bool = False
    is_bold: bool = False


@dataclass(frozen=True, slots=True)
class Tab:
    name: str
    part: str
    is_hidden: bool


class Workbook:
    def __init__(self, content: bytes) -> None:
        self.package = open_package(content, _EXPECTED)
        mains = [r.part for r in relations(self.package).values() if r.kind == "officeDocument"]
        if not mains or not re.search(r"workbook[^/]*\.xml$", mains[0], re.I):
            raise wrong_format(content, _EXPECTED)
        related = relations(self.package, mains[0])
        self.tabs: list[Tab] = []
        self.epoch = _EPOCH_1900
        self.asks_recalculation = False
        for element in elements(self.package, mains[0], "workbookPr", "sheet", "calcPr"):
            self.asks_recalculation |= is_set(element, "fullCalcOnLoad")
            if is_set(element, "date1904"):
                self.epoch = _EPOCH_1904
            key = next((str(v) for k, v in element.items() if str(k).endswith("}id")), "")
            if key in related:
                is_hidden = element.get("state", "visible") != "visible"
                self.tabs.append(Tab(element.get("name", ""), related[key].part, is_hidden))
        parts = {relation.kind: relation.part for relation in related.values()}
        self.strings: list[str] = []
        if part := parts.get("sharedStrings"):
            self.strings = [string_of(item) for item in elements(self.package, part, "si")]
        self.styles = self._styles(parts["styles"]) if "styles" in parts else {}

    def text_boxes(self, tab: Tab) -> Iterator[str]:
        """The paragraphs of the shapes that float over a sheet."""
        for relation in relations(self.package, tab.part).values():
            if relation.kind == "drawing":
                for paragraph in elements(self.package, relation.part, "p"):
                    # A shape may be given again, for older versions of Excel.
                    if next(paragraph.iterancestors("{*}Fallback"), None) is None:
                        parts = paragraph.iter("{*}t", "{*}br")
                        yield tidy("".join(part.text or " " for part in parts))

    def _styles(self, part: str) -> dict[str, Style]:
        codes = {str(key): code for key, code in (BUILTIN_FORMATS | _LOCAL_FORMATS).items()}
        bold_fonts = set()
        styles = {}
        for group in elements(self.package, part, "numFmts", "fonts", "cellXfs"):
            for own in group.iterchildren("{*}numFmt"):
                codes[own.get("numFmtId", "")] = own.get("formatCode", "")
            for index, font in enumerate(group.iterchildren("{*}font")):
                if any(bold.get("val") in (None, "1", "true") for bold in font.iter("{*}b")):
                    bold_fonts.add(str(index))
            for index, style in enumerate(group.iterchildren("{*}xf")):
                alignment = next(style.iterchildren("{*}alignment"), style)
                styles[str(index)] = Style(
                    codes.get(style.get("numFmtId", ""), "General"),
                    int(float(alignment.get("indent", 0))),
                    alignment.get("horizontal") == "centerContinuous",
                    style.get("fontId") in bold_fonts,
                )
        return styles


def is_set(element: etree._Element, attribute: str) -> bool:
    return element.get(attribute) in ("1", "true")


def string_of(item: etree._Element) -> str:
    """The text of a string, less its phonetic guide."""
    return unescape("".join(map(_run_text, item.iterchildren("{*}t", "{*}r"))))


def _run_text(run: etree._Element) -> str:
    """A raised footnote number must not become a digit of the figure or year before it."""
    if not len(run):
        return run.text or ""
    text = run.findtext("{*}t") or ""
    is_raised = run.find("{*}rPr/{*}vertAlign[@val='superscript']") is not None
    mark = _FOOTNOTE.fullmatch(text) if is_raised else None
    return f" ({mark[1]}) " if mark and mark[1] not in _ORDINAL_ENDINGS else text
