"""Telling verbs from other words, as far as a list and a few endings can."""

from functools import lru_cache

from tieout.ingest.enrich.entities.words import listed

AUXILIARIES = listed("auxiliaries")
_PLAIN, _PAST, _ADVERBS = listed("verbs"), listed("participles"), listed("adverbs")
_FINITE = AUXILIARIES | listed("finite")
_NOT_ADVERBS = frozenset("supply apply rely family assembly monopoly ally rally".split())


def is_adverb(word: str) -> bool:
    return word in _ADVERBS or (word.endswith("ly") and word.islower() and word not in _NOT_ADVERBS)


def is_past(word: str) -> bool:
    is_regular = len(word) > 3 and word.endswith("ed") and not word.endswith("eed")
    return word in _PAST or word == "agreed" or (is_regular and word.islower())


@lru_cache(maxsize=1 << 14)
def is_finite(word: str) -> bool:
    """Whether it can follow a subject: "has", "sells", "sold"."""
    stems = (word, word.removesuffix("s"), word.removesuffix("es"), word.removesuffix("ies") + "y")
    return word in _FINITE or is_past(word) or not _PLAIN.isdisjoint(stems)


def is_participle(word: str) -> bool:
    """Whether it can open a phrase that describes a noun: "based in", "starring"."""
    stem = word.removesuffix("ing")
    is_present = stem != word and not _PLAIN.isdisjoint((stem, stem + "e", stem[:-1]))
    return is_present or is_past(word)
