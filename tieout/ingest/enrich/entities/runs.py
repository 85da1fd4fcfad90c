"""Runs of capitalised words, and which of them are names."""

import re

from tieout.ingest.enrich.entities.lexicon import Lexicon
from tieout.ingest.enrich.entities.resolution import SPEAKER
from tieout.ingest.enrich.entities.verbs import is_finite
from tieout.ingest.enrich.entities.worded import Worded, is_capitalised
from tieout.ingest.enrich.entities.words import GRAMMAR, is_an_office, key, key_words, listed
from tieout.text.names import LEGAL_SUFFIX

_CAPITALISED_INSIDE = re.compile(r"(?<=[a-z,] )[A-ZÀ-Þ][\w-]+")
_NUMBER_OF_A_NAME = re.compile(r"\d{1,4}(?![.,]?\d| ?%|[\w-]| (?:[mb]illion|thousand|per ?cent))")
_DATE = re.compile(r"(?i:fy|q[1-4]|[1-4]q)\d*")
_JOINING, _DATES, _POINTERS = listed("joining"), listed("dates"), listed("pointers")
_HONORIFICS, _BODIES, _OFFICES = listed("honorifics"), listed("bodies"), listed("offices")
_COUNTS = frozenset("two three four five six seven eight nine ten".split())
_LONGEST_NAME = 9


class Runs:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon, self._common = lexicon, lexicon.common_words
        self._capitalises_nouns = lexicon.document.profile.language == "de"
        self._capitalised = frozenset(_CAPITALISED_INSIDE.findall(lexicon.prose))
        self._issuer = key_words(lexicon.issuer.name) if lexicon.issuer else ()

    def length(self, sentence: Worded, at: int) -> int:
        """How many words from here are capitalised, or join or number those that are."""
        words, first = sentence.words, sentence.words[at]
        # "The 2028 Notes", "our 737 MAX"
        is_numbered = first.isdigit() and len(first) in (3, 4)
        is_numbered = is_numbered and sentence.word(at - 1).lower() in ("the", "our")
        if not (is_capitalised(first) or is_numbered) or self._merely_opens(sentence, at):
            return 0
        end = at + 1
        while step := self._continuation(sentence, at, end):
            end += step
            if words[end - 1].isdigit() and not is_capitalised(sentence.word(end)):
                break
        return 0 if is_numbered and end == at + 1 else end - at

    def is_proper(self, word: str) -> bool:
        is_seen = word in self._capitalised and word.lower() not in self._common
        return is_seen and not self._capitalises_nouns

    def is_name(self, sentence: Worded, at: int, length: int) -> bool:
        word, end = sentence.words[at], sentence.found[at + length - 1].end()
        is_pointer = word.lower() in _POINTERS and (
            length < 3 or sentence.word(at + 1)[0].isdigit()
        )
        if length > _LONGEST_NAME or is_pointer:
            return False
        if LEGAL_SUFFIX.match(sentence.text, end) or sentence.text.startswith(("®", "™"), end):
            return True
        if self._is_a_heading(sentence.text[sentence.found[at].start() : end]):
            return False
        if length > 1:
            return True
        if len(word) < 2 or word.lower() in _HONORIFICS or re.match(r"\d+-[A-Z]$", word):
            return False
        if not word[1:].islower():
            return True
        if self._capitalises_nouns:
            return key(word) in self._lexicon.line_items or word.lower() in SPEAKER
        if not sentence.opens_clause(at):
            return True
        is_owner = sentence.text.startswith(("'s", "’s"), end)
        is_subject = is_finite(sentence.word(at + 1)) and not word.endswith("s")
        is_seen = word in self._capitalised or is_owner or is_subject
        return is_seen and word.lower() not in self._common

    def _is_a_heading(self, name: str) -> bool:
        """A report's plain words in capitals are a name only if it keeps using them so."""
        lexicon, words = self._lexicon, key_words(name)
        if not lexicon.is_report or not set(words) <= self._common or is_an_office(name):
            return False
        if (
            name.lower() in SPEAKER
            or _BODIES.intersection(words[-1:])
            or lexicon.ever_defines(name)
        ):
            return False
        return (len(words) == 1 and not name.isupper()) or lexicon.prose.count(name) < 2

    def _continuation(self, sentence: Worded, at: int, end: int) -> int:
        word, previous = sentence.word(end), sentence.word(end - 1).lower()
        if not sentence.follows_closely(end, after_title=previous in _HONORIFICS | {"st", "mt"}):
            return 0
        if is_capitalised(word):
            is_date = _is_date(word) and not self._lexicon.is_collection
            return 0 if is_date or self._starts_issuer(sentence, at, end) else 1
        if word.isdigit():
            is_number = _NUMBER_OF_A_NAME.match(sentence.text, sentence.found[end].start())
            return 1 if is_number and previous not in self._issuer else 0
        step = 3 if word == "of" and sentence.word(end + 1) == "the" else 2
        following = sentence.word(end + step - 1)
        is_tight = all(sentence.follows_closely(end + n) for n in range(1, step))
        is_named = is_capitalised(following) and not _is_date(following)
        # In "Director of Acme", the office and the company are two names.
        is_post = (word == "of" and previous in _OFFICES) or following == "Company"
        is_apart = is_post or self._starts_issuer(sentence, at, end + step - 1)
        return (
            step if is_tight and is_named and not is_apart and self._joins(sentence, at, end) else 0
        )

    def _joins(self, sentence: Worded, at: int, end: int) -> bool:
        """The Securities and Exchange Commission has one name, and "Acme and Quill" are two."""
        word, previous = sentence.word(end), sentence.word(end - 1).lower()
        if self._capitalises_nouns:
            return word == "&"
        is_plain = previous in self._common or previous.removesuffix("s") in self._common
        if word == "of":
            return end == at + 1 or is_plain or previous in _BODIES | listed("wholes")
        if word != "and":
            return word in _JOINING or (word in ("for", "on") and previous in _BODIES)
        is_in_a_body = not _BODIES.isdisjoint(w.lower() for w in sentence.words[end + 2 : end + 4])
        if is_in_a_body and previous not in _BODIES:
            return is_plain or sentence.word(end + 1).lower() in self._common
        return end == at + 1 and previous in self._common and previous not in _OFFICES

    def _starts_issuer(self, sentence: Worded, at: int, start: int) -> bool:
        """As "Acme" does in "Total Acme, Inc." and in "Shareholders of Acme"."""
        if not self._issuer or sentence.word(start).lower() != self._issuer[0]:
            return False
        is_plain = all(word.lower() in self._common for word in sentence.words[at:start])
        return is_plain and self._issuer[0] not in self._common

    def _merely_opens(self, sentence: Worded, at: int) -> bool:
        """Whether a word has its capital from its place, or is a date."""
        word = sentence.words[at]
        lower = word.lower()
        if lower in ("inc", "ltd") or (lower in GRAMMAR and not (word.isupper() and len(word) > 1)):
            return True
        if _is_date(word):
            return not (self._lexicon.is_collection and is_capitalised(sentence.word(at + 1)))
        is_verbal = lower.endswith(("ed", "ing", "ly")) and word not in self._capitalised
        return at == 0 and (lower in _COUNTS or (is_verbal and lower in self._common))


def _is_date(word: str) -> bool:
    return word.lower() in _DATES or bool(_DATE.fullmatch(word))
