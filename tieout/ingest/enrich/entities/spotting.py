"""The names in a sentence: runs of capitals, and the phrases that the document has taught us."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from tieout.ingest.enrich.entities.findings import Mention
from tieout.ingest.enrich.entities.lexicon import Lexicon, short_title
from tieout.ingest.enrich.entities.resolution import LINE_ITEM, PRONOUNS
from tieout.ingest.enrich.entities.words import GRAMMAR, key, key_words, listed
from tieout.ingest.enrich.passages import Passage
from tieout.text.names import LEGAL_SUFFIX

_WORD = re.compile(r"(?:[A-Z]\.){2,}|[A-Z]\.(?= [A-Z])|[^\W_]+(?:(?:[-&./]|['’](?!s\b))[^\W_]+)*|&")
_CAPITALISED_INSIDE = re.compile(r"(?<=[a-z,] )[A-ZÀ-Þ][\w-]+")
_NUMBER_OF_A_NAME = re.compile(r"\d{1,4}(?![.,]?\d| ?%|[\w-]| (?:[mb]illion|thousand|per ?cent))")
_TICKER = re.compile(
    r"(?:\b(?:NYSE(?: Arca| American)?|NASDAQ|Nasdaq|LSE|TSX|ASX|XETRA): ?"
    r"|\b(?i:symbol|ticker)(?: is|:)? [“\"]?)([A-Z][A-Z0-9]{0,4}(?:\.[A-Z])?)\b"
)
_JOINING, _DATES, _POINTERS = listed("joining"), listed("dates"), listed("pointers")
_ACTS, _LINKS, _HONORIFICS = listed("acts"), listed("links"), listed("honorifics")
_LONGEST_NAME = 9


class Spot(NamedTuple):
    start: int
    end: int
    mention: Mention


class Spotter:
    def __init__(self, lexicon: Lexicon, passages: Sequence[Passage]) -> None:
        self._lexicon = lexicon
        self._common = lexicon.common_words
        self._capitalises_nouns = lexicon.document.profile.language == "de"
        prose = "\n".join(s.text for passage in passages for s in passage.sentences)
        self._capitalised = frozenset(_CAPITALISED_INSIDE.findall(prose))
        known = dict.fromkeys(lexicon.line_items.values(), LINE_ITEM)
        known |= dict.fromkeys(map(short_title, lexicon.titles.values()), "title")
        self._phrases = {_lower_words(name): kind for name, kind in known.items() if name}
        self._longest = {words[0]: len(words) for words in sorted(self._phrases, key=len) if words}

    def spots(self, text: str) -> list[Spot]:
        """From left to right, the longest name at each place."""
        found = list(_WORD.finditer(text))
        sentence = _Sentence(text, found, [word[0] for word in found])
        tickers = {match.start(1) for match in _TICKER.finditer(text)}
        is_shouting = sum(word.islower() for word in sentence.words) * 5 < len(found) > 6
        spots, at = [], 0
        while at < len(found):
            if found[at].start() in tickers:
                length, kind = 1, "security"
            else:
                length, kind = self._known(sentence, at)
                run = 0 if is_shouting else self._run(sentence, at)
                if run > length or (
                    run == length and kind == LINE_ITEM and self._is_proper(sentence, at)
                ):
                    length, kind = run, "name" if self._is_name(sentence, at, run) else ""
            if kind:
                spots.append(sentence.spot(at, length, kind))
                while at + length < len(found) and found[at + length].start() < spots[-1].end:
                    length += 1
            at += max(length, 1)
        return spots

    def _known(self, sentence: "_Sentence", at: int) -> tuple[int, str]:
        words, first = sentence.words, sentence.words[at].lower()
        if first == "we" or (at == 0 and first in PRONOUNS and not self._lexicon.is_report):
            return 1, "pronoun"
        for length in range(min(self._longest.get(first, 0), len(words) - at), 0, -1):
            kind = self._phrases.get(tuple(word.lower() for word in words[at : at + length]))
            if kind is None:
                continue
            # Alone, "interest" or "Home" is more often a word than the item or title of that name.
            if kind == LINE_ITEM:
                stands_out = sentence.word(at + length) in _LINKS and (
                    at < 3 or words[at][0].isupper()
                )
                is_meant = length > 1 or stands_out
            else:
                is_meant = not words[at].islower() if length == 1 else True
                is_meant &= at > 0 or length > 1 or first not in self._common
                is_meant &= length > 1 or first not in GRAMMAR
                is_meant &= not (words[at].islower() and first in GRAMMAR)
            if is_meant:
                return length, kind
        return 0, ""

    def _run(self, sentence: "_Sentence", at: int) -> int:
        """How many words from here are capitalised, or join or number those that are."""
        words, first = sentence.words, sentence.words[at]
        is_vintage = re.fullmatch(r"(?:19|20)\d\d", first) and sentence.word(at - 1).lower() in (
            "the",
            "our",
        )
        if not (_is_capitalised(first) or is_vintage) or self._merely_opens(sentence, at):
            return 0
        end = at + 1
        while True:
            step = self._continuation(sentence, at, end)
            if not step:
                return 0 if is_vintage and end == at + 1 else end - at
            end += step
            if words[end - 1].isdigit() and not _is_capitalised(sentence.word(end)):
                return end - at

    def _continuation(self, sentence: "_Sentence", at: int, end: int) -> int:
        word, previous = sentence.word(end), sentence.word(end - 1).lower()
        if not sentence.follows_closely(end, after_title=previous in _HONORIFICS | {"st", "mt"}):
            return 0
        if _is_capitalised(word):
            return 1 if word.lower() not in _DATES or self._lexicon.is_collection else 0
        if word.isdigit():
            numbers = _NUMBER_OF_A_NAME.match(sentence.text, sentence.found[end].start())
            issuer = self._lexicon.issuer
            follows_issuer = issuer and previous in key_words(issuer.name)
            return 1 if numbers and not follows_issuer else 0
        # "Securities and Exchange Commission" is one name, and "Nike and Adidas" two.
        joins = word in _JOINING or (word == "and" and end == at + 1 and previous in self._common)
        step = 3 if word == "of" and sentence.word(end + 1) == "the" else 2
        following = sentence.word(end + step - 1)
        is_tight = all(sentence.follows_closely(end + n) for n in range(1, step))
        is_named = _is_capitalised(following) and following.lower() not in _DATES
        # In "Director of Acme", the office and the company are two names.
        is_post = (word == "of" and previous in listed("offices")) or following == "Company"
        return step if joins and is_tight and is_named and not is_post else 0

    def _merely_opens(self, sentence: "_Sentence", at: int) -> bool:
        """Whether a word has its capital from its place, or is a date."""
        word = sentence.words[at]
        lower = word.lower()
        if lower in GRAMMAR and not (word.isupper() and len(word) > 1):
            return True
        if lower in _DATES:
            return not (self._lexicon.is_collection and _is_capitalised(sentence.word(at + 1)))
        is_verbal = lower.endswith(("ed", "ing", "ly")) and word not in self._capitalised
        return at == 0 and is_verbal and lower in self._common

    def _is_proper(self, sentence: "_Sentence", at: int) -> bool:
        word = sentence.words[at]
        return (
            word.lower() not in self._common
            and word in self._capitalised
            and not self._capitalises_nouns
        )

    def _is_name(self, sentence: "_Sentence", at: int, length: int) -> bool:
        word = sentence.words[at]
        if length > _LONGEST_NAME or (word.lower() in _POINTERS and length < 3):
            return False
        if length > 1 or LEGAL_SUFFIX.match(sentence.text, sentence.found[at].end()):
            return True
        if len(word) < 2 or word.lower() in _HONORIFICS or re.match(r"\d+-[A-Z]$", word):
            return False
        if not word[1:].islower():
            return True
        if self._capitalises_nouns:
            return key(word) in self._lexicon.line_items
        if not sentence.opens_clause(at):
            return True
        is_owner = sentence.text.startswith(("'s", "’s"), sentence.found[at].end())
        is_seen = word in self._capitalised or is_owner or sentence.word(at + 1) in _ACTS
        return is_seen and word.lower() not in self._common


class _Sentence(NamedTuple):
    text: str
    found: list[re.Match[str]]
    words: list[str]

    def word(self, at: int) -> str:
        return self.words[at] if 0 <= at < len(self.words) else ""

    def before(self, at: int) -> str:
        return self.text[self.found[at - 1].end() : self.found[at].start()]

    def follows_closely(self, at: int, *, after_title: bool = False) -> bool:
        return at < len(self.words) and (
            self.before(at) == " " or (after_title and self.before(at) == ". ")
        )

    def opens_clause(self, at: int) -> bool:
        return at == 0 or not set(self.before(at)).isdisjoint(":.•—–)")

    def spot(self, at: int, length: int, kind: str) -> Spot:
        start, end = self.found[at].start(), self.found[at + length - 1].end()
        if kind in ("name", "title"):
            if suffix := LEGAL_SUFFIX.match(self.text, end):
                end = suffix.end()
            elif self.text.startswith(("®", "™"), end):
                kind = "product"
        return Spot(start, end, Mention(self.text[start:end], kind))


def _is_capitalised(word: str) -> bool:
    """As "Nike", "3M" and "iPhone" are."""
    return word.lower() != word and (word[0].isupper() or "-" not in word)


def _lower_words(name: str) -> tuple[str, ...]:
    return tuple(word.lower() for word in _WORD.findall(name))
