"""How a cell is formatted, as far as that bears on what a person reads in it."""

from dataclasses import dataclass
from typing import NamedTuple

WHITE = "FFFFFF"
# Of 255 in each of red, green and blue. Excel's lightest grey on white is within it.
_FAINTEST = 16


@dataclass(frozen=True, slots=True)
class Font:
    """`colour` is like "FF0000", and None where the program chooses it."""

    is_bold: bool = False
    is_struck: bool = False
    is_raised: bool = False
    colour: str | None = None


@dataclass(frozen=True, slots=True)
class Style:
    """`code` is a format code of Excel's. `fill` is None where it is not one known colour.

    `centres_across` is Excel's other way to merge: text centred over the blanks after it.
    """

    code: str = "General"
    indent: int = 0
    centres_across: bool = False
    font: Font = Font()
    fill: str | None = WHITE

    def conceals(self, colour: str | None) -> bool:
        """Whether text in this colour cannot be told from the fill."""
        if not colour or not self.fill:
            return False
        channels = zip(bytes.fromhex(colour), bytes.fromhex(self.fill), strict=True)
        return all(abs(ink - ground) <= _FAINTEST for ink, ground in channels)


class Run(NamedTuple):
    """A stretch of a cell's text. With no `font` of its own, it has the cell's."""

    text: str
    font: Font | None = None
