"""Excel's format codes, such as `#,##0_);[Red](#,##0);"-"`, cut into sections and tokens."""

import operator
import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple, cast

from openpyxl.styles.colors import COLOR_INDEX
from openpyxl.styles.numbers import BUILTIN_FORMATS

Kind = Literal["literal", "general", "digits", "exponent", "percent", "date", "text"]

# By number. The overridden ones show the currency or date order of whichever computer opens a file.
BUILT_IN_CODES = {
    **BUILTIN_FORMATS,
    **dict.fromkeys([*range(27, 32), 36, *range(50, 59)], "yyyy-mm-dd"),
    **dict.fromkeys(range(32, 36), "h:mm:ss"),
    44: '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)',
}

_TOKEN = re.compile(
    r"""(?P<quoted>"[^"]*"?) | \\(?P<escaped>.) | (?P<space>_.) | (?P<fill>\*.)
      | (?P<general>General | G/[^\W\d]+) | (?P<exponent>E[+-][0#]+)
      | (?P<date>\[(?:h+|m+|s+|q)\] | AM/PM | A/P | g+ | e+ | y+ | m+ | d+ | h+ | s+(?:\.0+)?)
      | \[(?P<bracket>[^\]]*)\]
      | (?P<digits>[0#?.,]+) | (?P<percent>%) | (?P<text>@) | (?P<end>;) | (?P<literal>.)""",
    re.X | re.I | re.S,
)
_CONDITION = re.compile(r"(<=|>=|<>|<|>|=)\s*(-?\d+(?:\.\d+)?(?:E[+-]?\d+)?)", re.I)
_COMPARE = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "=": operator.eq,
    "<>": operator.ne,
}
_COLOURS = {
    "black": "000000",
    "white": "FFFFFF",
    "red": "FF0000",
    "green": "00FF00",
    "blue": "0000FF",
    "yellow": "FFFF00",
    "magenta": "FF00FF",
    "cyan": "00FFFF",
}
_COLOURS |= {f"color{at}": rgb[2:] for at, rgb in enumerate(COLOR_INDEX[8:64], start=1)}
# OpenDocument's styles give any colour.
_ANY_COLOUR = re.compile(r"#[0-9a-f]{6}", re.I)
# Signs that several countries share, told apart by the locale in a tag such as [$$-C09].
_LOCAL_CURRENCIES = {
    "$-1009": "CAD",
    "$-C0C": "CAD",
    "$-C09": "AUD",
    "$-1409": "NZD",
    "$-3C09": "HKD",
    "$-1004": "SGD",
    "$-4809": "SGD",
    "$-80A": "MXN",
    "¥-804": "CNY",
    "KR-41D": "SEK",
    "KR-414": "NOK",
    "KR.-406": "DKK",
    "R-1C09": "ZAR",
}


class Token(NamedTuple):
    kind: Kind
    text: str


@dataclass(frozen=True, eq=False)
class Section:
    """The part of a code for one range of numbers. `currency` is set where a locale tells it."""

    tokens: tuple[Token, ...]
    condition: tuple[str, Decimal] | None = None
    currency: str | None = None
    colour: str | None = None

    def texts(self, kind: Kind) -> list[str]:
        return [token.text for token in self.tokens if token.kind == kind]

    @cached_property
    def runs(self) -> list[str]:
        """Its runs of digit placeholders. Literals may stand between them: `# ##0`, `00-00`."""
        return self.texts("digits")

    @cached_property
    def pattern(self) -> str:
        return "".join(self.runs)

    @cached_property
    def kinds(self) -> set[Kind]:
        return {token.kind for token in self.tokens}

    @cached_property
    def is_fraction(self) -> bool:
        return len(self.runs) > 1 and "/" in self.texts("literal")

    @cached_property
    def is_date(self) -> bool:
        return "date" in self.kinds and not self.shows_number

    @property
    def shows_number(self) -> bool:
        return "general" in self.kinds or bool(self.pattern.strip(".,"))

    def admits(self, number: Decimal) -> bool:
        return not self.condition or _COMPARE[self.condition[0]](number, self.condition[1])


GENERAL = Section((Token("general", "General"),))


@lru_cache(maxsize=1024)
def sections(code: str) -> tuple[Section, ...]:
    """The sections for numbers: positive, negative and zero, unless they state conditions."""
    found = [section for section in _sections(code or "General") if "text" not in section.kinds]
    return tuple(found[:3]) or (GENERAL,)


@lru_cache(maxsize=1024)
def shows_text(code: str) -> bool:
    """Whether a cell's text is shown. A fourth section is for text, which it puts at its "@"."""
    return all({"text", "general"} & section.kinds for section in list(_sections(code))[3:4])


def _sections(code: str) -> Iterator[Section]:
    tokens: list[Token] = []
    condition = currency = colour = None
    for match in _TOKEN.finditer(code):
        kind, text = match.lastgroup, match[match.lastgroup or 0]
        if kind == "end":
            yield Section(tuple(tokens), condition, currency, colour)
            tokens, condition, currency, colour = [], None, None, None
        elif kind == "bracket" and text.startswith("$"):
            tokens.append(Token("literal", text[1:].partition("-")[0]))
            currency = _LOCAL_CURRENCIES.get(text[1:].upper())
        elif kind == "bracket" and (test := _CONDITION.fullmatch(text)):
            condition = (test[1], Decimal(test[2]))
        elif kind == "bracket":
            colour = text[1:] if _ANY_COLOUR.fullmatch(text) else _COLOURS.get(text.lower(), colour)
        elif kind in ("quoted", "escaped", "space"):
            tokens.append(Token("literal", " " if kind == "space" else text.strip('"')))
        elif kind != "fill":
            tokens.append(Token(cast(Kind, kind), text))
    yield Section(tuple(tokens), condition, currency, colour)
