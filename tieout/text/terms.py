"""The words by which a label and a question are compared, with the glossary applied."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache, lru_cache
from importlib.resources import files

Words = tuple[str, ...]

_WORD = re.compile(r"\d+(?:[.,]\d+)+|[^\W_]+(?:&[^\W_]+)?|%")
_GRAMMAR = frozenset("a an and as at by for from in of on or the to with".split())
_SPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"['’]s?\b", ""),
        (r"\bu\.s\.(?:a\.)?", "usa "),
        (r"\b(non|pre)[- ]", r"\1"),
        (r"(?<=[a-z]{3})is(ation|ed)\b", r"iz\1"),
        (r"%|\bpercentage\b", " percent "),
        # "Net cash provided by", "cash used in" and "cash flows from" all name a flow of cash.
        (
            r"\b(?:net )?cash(?:[ /]+(?:(?:in|out)?flows?|provided|used|generated|from)\b"
            r"(?: (?:by|in|for)\b)?)+",
            " cashflow ",
        ),
    )
]


@lru_cache(maxsize=16384)
def words(text: str) -> Words:
    """Content words as written, apart from case, spelling and number."""
    text = " ".join(text.casefold().split())
    for pattern, replacement in _SPELLINGS:
        text = pattern.sub(replacement, text)
    return tuple(_singular(word) for word in _WORD.findall(text) if word not in _GRAMMAR)


@lru_cache(maxsize=16384)
def terms(text: str) -> frozenset[str]:
    """Content words with each synonym replaced by the glossary's first choice."""
    synonyms, phrases, _ = _glossary()
    return frozenset(phrases(synonyms(words(text))))


def spellings(wanted: frozenset[str]) -> list[str]:
    """Every entry of the glossary that a label with these terms might be written with."""
    return [entry for entry in _glossary()[2] if terms(entry) <= wanted]


def _singular(word: str) -> str:
    if len(word) <= 3 or word.endswith(("ss", "us", "is")):
        return word
    if word.endswith("ies"):
        return word[:-3] + "y"
    return word[:-2] if word.endswith(("xes", "sses", "ches")) else word.removesuffix("s")


class _Replacer:
    """Replaces the longest entry of a table at each place, from left to right."""

    def __init__(self, groups: Iterable[list[Words]]) -> None:
        self._table = {entry: group[0] for group in groups for entry in group if entry}
        self._longest = {entry[0]: len(entry) for entry in sorted(self._table, key=len)}

    def __call__(self, sequence: Words) -> Words:
        result: list[str] = []
        start = 0
        while start < len(sequence):
            reach = min(len(sequence), start + self._longest.get(sequence[start], 0))
            ends = (end for end in range(reach, start, -1) if sequence[start:end] in self._table)
            end = next(ends, start + 1)
            result += self._table.get(sequence[start:end], sequence[start:end])
            start = end
        return tuple(result)


@cache
def _glossary() -> tuple[_Replacer, _Replacer, list[str]]:
    source = tomllib.loads(files(__package__).joinpath("glossary.toml").read_text("utf-8"))
    synonyms = _Replacer([words(entry) for entry in group] for group in source["words"])
    phrases = _Replacer([synonyms(words(entry)) for entry in group] for group in source["phrases"])
    entries = [entry for group in source["words"] + source["phrases"] for entry in group]
    return synonyms, phrases, entries
