"""Words cut down so that their forms meet, in any language that has spaces.

The shipped GNN was trained on these, and projections hold them: change neither alone.
"""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

from tieout.text.names import without_legal_form

STOP_WORDS = frozenset(
    "a an and are as at be been by did do does for from had has have he her his how in is it its "
    "many much of on or s she that the their there they this to was were what when where which "
    "who whom whose why with".split()
)

_WORD = re.compile(r"\d+(?:[.,]\d+)+|[^\W_]+")
_ACCENT = re.compile("[\u0300-\u036f]")
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|es|e|(?<!s)s)$")
_QUALIFIER = re.compile(r" ?\([^()]*\)$")
_STEM_LETTERS = 6
_LONGEST_NAME = 12


def plain_words(text: str) -> list[str]:
    """In order, without case or accents."""
    if not text.isascii():
        text = _ACCENT.sub("", unicodedata.normalize("NFKD", text))
    return _WORD.findall(text.casefold())


def stems(text: str) -> set[str]:
    return {_stem(word) for word in set(plain_words(text)) - STOP_WORDS}


def name_keys(name: str) -> set[str]:
    """As `phrases` would give it: whole, and without a legal form or a qualifier in brackets."""
    forms = {name, without_legal_form(name), _QUALIFIER.sub("", name)}
    return {key for form in forms if (key := _key(plain_words(form)))}


def phrases(text: str) -> Iterator[tuple[str, range]]:
    """Each run of words that could be a name, and which words it spans."""
    words = plain_words(text)
    for start, first in enumerate(words):
        if first not in STOP_WORDS:
            for end in range(start + 1, min(start + _LONGEST_NAME, len(words)) + 1):
                if words[end - 1] not in STOP_WORDS:
                    yield _key(words[start:end]), range(start, end)


def _key(words: list[str]) -> str:
    return " ".join(word for word in words if word not in STOP_WORDS)


@lru_cache(maxsize=1 << 16)
def _stem(word: str) -> str:
    return _ENDING.sub("", word)[:_STEM_LETTERS] if word.isalpha() else word
