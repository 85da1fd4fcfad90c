"""The short names that a text defines: Acme Corp. ("Acme"), Food and Drug Administration (FDA)."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tieout.ingest.enrich.entities.words import GRAMMAR, key_words
from tieout.text.names import legal_names

_BRACKET = re.compile(r" ?\(([^()]{2,120})\)")
_QUOTED = re.compile(r"[“\"„]([^\W_][^“”\"]{0,60}?)[,.]?[”\"“]")
_BARE = re.compile(r"(?:the )?([A-Z][A-Za-z&]{0,7}[A-Z]s?)|the ((?:[A-Z][\w-]* ?){1,4})")
_MEANS = re.compile(r"[“\"]([A-Z][^“”\"]{0,60})[”\"] (?:means|shall mean|refers to)\b")
_LAST_NAME = re.compile(r"(?:[A-Z0-9][\w&.’'-]*(?: of| and| &)? ){0,6}[A-Z][\w&.’'-]*$")
_LONGEST_FORM = 10


class Definition(NamedTuple):
    """`meaning` is the longer name that the term stands for, if it stands for a name."""

    term: str
    meaning: str | None


def definitions_in(sentence: str) -> Iterator[Definition]:
    if "(" in sentence:
        for bracket in _BRACKET.finditer(sentence):
            before = sentence[max(0, bracket.start() - 150) : bracket.start()]
            if quoted := _QUOTED.findall(bracket[1]):
                terms = (term for term in quoted if not term[0].islower())
                yield from (Definition(term, _meaning(term, before)) for term in terms)
            elif bare := _BARE.fullmatch(bracket[1]):
                term = bare[1] or bare[2]
                if (meaning := _meaning(term, before)) or bare[2]:
                    yield Definition(term, meaning)
    if "mean" in sentence or "refers" in sentence:
        yield from (Definition(term, None) for term in _MEANS.findall(sentence))


def _meaning(term: str, before: str) -> str | None:
    if spelt_out := _spelt_out(term, before):
        return spelt_out
    company = next((name for name in legal_names(before) if before.endswith(name)), None)
    company = company and re.sub(r"^D(?:ie|er|as) ", "", company)
    name = company or next(iter(_LAST_NAME.findall(before)), "")
    shortens = set(key_words(term)) < set(key_words(name))
    return name if shortens or (company and not term.isupper()) else None


def _spelt_out(abbreviation: str, before: str) -> str | None:
    """The last words whose initials are the abbreviation's capitals."""
    capitals = "".join(filter(str.isupper, abbreviation)).lower()
    words = list(re.finditer(r"[^\W_][\w’']*", before))[-_LONGEST_FORM:]
    for first in reversed(
        range(len(words)) if len(capitals) > 1 and " " not in abbreviation else ()
    ):
        form = [word[0].lower() for word in words[first:]]
        initials = "".join(word[0] for word in form if word not in GRAMMAR)
        if form[0] not in GRAMMAR and capitals in (initials, "".join(w[0] for w in form)):
            return before[words[first].start() :].strip('“”" ')
    return None
