"""Words as the learned reader compares them."""

import re
from functools import lru_cache

from tieout.text.date_spelling import MONTH
from tieout.text.stems import STOP_WORDS
from tieout.text.terms import terms, words

Tokens = tuple[str, ...]

_ENDING = re.compile(r"(?<=\w{4})(?:ing|ed|ion|ment|ly|e)$")
_OF_A_DATE = re.compile(
    rf"\b{MONTH}\.? \d\d?\b|\b\d\d?(?:st|nd|rd|th)? {MONTH}\b"
    r"|\b(?:fy ?)?(?:19|20)\d\d\b|\bfy? ?\d\d\b"
    r"|\b(?:fiscal|financial(?= year)|years? end(?:ed|ing)?)\b|(?<=\w) ?\((?:\d|[a-e])\)",
    re.I,
)


@lru_cache(maxsize=1 << 16)
def stem(word: str) -> str:
    return _ENDING.sub("", word)[:8] if word.isalpha() else word


@lru_cache(maxsize=1 << 15)
def tokens(text: str) -> Tokens:
    """In order, without dates, footnote marks and the words of grammar."""
    plain = _OF_A_DATE.sub(" ", text).replace("cash ", "cash . ").replace("Cash ", "cash . ")
    return tuple(stem(word) for word in words(plain) if word not in _IGNORED)


@lru_cache(maxsize=1 << 15)
def meanings(text: str) -> frozenset[str]:
    """With the glossary's synonyms made one."""
    return terms(_OF_A_DATE.sub(" ", text)) - _IGNORED


def longest_run(label: Tokens, asked: Tokens) -> tuple[int, int]:
    """Where in the question the longest stretch of a label starts, and its length."""
    best = (-1, 0)
    for start, word in enumerate(asked):
        if word in label:
            for first in (at for at, own in enumerate(label) if own == word):
                length, most = 1, min(len(asked) - start, len(label) - first)
                while length < most and asked[start + length] == label[first + length]:
                    length += 1
                best = (start, length) if length > best[1] else best
    return best


_IGNORED = STOP_WORDS | {"doe", "we", "our", "company", "year"}
