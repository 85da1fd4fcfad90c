"""A workbook's cell styles, with their colours looked up in its theme and its palette."""

import colorsys
import re
import zipfile
from contextlib import suppress
from copy import deepcopy

from lxml import etree
from openpyxl.styles.colors import COLOR_INDEX

from tieout.ingest.readers import UnreadableError
from tieout.ingest.readers.package import elements
from tieout.ingest.readers.workbook.format_code import BUILT_IN_CODES
from tieout.ingest.readers.workbook.style import WHITE, Font, Style

_THEME_ORDER = ("lt1", "dk1", "lt2", "dk2", *(f"accent{n}" for n in range(1, 7)), "hlink")
_PALETTE_SIZE = 64
_RGB = re.compile(r"(?:[0-9A-F]{2})?([0-9A-F]{6})", re.I)


class Styles:
    def __init__(self, package: zipfile.ZipFile, part: str | None, theme: str | None) -> None:
        names = ("numFmts", "fonts", "fills", "cellXfs", "indexedColors")
        # The palette comes last, after the fonts that use it.
        found = map(deepcopy, elements(package, part, *names)) if part else ()
        groups = {etree.QName(group).localname: list(group.iterchildren("{*}*")) for group in found}
        self._theme = {"0": WHITE, "1": "000000"} | _theme_colours(package, theme)
        palette = [own.get("rgb", "") for own in groups.get("indexedColors", [])] or COLOR_INDEX
        self._palette = {str(at): rgb for at, rgb in enumerate(palette[:_PALETTE_SIZE])}
        codes = {str(key): code for key, code in BUILT_IN_CODES.items()}
        codes |= {n.get("numFmtId", ""): n.get("formatCode", "") for n in groups.get("numFmts", [])}
        fonts = {str(at): self.font(font) for at, font in enumerate(groups.get("fonts", []))}
        fills = {str(at): self._fill(fill) for at, fill in enumerate(groups.get("fills", []))}
        self.of_cells: dict[str, Style] = {}
        for at, style in enumerate(groups.get("cellXfs", [])):
            alignment = next(style.iterchildren("{*}alignment"), style)
            self.of_cells[str(at)] = Style(
                codes.get(style.get("numFmtId", ""), "General"),
                int(float(alignment.get("indent", 0))),
                alignment.get("horizontal") == "centerContinuous",
                fonts.get(style.get("fontId", "0"), Font()),
                fills.get(style.get("fillId", "0"), WHITE),
            )

    def font(self, font: etree._Element) -> Font:
        def has(name: str) -> bool:
            return any(flag.get("val") in (None, "1", "true") for flag in font.iter(f"{{*}}{name}"))

        is_raised = font.find("{*}vertAlign[@val='superscript']") is not None
        return Font(has("b"), has("strike"), is_raised, self._colour(font.find("{*}color")))

    def _fill(self, fill: etree._Element) -> str | None:
        if (pattern := fill.find("{*}patternFill")) is None:
            return None if len(fill) else WHITE
        kind = pattern.get("patternType", "none")
        if kind == "solid":
            return self._colour(pattern.find("{*}fgColor"))
        return WHITE if kind == "none" else None

    def _colour(self, colour: etree._Element | None) -> str | None:
        if colour is None:
            return None
        named = self._theme.get(colour.get("theme", "")) or colour.get("rgb")
        if not (rgb := _RGB.fullmatch(named or self._palette.get(colour.get("indexed", ""), ""))):
            return None
        try:
            return _tinted(rgb[1], float(colour.get("tint", 0)))
        except (ValueError, ArithmeticError):
            return None


def _theme_colours(package: zipfile.ZipFile, part: str | None) -> dict[str, str]:
    colours = {}
    with suppress(UnreadableError):  # Some programs name a theme that they do not write.
        for scheme in elements(package, part, "clrScheme") if part else ():
            for at, name in enumerate(_THEME_ORDER):
                if (colour := scheme.find(f"{{*}}{name}/*")) is not None:
                    colours[str(at)] = colour.get("lastClr") or colour.get("val", "")
            break
    return colours


def _tinted(rgb: str, tint: float) -> str:
    """Lightened towards white by a tint up to 1, or darkened by one down to -1."""
    hue, light, saturation = colorsys.rgb_to_hls(*(part / 255 for part in bytes.fromhex(rgb)))
    light += tint * (light if tint < 0 else 1 - light)
    return bytes(round(255 * part) for part in colorsys.hls_to_rgb(hue, light, saturation)).hex()
