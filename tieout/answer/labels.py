"""What a row or column label insists on, and what it merely allows."""

import re
from dataclasses import dataclass
from functools import lru_cache

from tieout.text.periods import without_periods
from tieout.text.terms import terms, words
from tieout.text.units import without_units

# Words that can come or go without changing which figure is meant.
OPTIONAL = terms(
    "total; consolidated; group; expense; activities; attributable; available; common; shareholders;"
    " company; inc; corporation; co; plc; segment; business; division; balance; amount; reported;"
    " gaap; related; less; unaudited; note; which"
)
_BRACKETS = re.compile(r"/?\(([^()]*)\)/?")
_SMALL_PRINT = re.compile(
    r"\W+(?:net\W*$|net of\b(?! interest expense)|less (?:allowance|accumulated)|at (?:cost|fair)"
    r"|(?:no |\$[\d.]+ )?par value|including (?:internal|capitalized)|excluding current).*",
    re.I,
)
_MINOR_NOTE = re.compile(r"\b(?:non-?gaap|adjusted|excl\w*|pro forma|%|percent\w*|per\b)|%", re.I)


@dataclass(frozen=True, slots=True)
class Label:
    """A question must have all the terms of one of the `readings`, and may have any of `allowed`."""

    readings: tuple[frozenset[str], ...]
    allowed: frozenset[str]
    literal: frozenset[str]

    @property
    def is_blank(self) -> bool:
        return not self.readings[0]

    def is_named_in(self, asked: frozenset[str]) -> bool:
        return any(reading <= asked for reading in self.readings)


@lru_cache(maxsize=16384)
def read_label(text: str, company: str | None) -> Label:
    text = re.sub(
        r"\b(profit|income|loss)(\)?) for the (?:financial )?(?:year|period)",
        r"net \1\2",
        text,
        flags=re.I,
    )
    text = without_periods(without_units(text))
    # Brackets hold notes and alternatives, unless they make it another figure: "(non-GAAP)".
    plain = _BRACKETS.sub(lambda note: note[0] if _MINOR_NOTE.search(note[1]) else " ", text)
    core = _SMALL_PRINT.sub("", plain)
    forms = [core, *_alternatives(_SMALL_PRINT.sub("", text))]
    ignored = OPTIONAL | (terms(company or "") if _is_attribution(text, company) else frozenset())
    allowed = terms(text).union(terms(plain), *map(terms, forms))
    return Label(
        tuple(terms(form) - ignored for form in forms),
        allowed,
        frozenset(words(core)) - (ignored - OPTIONAL),
    )


def _alternatives(text: str) -> list[str]:
    """ "Net income (loss)" also reads "Net loss"."""
    swaps = re.finditer(r"(\w+)\s*/?\((\w+)\)|\((\w+)\)/?\s*(\w+)", text)
    swapped = (f"{text[: m.start()]} {m[2] or m[3]} {text[m.end() :]}" for m in swaps)
    opposites = r"\b(?:loss(?:es)?|decrease|increase|benefit|deficit|income|expense|gains?)\b"
    inside = " ".join(_BRACKETS.findall(text))
    return (
        [_BRACKETS.sub(" ", form) for form in swapped] if re.search(opposites, inside, re.I) else []
    )


def _is_attribution(text: str, company: str | None) -> bool:
    """The issuer's name adds nothing in "attributable to Acme", but "Acme Brand" is a segment."""
    return bool(company and re.search(r"attributable|equity|holders|owners|\btotal\b", text, re.I))
