"""What a paragraph or a run looks like, once its styles have had their say."""

import re
from collections.abc import Iterable

from tieout.ingest import limits
from tieout.ingest.readers.docx.wordml import Properties, is_on, points, properties, whole
from tieout.ingest.readers.flow.items import Look
from tieout.ingest.readers.office_xml import Element, attribute, child, name_of

_HEADING = re.compile(
    r"(?:heading|überschrift|titre|t[ií]tulo|titolo|kop|rubrik|overskrift|otsikko|nagłówek|nadpis"
    r"|заголовок|标题|標題|見出し|제목) ?([1-9])|title|titel",
    re.I,
)
# Each kind of style that sets one of these turns it over: two of them cancel out.
_TOGGLES = ("strike", "vanish")
# What is taken from a table's style: that which decides whether its text is seen.
_OF_A_TABLE = {*_TOGGLES, "dstrike", "color", "rPr.shd", "pPr.shd", "tcPr.shd", "tblPr.shd"}
_BODY_LEVEL = 9
_USUAL_SIZE = 10.0


class Styles:
    """`parts` are the "style" and "docDefaults" elements of a document's styles."""

    def __init__(self, parts: Iterable[Element]) -> None:
        self._own: dict[str, Properties] = {}
        self._parents: dict[str, str] = {}
        self._resolved: dict[str, Properties] = {}
        self._defaults: Properties = {}
        self._usual = ""
        for part in parts:
            if name_of(part) == "docDefaults":
                self._defaults = properties(child(part, "rPrDefault", "rPr"))
                usual = properties(child(part, "pPrDefault", "pPr"))
                self._defaults |= {k: v for k, v in usual.items() if k.startswith("spacing.")}
            else:
                self._add(part)

    def of_paragraph(self, own: Properties, cell: Properties) -> Properties:
        """`cell` has what the table around it sets."""
        style = self._style(own.get("pStyle", self._usual))
        return self._layered(self._defaults | cell if cell else self._defaults, style) | own

    def of_run(self, paragraph: Properties, own: Properties) -> Properties:
        if "rStyle" in own:
            paragraph = self._layered(paragraph, self._style(own["rStyle"]))
        return paragraph | own

    def of_table(self, key: str, parts: Iterable[str]) -> Properties:
        """What a table's style sets in a cell that lies in these parts, such as "firstRow"."""
        style = self._style(key)
        found = {name: style[name] for name in _OF_A_TABLE & style.keys()}
        for part in parts:
            found |= {
                name: style[f"{part}/{name}"] for name in _OF_A_TABLE if f"{part}/{name}" in style
            }
        return found

    def band_sizes(self, table: Properties) -> tuple[int, int]:
        """How many rows and how many columns make one band."""
        found = self._style(table.get("tblStyle", "")) | table
        rows, columns = (whole(found.get(f"tblStyle{kind}BandSize")) for kind in ("Row", "Col"))
        return rows or 1, columns or 1

    def _layered(self, lower: Properties, style: Properties) -> Properties:
        found = lower | style
        for name in _TOGGLES:
            if name in style:
                is_set = is_on(self._defaults, name) or is_on(lower, name) != is_on(style, name)
                found[name] = "1" if is_set else "0"
        return found

    def _add(self, style: Element) -> None:
        key = attribute(style, "styleId")
        own = _set_by(style)
        for part in style.iterchildren("{*}tblStylePr"):
            own |= {f"{attribute(part, 'type')}/{k}": value for k, value in _set_by(part).items()}
        if heading := _HEADING.fullmatch(attribute(child(style, "name"))):
            own.setdefault("outlineLvl", str(int(heading[1] or 1) - 1))
        if attribute(style, "type") == "paragraph" and attribute(style, "default") in ("1", "true"):
            self._usual = key
        self._own[key], self._parents[key] = own, attribute(child(style, "basedOn"))

    def _style(self, key: str) -> Properties:
        if key not in self._resolved:
            found: Properties = {}
            if key not in self._own and (heading := _HEADING.fullmatch(key)):
                found["outlineLvl"] = str(int(heading[1] or 1) - 1)
            ancestor = key
            for _ in range(limits.NESTING):
                if not ancestor or ancestor not in self._own:
                    break
                found, ancestor = self._own[ancestor] | found, self._parents[ancestor]
            self._resolved[key] = found
        return self._resolved[key]


def _set_by(style: Element) -> Properties:
    groups = (properties(child(style, name)) for name in ("tblPr", "tcPr", "pPr", "rPr"))
    return {name: value for group in groups for name, value in group.items()}


def look_of(run: Properties, paragraph: Properties) -> Look:
    size = points(run.get("sz"), 2) or _USUAL_SIZE
    is_lifted = False
    if (lift := points(run.get("position"), 2)) >= 2:
        is_smaller = size < 0.85 * (points(paragraph.get("sz"), 2) or _USUAL_SIZE)
        is_lifted = size <= 8 or (is_smaller and lift > 0.3 * size)
    is_subscript = run.get("vertAlign") == "subscript"
    is_raised = is_lifted or is_subscript or run.get("vertAlign") == "superscript"
    return Look(size, is_on(run, "b"), is_on(run, "i"), is_raised, is_subscript=is_subscript)


def level_of(paragraph: Properties) -> int | None:
    level = whole(paragraph.get("outlineLvl"), _BODY_LEVEL)
    return level + 1 if level < _BODY_LEVEL else None


def indent_of(paragraph: Properties) -> float:
    """The first line's, in points."""
    left = points(paragraph.get("ind.left") or paragraph.get("ind.start"), 20)
    hanging = points(paragraph.get("ind.hanging"), 20)
    return left + (-hanging or points(paragraph.get("ind.firstLine"), 20))
