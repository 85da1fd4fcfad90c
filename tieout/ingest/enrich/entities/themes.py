"""The plain phrases that a report keeps coming back to: "supply chain", "interest rates"."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from tieout.domain.knowledge import Quote
from tieout.ingest.enrich.entities.findings import Mention
from tieout.ingest.enrich.entities.verbs import AUXILIARIES, is_adverb, is_past
from tieout.ingest.enrich.entities.words import GRAMMAR, listed
from tieout.ingest.enrich.passages import Passage

THEME = "theme"

_WORD = r"[a-z]+(?:-[a-z]+)*"
_PAIRS = re.compile(rf"(?<![\w'’-])(?=({_WORD}) ({_WORD})(?![\w'’-]))")
# A phrase is known to be a noun where it stands alone after one of these.
_ALONE = re.compile(
    rf"\b(?:our|its|the|of|in|on|for|from|with) ({_WORD}) ({_WORD})"
    r"(?=[,.;]| (?:and|or|in|of|is|are|could|may|that|to|for)\b)"
)
_NO_PART = GRAMMAR | AUXILIARIES | listed("prepositions") | listed("bland")
_LEAST_CHUNKS = 3

Key = tuple[str, str]


def theme_mentions(passages: Sequence[Passage]) -> list[list[tuple[Mention, Quote]]]:
    """For each passage. A theme is named by its commonest form, singular or plural."""
    sentences = [sentence.text for passage in passages for sentence in passage.sentences]
    forms: dict[Key, Counter[str]] = defaultdict(Counter)
    for first, second in (pair for text in sentences for pair in _ALONE.findall(text)):
        if not any(word in _NO_PART or is_adverb(word) for word in (first, second)):
            forms[_key(first, second)][f"{first} {second}"] += not is_past(second)
    found = [dict(_held(passage, forms)) for passage in passages]
    chunks = Counter(theme for own in found for theme in own)
    names = {
        theme: Mention(forms[theme].most_common(1)[0][0], THEME)
        for theme, count in chunks.items()
        if count >= _LEAST_CHUNKS and forms[theme].total() > 1
    }
    return [[(names[t], quote) for t, quote in own.items() if t in names] for own in found]


def _held(passage: Passage, themes: dict[Key, Counter[str]]) -> Iterator[tuple[Key, Quote]]:
    """Last sentence first, so that a dictionary keeps each theme's first."""
    for quote in reversed(passage.quotes[: len(passage.sentences)]):
        keys = (_key(*pair) for pair in _PAIRS.findall(quote.text[:1].lower() + quote.text[1:]))
        yield from ((key, quote) for key in keys if key in themes)


def _key(first: str, second: str) -> Key:
    return first, second.removesuffix("s")
