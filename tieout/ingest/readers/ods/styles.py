"""A spreadsheet's styles, each with what it inherits."""

import re

from lxml import etree

from tieout.ingest.readers.ods.data_style import KINDS, DataStyle, data_style, format_code
from tieout.ingest.readers.ods.names import FO, STYLE, TABLE
from tieout.ingest.readers.workbook.style import WHITE, Font, Style

ELEMENTS = ("style", *(f"{kind}-style" for kind in KINDS))

_POINTS = {"pt": 1, "in": 72, "cm": 72 / 2.54, "mm": 72 / 25.4, "pc": 12, "px": 0.75}
_LENGTH = re.compile(r"(\d{1,9}(?:\.\d*)?|\.\d+)(pt|in|cm|mm|pc|px)")
_POINTS_AN_INDENT = 10
_POINTS_A_CHARACTER = 6

Properties = dict[str, str]


class Styles:
    def __init__(self) -> None:
        self._own: dict[tuple[str, str], Properties] = {}
        self._data_styles: dict[str, DataStyle] = {}
        self._of_cells: dict[str, Style] = {}

    def add(self, style: etree._Element) -> None:
        name = style.get(f"{STYLE}name", "")
        if style.tag != f"{STYLE}style":
            self._data_styles[name] = data_style(style)
            return
        parts = (style, *style.iterchildren(f"{STYLE}*"))
        properties = {str(key): str(value) for part in parts for key, value in part.items()}
        self._own[style.get(f"{STYLE}family", ""), name] = properties

    def of_cell(self, name: str) -> Style:
        if name not in self._of_cells:
            said = self._inherited("table-cell", name)
            indent = (_points(said.get(f"{FO}margin-left")) or 0) / _POINTS_AN_INDENT
            self._of_cells[name] = Style(
                format_code(said.get(f"{STYLE}data-style-name", ""), self._data_styles),
                max(round(indent), 1) if indent else 0,
                font=_font(said, Font()),
                fill=_colour(said.get(f"{FO}background-color")) or WHITE,
            )
        return self._of_cells[name]

    def font(self, family: str, name: str, around: Font) -> Font:
        """The font of a span or a paragraph, inside text in the font `around`."""
        return _font(self._inherited(family, name), around)

    def hides_sheet(self, name: str) -> bool:
        return self._inherited("table", name).get(f"{TABLE}display") == "false"

    def row_height(self, name: str) -> float | None:
        """In points. None where the program chooses it."""
        said = self._inherited("table-row", name)
        is_chosen = said.get(f"{STYLE}use-optimal-row-height") == "true"
        return None if is_chosen else _points(said.get(f"{STYLE}row-height"))

    def column_width(self, name: str) -> float | None:
        """In characters."""
        points = _points(self._inherited("table-column", name).get(f"{STYLE}column-width"))
        return None if points is None else points / _POINTS_A_CHARACTER

    def _inherited(self, family: str, name: str) -> Properties:
        said: Properties = {}
        seen = set()
        while name not in seen and (own := self._own.get((family, name))):
            seen.add(name)
            if f"{FO}color" in own:
                own = {f"{STYLE}use-window-font-color": "false"} | own
            said = own | said
            name = own.get(f"{STYLE}parent-style-name", "")
        return said


def _font(said: Properties, around: Font) -> Font:
    weight, position = said.get(f"{FO}font-weight"), said.get(f"{STYLE}text-position")
    lines = [said.get(f"{STYLE}text-line-through-{what}") for what in ("style", "type")]
    is_automatic = said.get(f"{STYLE}use-window-font-color") == "true"
    return Font(
        weight in ("bold", "700", "800", "900") if weight else around.is_bold,
        "none" not in lines if any(lines) else around.is_struck,
        bool(re.match(r"super|[1-9]", position)) if position else around.is_raised,
        None if is_automatic else _colour(said.get(f"{FO}color")) or around.colour,
    )


def _colour(text: str | None) -> str | None:
    return text[1:] if text and re.fullmatch(r"#[0-9a-fA-F]{6}", text) else None


def _points(length: str | None) -> float | None:
    match = _LENGTH.fullmatch(length or "")
    return float(match[1]) * _POINTS[match[2]] if match else None
