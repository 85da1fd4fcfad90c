"""What a row or column label insists on, and what it merely allows."""

import re
from dataclasses import dataclass
from functools import lru_cache

from tieout.text.periods import without_periods
from tieout.text.terms import terms, words
from tieout.text.units import without_units

# Words that can come or go without changing which figure is meant.
OPTIONAL = terms(
    "total consolidated group worldwide expense activities attributable available common "
    "shareholders company inc corporation co plc balance amount reported gaap related less "
    "unaudited"
)
_NUMBERING = re.compile(r"^(?:note \d+\w?\W+|\d\d?\. |[A-Z]\. )", re.I)
_BRACKETS = re.compile(r"/?\(([^()]*)\)/?")
_SMALL_PRINT = re.compile(
    r"(?:[,;—–-]\s*net\W*$|\W+(?:net of\b(?! interest expense)|less (?:allowance|accumulated)"
    r"|at cost|(?:no |\$[\d.]+ )?par value|including (?!non-?controlling|minority)"
    r"|(?:excluding|less) current)).*",
    re.I,
)
_OTHER_FIGURE = re.compile(r"\b(?:non-?gaap|adjusted|excl\w*|pro forma|percent\w*|per)\b|%", re.I)
_OPPOSITE = r"loss(?:es)?|decrease|increase|benefit|deficit|income|earnings|profit|expense|gains?"
_ATTRIBUTION = re.compile(r"attributable|equity|holders|owners|\btotal\b", re.I)


@dataclass(frozen=True, slots=True)
class Label:
    """An item must have all the terms of one of the `readings`, and may have any of `allowed`.

    `terms` and `words` are those of the label without its notes, for telling near from nearer.
    """

    text: str
    readings: tuple[frozenset[str], ...]
    allowed: frozenset[str]
    terms: frozenset[str]
    words: frozenset[str]

    @property
    def is_blank(self) -> bool:
        """Whether it names nothing, as "Total" and "2023" do."""
        return not self.readings[0]

    def is_named_in(self, asked: frozenset[str]) -> bool:
        return any(reading <= asked for reading in self.readings)

    def is_part_of(self, asked: frozenset[str]) -> bool:
        """Whether it names something, and all of that is asked for."""
        return not self.is_blank and self.is_named_in(asked)


@lru_cache(maxsize=65536)
def read_label(text: str, company: str | None) -> Label:
    text = _NUMBERING.sub("", text)
    # Brackets hold notes and opposites, unless they make it another figure: "(non-GAAP)".
    plain = _BRACKETS.sub(lambda note: note[0] if _OTHER_FIGURE.search(note[1]) else " ", text)
    forms = [subject_of(_SMALL_PRINT.sub("", form.strip())) for form in (plain, *_opposites(text))]
    # The issuer's name adds nothing in "attributable to Acme", but "Acme Brand" is a segment.
    issuer = terms(company or "") if _ATTRIBUTION.search(text) else frozenset()
    return Label(
        text=text,
        readings=tuple(terms(form) - OPTIONAL - issuer for form in forms),
        allowed=terms(text).union(terms(subject_of(plain)), *map(terms, forms)),
        terms=terms(forms[0]) - issuer,
        words=frozenset(words(forms[0])) - issuer,
    )


def subject_of(text: str) -> str:
    """A text without its period and units."""
    for_the_year = r"\b(profit|income|loss)\s+for the (?:financial )?(?:year|period)"
    return without_periods(without_units(re.sub(for_the_year, r"net \1", text, flags=re.I)))


def _opposites(text: str) -> list[str]:
    """The other readings of a label such as "Net income (loss)" or "(Decrease)/increase"."""
    forms = []
    for pattern in (rf"\w+\s*/?\(({_OPPOSITE})\)", rf"\(({_OPPOSITE})\)/?\s*\w+"):
        if found := re.search(pattern, text, re.I):
            forms.append(f"{text[: found.start()]} {found[1]} {text[found.end() :]}")
    return [_BRACKETS.sub(" ", form) for form in forms[:1]]
