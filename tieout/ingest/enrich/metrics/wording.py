"""What stays the same in a label from one report to the next."""

import re
from collections.abc import Iterable
from functools import lru_cache

from tieout.domain.metric import Basis
from tieout.text.labels import read_label
from tieout.text.line_labels import shown, unquoted
from tieout.text.terms import words

Terms = frozenset[str]

FORWARD_LOOKING = re.compile(r"\b(?:guidance|outlook|forecast|budget|prognose|ausblick)", re.I)
PARENT_ONLY = re.compile(
    r"\bparent(?: company)?(?:[- ]only|$| \w+ (?:sheet|statement|information))"
    r"|^(?:the )?company(?: balance| statement| cash|$)",
    re.I,
)
_ADJUSTED = re.compile(
    r"\b(?:non-?\s?(?:gaap|ifrs)|adjusted(?! cost| basis)|underlying|pro[- ]forma|organic"
    r"|constant[- ]currency|currency[- ]neutral|bereinigt\w*"
    r"|(?:before|excluding|pre)[- ](?:exceptional|special|adjusting|certain))\b",
    re.I,
)


@lru_cache(maxsize=65536)
def core(label: str, company: str | None) -> Terms:
    """The terms that a label cannot do without."""
    return read_label(unquoted(label), company).readings[0]


def all_words(texts: Iterable[str]) -> Terms:
    """For telling apart labels whose core is the same."""
    return frozenset(word for text in texts for word in words(shown(text)))


def basis_of(texts: Iterable[str]) -> Basis:
    return "adjusted" if any(map(_ADJUSTED.search, texts)) else "reported"
