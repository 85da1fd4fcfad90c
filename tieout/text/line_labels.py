"""The labels of rows and columns without their note marks, units and periods."""

import re
from functools import lru_cache

from tieout.text.numbers import FOOTNOTE_MARK
from tieout.text.periods import is_period, without_periods
from tieout.text.terms import words
from tieout.text.units import is_unit_note, without_units

_ASIDE = re.compile(
    rf"{FOOTNOTE_MARK}|\((?:see )?(?:notes?|anhang) [^()]*\)|\((?:un)?audited\)|\(continued\)"
    r"|\(details\)|\(in (?:\w+ per share|shares)\)|\[[^\]]*\]|\| .*|^(?:less|add|plus):? "
    r"|^(?:note|item) \d+\w?\W+|^\d\d?\. |[®™]",
    re.I,
)
# Amounts and counts that a label quotes, which are others in each report.
_QUOTED = re.compile(
    r"[\s,;:(–—-]+(?:(?:net of|less|including|includes) [^$€£\d]*|authori[sz]ed\W*|at )?"
    r"(?:[$€£] ?\(?[\d.]|\d{1,3}(?:,\d{3})+|\d[\d.]* (?:[mb]illion )?(?:shares|authori)).*"
    r"|[\s,;:(–—-]+(?:shares )?(?:authori[sz]ed|issued and outstanding)\b.*\d.*",
    re.I,
)
_INITIALS = re.compile(r"\b[A-Z]\.[A-Z]$")
_RESTATED = re.compile(
    r"\b(?:(?:as )?(?:restated|recast|revised|re-?presented)|as adjusted|angepasst|unaudited"
    r"|audited|actual|estimated?|(?:us )?dollars?)\b",
    re.I,
)


@lru_cache(maxsize=16384)
def shown(label: str) -> str:
    """A label less its footnote marks, numbering and notes on units."""
    text = re.sub(r"\([^()]*\)", lambda note: "" if is_unit_note(note[0]) else note[0], label)
    text = " ".join(_ASIDE.sub(" ", text).split()).strip(" :.,")
    return f"{text}." if _INITIALS.search(text) else text


@lru_cache(maxsize=16384)
def unquoted(label: str) -> str:
    """As shown, and without the amounts and counts of shares that it quotes."""
    return _QUOTED.sub("", shown(label))


@lru_cache(maxsize=16384)
def is_only_period(label: str) -> bool:
    return is_period(without_units(shown(label))) or is_unit_note(label)


@lru_cache(maxsize=4096)
def header_words(column: tuple[str, ...]) -> tuple[str, ...]:
    """What a column's headers say apart from period and units. A restated figure is the figure."""
    heads = []
    for level in map(shown, column):
        bare = _RESTATED.sub(" ", without_periods(without_units(level)))
        bare = " ".join(re.sub(r"\(\W*(?:in)?\W*\)", " ", bare).split()).strip(" ,.:/-–—$")
        if words(bare) and words(bare) != ("amount",):
            heads.append(level if words(level) == words(bare) else bare)
    return tuple(heads)
