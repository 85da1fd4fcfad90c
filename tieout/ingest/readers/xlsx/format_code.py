"""Excel's format codes, such as `#,##0_);[Red](#,##0);"-"`, cut into sections and tokens."""

import operator
import re
from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple, cast

Kind = Literal["literal", "general", "digits", "exponent", "percent", "date", "text"]

_TOKEN = re.compile(
    r"""(?P<quoted>"[^"]*"?) | \\(?P<escaped>.) | (?P<space>_.) | (?P<fill>\*.)
      | (?P<date>\[(?:h+|m+|s+)\] | AM/PM | A/P | y+ | m+ | d+ | h+ | s+(?:\.0+)?)
      | \[(?P<bracket>[^\]]*)\] | (?P<general>General) | (?P<exponent>E[+-][0#]+)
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


def _sections(code: str) -> Iterator[Section]:
    tokens: list[Token] = []
    condition = currency = None
    for match in _TOKEN.finditer(code):
        kind, text = match.lastgroup, match[match.lastgroup or 0]
        if kind == "end":
            yield Section(tuple(tokens), condition, currency)
            tokens, condition, currency = [], None, None
        elif kind == "bracket" and text.startswith("$"):
            tokens.append(Token("literal", text[1:].partition("-")[0]))
            currency = _LOCAL_CURRENCIES.get(text[1:].upper())
        elif kind == "bracket" and (test := _CONDITION.fullmatch(text)):
            condition = (test[1], Decimal(test[2]))
        elif kind in ("quoted", "escaped", "space"):
            tokens.append(Token("literal", " " if kind == "space" else text.strip('"')))
        elif kind not in ("bracket", "fill"):
            tokens.append(Token(cast(Kind, kind), text))
    yield Section(tuple(tokens), condition, currency)
