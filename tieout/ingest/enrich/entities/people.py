"""The people that a document names: beside an office, or after "Mr." or "Ms."."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from tieout.ingest.enrich.entities.words import GRAMMAR, key_words, listed

_WORD = r"[A-ZÀ-Þ][a-zß-ÿ]+"
_SURNAME = r"[A-ZÀ-Þ][\w-]*(?:[’'][A-Z]\w+)?"
_PERSON = rf"{_WORD}(?: [A-Z]\.| {_WORD})? {_SURNAME}"
_OFFICE = rf"(?i:{'|'.join(sorted(listed('offices')))})\b"
_HONOURED = re.compile(
    rf"\b(?i:{'|'.join(sorted(listed('honorifics')))})\.? ({_PERSON}|{_SURNAME})"
)
_IN_OFFICE = re.compile(
    rf"({_PERSON})(?:,| is| was| became| (?:has )?serve[sd] as"
    r"| (?:was|has been) (?:named|appointed))"
    rf" (?:our |the |its |as )?(?:[A-Z]\w+ |chief \w+ ){{0,3}}{_OFFICE}"
    rf"|\b{_OFFICE},? (?:is )?({_PERSON})"
)
_MENTIONS_AN_OFFICE = re.compile(_OFFICE)
_NOT_NAMES = listed("offices") | listed("owned") | listed("honorifics") | GRAMMAR | {"chief"}


class People:
    def __init__(self, texts: Sequence[str], common_words: frozenset[str]) -> None:
        self._common = common_words
        names = (_without_opening(name) for text in texts for name in _people_in(text))
        found = list(filter(self._may_be_one, names))
        self._surnames = {_identity(name)[-1] for name in found if " " not in name}
        # "Mr. Quill" is "Ada M. Quill", if that is the only Quill.
        self._full: dict[str, dict[tuple[str, ...], str]] = defaultdict(dict)
        candidates = (_without_opening(n) for text in texts for n in re.findall(_PERSON, text))
        known = (n for n in candidates if _identity(n)[-1] in self._surnames)
        for name in sorted({*found, *filter(self._may_be_one, known)}, key=lambda n: (len(n), n)):
            if len(identity := _identity(name)) > 1:
                self._full[identity[-1]][identity] = name

    def full_name(self, name: str, *, is_honoured: bool) -> str | None:
        """The fullest form of a person's name, or None if it is no person's."""
        identity = _identity(name)
        namesakes = self._full.get(identity[-1], {})
        if len(identity) == 1 and len(namesakes) == 1 and is_honoured:
            return next(iter(namesakes.values()))
        return namesakes.get(identity, name if is_honoured else None)

    def _may_be_one(self, name: str) -> bool:
        words = key_words(name)
        is_plain = len(words) > 1 and set(words) <= self._common
        return _NOT_NAMES.isdisjoint(word for word in words if len(word) > 1) and not is_plain


def _people_in(text: str) -> Iterator[str]:
    yield from _HONOURED.findall(text)
    if _MENTIONS_AN_OFFICE.search(text):
        yield from map("".join, _IN_OFFICE.findall(text))


def _without_opening(name: str) -> str:
    """As in "In March Ada Quill became ..."."""
    first, _, rest = name.partition(" ")
    return rest if " " in rest and first.lower() in GRAMMAR | listed("dates") else name


def _identity(name: str) -> tuple[str, ...]:
    """Without initials or "Jr."."""
    words = (word for word in key_words(name) if len(word) > 1)
    return tuple(word for word in words if word not in ("jr", "sr", "ii", "iii")) or (name,)
