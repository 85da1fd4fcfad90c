"""Colours, as far as they decide whether text stands out from what lies behind it."""

import re

Colour = tuple[int, int, int]

BLACK: Colour = (0, 0, 0)
WHITE: Colour = (255, 255, 255)

_HEX = re.compile(r"[0-9a-f]{6}")
# In steps of one channel, out of 255.
_LEAST_CONTRAST, _CLEAR_CONTRAST = 12, 128
_BRIGHTNESS = (0.3, 0.59, 0.11)
_NAMED = {
    "aqua": "00ffff",
    "black": "000000",
    "blue": "0000ff",
    "cyan": "00ffff",
    "fuchsia": "ff00ff",
    "ghostwhite": "f8f8ff",
    "gray": "808080",
    "grey": "808080",
    "lime": "00ff00",
    "magenta": "ff00ff",
    "maroon": "800000",
    "navy": "000080",
    "olive": "808000",
    "purple": "800080",
    "red": "ff0000",
    "silver": "c0c0c0",
    "snow": "fffafa",
    "teal": "008080",
    "white": "ffffff",
    "whitesmoke": "f5f5f5",
    "yellow": "ffff00",
}


def read_colour(text: str) -> Colour | None:
    """Read "FFCC00" or "white"; None for anything else."""
    digits = _NAMED.get(text.lower(), text.lower())
    if not _HEX.fullmatch(digits):
        return None
    return int(digits[:2], 16), int(digits[2:4], 16), int(digits[4:], 16)


def blends(colour: Colour | None, background: Colour | None) -> bool:
    """Whether an eye cannot tell the two apart. An unknown colour blends with none."""
    if colour is None or background is None:
        return False
    return all(abs(a - b) < _LEAST_CONTRAST for a, b in zip(colour, background, strict=True))


def stands_out(colour: Colour | None, background: Colour | None) -> bool:
    """Whether one is dark and the other light."""
    if colour is None or background is None:
        return False
    steps = zip(_BRIGHTNESS, colour, background, strict=True)
    return abs(sum(weight * (a - b) for weight, a, b in steps)) >= _CLEAR_CONTRAST
