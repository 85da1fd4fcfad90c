"""What one document calls things: its titles, line items, defined terms and people."""

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache

from tieout.domain.content import Content
from tieout.domain.inventory import StoredDocument
from tieout.ingest.enrich.entities.definitions import definitions_in
from tieout.ingest.enrich.entities.people import People
from tieout.ingest.enrich.entities.words import GRAMMAR, key, key_words, listed
from tieout.ingest.enrich.issuer import PRODUCT_TYPES, issuer_of, title_of
from tieout.ingest.enrich.passages import Passage
from tieout.ingest.profile.titles import REPORT_TITLE
from tieout.text.names import legal_names, same_company
from tieout.text.numbers import FOOTNOTE_MARK, DecimalMark
from tieout.text.periods import without_periods
from tieout.text.units import without_units

_LOWER_CASE_WORD = re.compile(r"(?<![\w./@-])[a-zß-ÿ]+(?![\w@]|\.\w)")
_NOTE = re.compile(
    rf"{FOOTNOTE_MARK}|\s*/? ?\((?!(?:19|20)\d\d\))[^()]*\) ?/?|^\W+|^total\b|^less\b:?|^add:", re.I
)
_NUMBERING = re.compile(r"^(?:(?:note|item) \d+[a-z]?\b|\d+(?=[.)] ))[\s.:)—–-]*", re.I)
_DISAMBIGUATION = re.compile(r" \([^()]+\)$")
_LONGEST_LABEL = 12
_VAGUE = listed("vague") | listed("dates")


class Lexicon:
    """Names are held by their keys. In a collection, each record defines its own terms."""

    def __init__(self, content: Content, passages: Sequence[Passage]) -> None:
        self.document = document = content.document
        self.issuer = issuer_of(document)
        self.decimal_mark: DecimalMark = "," if content.decimal_mark == "," else "."
        self.is_collection = document.profile.type == "collection"
        self.is_report = self.issuer is not None and not _is_about_its_title(document)
        self.prose = "\n".join(paragraph.text for paragraph in content.paragraphs)
        self.common_words = frozenset(_LOWER_CASE_WORD.findall(self.prose))
        self.titles = {key(short_title(title)): title for title in map(self.topic, passages)}
        labels = (line_item(row.label) for passage in passages for row in passage.rows)
        # Of a label's forms, the last wins: one that is not all capitals, if there is one.
        forms = sorted(filter(None, labels), key=str.isupper, reverse=True)
        self.line_items = {key(label): label for label in forms}
        self._definitions = self._defined(passages)
        meanings = (meaning for own in self._definitions.values() for meaning in own.values())
        self.long_forms = [meaning for meaning in meanings if meaning and meaning[0].isupper()]
        texts = [] if self.is_collection else [paragraph.text for paragraph in content.paragraphs]
        self.companies = _introduced_companies(texts, self.common_words)
        self.people = People(texts, self.common_words)

    def topic(self, passage: Passage) -> str:
        """The name of what a passage is about, where it does not say."""
        if self.is_collection:
            return passage.section
        return self.issuer.name if self.issuer and self.is_report else title_of(self.document)

    def defines(self, name: str, passage: Passage) -> bool:
        return (self._scope(passage), key(name)) in self._definitions

    def ever_defines(self, name: str) -> bool:
        """In a document that is no collection."""
        return (0, key(name)) in self._definitions

    def meaning(self, name: str, passage: Passage) -> str | None:
        """The name that a term stands for, unless the document defines it in several ways."""
        meanings = self._definitions.get((self._scope(passage), key(name)), {})
        return next(iter(meanings.values())) if len(meanings) == 1 else None

    def _scope(self, passage: Passage) -> int:
        return passage.chunk.page if self.is_collection else 0

    def _defined(self, passages: Sequence[Passage]) -> dict[tuple[int, str], dict[str, str | None]]:
        found: dict[tuple[int, str], dict[str, str | None]] = defaultdict(dict)
        for passage in passages:
            for sentence in passage.sentences:
                for term, meaning in definitions_in(sentence.text):
                    found[self._scope(passage), key(term)].setdefault(key(meaning or ""), meaning)
        return dict(found)


def short_title(title: str) -> str:
    """How a text would name it: "Mercury (planet)" is "Mercury"."""
    return _DISAMBIGUATION.sub("", title)


@lru_cache(maxsize=16384)
def line_item(label: str) -> str | None:
    """A row's label or heading without its notes, or None if it names nothing."""
    if label.lower().startswith("/s/"):  # A signature.
        return None
    name = " ".join(_NOTE.sub(" ", _NUMBERING.sub("", label)).split()).strip(":,;—–- ")
    name = name.removesuffix(" by").replace(" ,", ",")
    words = key_words(without_periods(without_units(name)))
    if len(words) > _LONGEST_LABEL or all(w in _VAGUE or not w[-1].isalpha() for w in words):
        return None
    return name[0].upper() + name[1:] if name.split()[0].islower() else name


def _introduced_companies(texts: Sequence[str], common_words: frozenset[str]) -> dict[str, str]:
    """By their first word, if that is first met in the full name and opens no other's."""
    opened: dict[str, dict[str, str]] = defaultdict(dict)
    for name in (name for text in texts for name in legal_names(text)):
        if (first := name.split()[0].rstrip(",")).lower() not in GRAMMAR:
            opened[first].setdefault(key(name), name)
    prose = "\n".join(texts)
    return {
        word: name
        for word, names in opened.items()
        for name in names.values()
        if len(names) == 1
        and word.lower() not in common_words
        and prose.find(word) == prose.find(name)
    }


def _is_about_its_title(document: StoredDocument) -> bool:
    profile = document.profile
    return (
        profile.type in (None, *PRODUCT_TYPES)
        and bool(profile.title)
        and not REPORT_TITLE.search(profile.title)
        and not same_company(without_periods(profile.title).strip(), profile.company)
    )
