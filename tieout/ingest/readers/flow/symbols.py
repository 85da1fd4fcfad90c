"""Symbol and Wingdings draw signs where other fonts have letters. This gives their Unicode."""

import re
from functools import lru_cache

UNKNOWN_SIGN = "\ufffd"

# Office also gives these fonts' codes as private characters, from here on.
_PRIVATE = 0xF000
_CODES = range(0x21, 0x100)
_PRIVATE_SIGN = re.compile("[\uf020-\uf0ff]")


def _rows(rows: dict[int, str]) -> dict[int, str]:
    return {first + at: sign for first, row in rows.items() for at, sign in enumerate(row)}


_SYMBOL = _rows(
    {
        0x21: "!∀#∃%&∋()*+,−./0123456789:;<=>?",
        0x40: "≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_",
        0x60: "‾αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼",
        0xA0: "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐—↵",
        0xC0: "ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓",
        0xE0: "◊⟨®©™∑⎛⎜⎝⎡⎢⎣⎧⎨⎩⎪",
        0xF1: "⟩∫⌠⎮⌡⎞⎟⎠⎤⎥⎦⎫⎬⎭",
    }
)
_WINGDINGS = _rows(
    {
        0x21: "✏✂",
        0x28: "☎✆✉✉",
        0x45: "☜☞☝☟",
        0x4A: "☺",
        0x4C: "☹",
        0x6C: "●❍■☐☐❑❒⬧⧫◆❖⬥☒",
        0x80: "⓪①②③④⑤⑥⑦⑧⑨⑩⓿❶❷❸❹❺❻❼❽❾❿",
        0x9E: "·•▪○○○◉◎○▪☐",
        0xAA: "✦★✶✴✹",
        0xD7: "⮘➢⮙⮛",
        0xDF: "←→↑↓↖↗↙↘←➔↑↓↖↗↙↘⇦⇨⇧⇩⬄⇳⬁⬀⬃⬂",
        0xFB: "✗✓☒☑",
    }
)
_FONTS = {
    "symbol": _SYMBOL,
    "wingdings": _WINGDINGS,
    "wingdings 2": _rows({0x4F: "✗✓☒☑☒☒", 0x95: "••●●○", 0x9F: "▪▪■■☐"}),
    "wingdings 3": _rows({0x21: "←→↑↓", 0x70: "▲▼▵▿◀▶◁▷", 0x7C: "◂▸▴▾", 0x81: "▲▼◀▶"}),
    "webdings": _rows({0x33: "◂▸▴▾", 0x3C: "■●", 0x61: "✓", 0x63: "☐", 0x67: "■", 0x72: "✗"}),
}
_ALIASES = {"symbolmt": "symbol", "symbol mt": "symbol", "wingdings-regular": "wingdings"}
# Pasted text loses its font. These private characters are then Wingdings' bullets and ticks.
_PASTED = {code: sign for code, sign in _SYMBOL.items() if not sign.isalpha()} | {
    code: _WINGDINGS[code] for code in (0x6E, 0x76, 0xA7, 0xA8, 0xD8, 0xFC, 0xFD, 0xFE)
}


def is_symbol_font(font: str) -> bool:
    return _table(font) is not None


def in_unicode(text: str, font: str) -> str:
    """What a text shows when it is set in a font. A sign that is not known is `UNKNOWN_SIGN`."""
    if table := _table(font):
        return text.translate(table)
    if text.isascii():
        return text
    return _PRIVATE_SIGN.sub(lambda sign: _pasted(ord(sign[0]) - _PRIVATE), text)


def _pasted(code: int) -> str:
    return " " if code == 0x20 else _PASTED.get(code, UNKNOWN_SIGN)


@lru_cache(maxsize=256)
def _table(font: str) -> dict[int, str] | None:
    name = font.strip().lower()
    if (signs := _FONTS.get(_ALIASES.get(name, name))) is None:
        return None
    table = {
        base + code: signs.get(code, UNKNOWN_SIGN) for base in (0, _PRIVATE) for code in _CODES
    }
    return table | {0xA0: "\xa0", _PRIVATE + 0x20: " "}
