"""A sentence as words and whole names, and where its subject and its objects can be."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from tieout.domain.knowledge import VALUE
from tieout.ingest.enrich.entities.findings import Mention
from tieout.ingest.enrich.entities.spotting import Spot
from tieout.ingest.enrich.entities.verbs import AUXILIARIES, is_adverb, is_finite, is_participle
from tieout.ingest.enrich.entities.words import GRAMMAR, listed

DETERMINERS = frozenset("the a an our its his her their this der die das".split())
PREPOSITIONS = listed("prepositions")
POSSESSIVE = "'s"

_ASIDE = re.compile(r"\([^()]*\)")
_PIECE = re.compile(r"['’]s\b|[^\W_]+(?:(?:[-&/.]|['’](?!s\b)|(?<=\d),(?=\d))[^\W_]+)*%?|[,;:—–•]")
_DAY = re.compile(r"\b((?:Jan|Feb|Mar|Apr|May|Ju[nl]|Aug|Sep|Oct|Nov|Dec)[a-z]* \d\d?),(?= \d{4})")
_ENDS_A_PHRASE = (GRAMMAR | PREPOSITIONS | AUXILIARIES) - {"based"}
_SUPPOSES = frozenset("if unless whether should assuming".split())
_LONGEST_APPOSITION = 14


class Token(NamedTuple):
    text: str
    mention: Mention | None = None

    @property
    def word(self) -> str:
        """In lower case. A name is no word."""
        return "" if self.mention else self.text.lower()


_NOTHING = Token("")


class Clause:
    """What stands in brackets is left out."""

    def __init__(self, text: str, spots: Sequence[Spot]) -> None:
        self.tokens = list(_tokens(text, spots))

    def __getitem__(self, at: int) -> Token:
        return self.tokens[at] if 0 <= at < len(self.tokens) else _NOTHING

    def verb_at(self, at: int) -> bool:
        while is_adverb(self[at].word):
            at += 1
        return is_finite(self[at].word) and self[at].text.islower()

    def subject(self, topic: Mention | None) -> tuple[Mention, int] | None:
        """The main clause's, and where its verb starts. "The film stars ..." has the topic."""
        starts = [0]
        if self[0].word in GRAMMAR - DETERMINERS or is_participle(self[0].word):
            starts = [at + 1 for at, token in enumerate(self.tokens) if token.text == ","][:2]
        if self[0].word in _SUPPOSES:
            return None
        return next(filter(None, (self._subject_at(start, topic) for start in starts)), None)

    def is_head(self, at: int) -> bool:
        """Whether a name ends its phrase, as it does not in "an Indian film" or "Acme's plant"."""
        mention, following = self[at].mention, self[at + 1]
        if mention and mention.type == VALUE:
            return True
        if following.mention:
            return False
        word = following.word
        ends = not word[:1].isalnum() or word in _ENDS_A_PHRASE
        opens_phrase = is_participle(word) and self[at + 2].word in PREPOSITIONS
        return word != POSSESSIVE and (ends or opens_phrase)

    def _is_a_noun(self, at: int) -> bool:
        """As it is in "Acme reports are ..." and in "the Acme grant", where a verb would be."""
        word = self[at].word
        if word in AUXILIARIES or is_adverb(word):
            return word == "not"
        lacks_its_s = word in listed("verbs") and not self[at - 1].text.endswith("s")
        return lacks_its_s or self[at + 1].word in AUXILIARIES

    def _subject_at(self, start: int, topic: Mention | None) -> tuple[Mention, int] | None:
        at = start + (self[start].word in DETERMINERS)
        if self[at].word == "total":
            at += 1
        mention = self[at].mention
        if mention is None:
            if not topic or self[start].word not in ("the", "this") or not self.verb_at(at + 1):
                return None
            is_topic = self[at].word in {*listed("things"), *topic.text.lower().split()}
            return (topic, at + 1) if is_topic else None
        if mention.type == VALUE:
            return None
        if mention.text.lower() in ("we", "they"):
            return mention, at + 1
        if self.verb_at(at + 1):
            return None if self._is_a_noun(at + 1) else (mention, at + 1)
        if self[at + 1].text == ",":
            after = range(at + 3, min(at + _LONGEST_APPOSITION, len(self.tokens)))
            end = next((n for n in after if self[n].text == "," and self.verb_at(n + 1)), None)
            return (mention, end + 1) if end else None
        return None


def _tokens(text: str, spots: Sequence[Spot]) -> Iterator[Token]:
    asides = [
        found.span()
        for found in _ASIDE.finditer(text)
        if not any(spot.start <= found.start() < spot.end for spot in spots)
    ]
    position = 0
    for start, end, mention in sorted([*spots, *((*span, None) for span in asides)], key=_start):
        if start >= position:
            yield from _words(text[position:start])
            if mention:
                yield Token(mention.text, mention)
            position = end
    yield from _words(text[position:])


def _start(piece: tuple[int, int, Mention | None]) -> int:
    return piece[0]


def _words(text: str) -> Iterator[Token]:
    return (Token(word.replace("’", "'")) for word in _PIECE.findall(_DAY.sub(r"\1", text)))
