"""CSS colours and backgrounds."""

import colorsys
import re
from functools import lru_cache

from tieout.ingest.readers.flow.colours import Colour, read_colour

# A colour; one of the three words below; or a name that is not known here, which equals itself.
Paint = Colour | str

CLEAR = "transparent"
PICTURE = "a picture"
UNKNOWN = "not known"
# An opacity of this or less leaves nothing to see.
FAINT = 0.05

_FUNCTION = re.compile(r"(rgb|hsl)a?\(([^()]*)\)")
_NUMBER = re.compile(r"(-?\d{0,6}\.?\d{1,20})(%?)")
_HEX = re.compile(r"#?([0-9a-f]{6})([0-9a-f]{2})?")
_WORD = re.compile(r"[#\w-]+(?:\([^()]*\))?")
_NO_COLOUR = re.compile(
    r"none|initial|unset|inherit|scroll|fixed|local|top|bottom|left|right|center|auto|cover|contain"
    r"|.*repeat.*|.*-box|-?(?:\d\d?|100|\d+(?:px|pt|r?em|v[wh]))"
)


@lru_cache(maxsize=1024)
def read_paint(text: str) -> Paint:
    """A colour that lets some of its background through is `UNKNOWN`."""
    if re.fullmatch(r"#[0-9a-f]{3,4}", text):
        text = "".join(digit + digit for digit in text[1:])
    if digits := _HEX.fullmatch(text):
        return _with_opacity(read_colour(digits[1]), int(digits[2] or "ff", 16) / 255)
    if function := _FUNCTION.fullmatch(text):
        return _from_function(function[1], _NUMBER.findall(function[2]))
    text = {"windowtext": "black", "window": "white"}.get(text, text)
    return read_colour(text) or (text if text.isalpha() else UNKNOWN)


def background_paint(colour: str, image: str) -> Paint:
    """Each is the value of its own property, or of the shorthand `background`."""
    if "url(" in image:
        return PICTURE
    if "(" in _FUNCTION.sub("", image):
        return UNKNOWN
    words = (word for word in _WORD.findall(colour) if not _NO_COLOUR.fullmatch(word))
    return next(map(read_paint, words), CLEAR)


def share(text: str | None, default: float = 1.0) -> float:
    """Read "0.5" or "50%"."""
    number = _NUMBER.fullmatch(text) if text else None
    return float(number[1]) / (100 if number[2] else 1) if number else default


def _from_function(name: str, numbers: list[tuple[str, str]]) -> Paint:
    if len(numbers) not in (3, 4):
        return UNKNOWN
    if name == "rgb":
        channels = [float(number) * (2.55 if percent else 1) for number, percent in numbers[:3]]
    else:
        hue, saturation, lightness = (float(number) for number, _ in numbers[:3])
        parts = colorsys.hls_to_rgb(hue / 360 % 1, lightness / 100, saturation / 100)
        channels = [255 * part for part in parts]
    red, green, blue = map(round, channels)
    return _with_opacity((red, green, blue), share("".join(numbers[3])) if numbers[3:] else 1.0)


def _with_opacity(colour: Colour | None, opacity: float) -> Paint:
    if opacity <= FAINT:
        return CLEAR
    return colour if colour and opacity >= 1 - FAINT else UNKNOWN
