"""What one document calls things: its titles, line items, defined terms and people."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache

from tieout.domain.content import Content
from tieout.domain.inventory import StoredDocument
from tieout.ingest.enrich.entities.definitions import definitions_in
from tieout.ingest.enrich.entities.words import key, key_words, listed
from tieout.ingest.enrich.issuer import issuer_of, title_of
from tieout.ingest.enrich.passages import Passage
from tieout.ingest.issuer import REPORT_TITLE
from tieout.text.names import same_company
from tieout.text.numbers import FOOTNOTE_MARK, DecimalMark
from tieout.text.periods import without_periods
from tieout.text.units import without_units

_ABOUT_A_PRODUCT = (None, "fact sheet", "key information document", "prospectus", "terms")
_LOWER_CASE_WORD = re.compile(r"(?<![\w./@-])[a-zß-ÿ]+(?![\w@]|\.\w)")
_NOTE = re.compile(
    rf"{FOOTNOTE_MARK}|\s*\((?!(?:19|20)\d\d\))[^()]*\)|^\W+|^total\b|^less\b:?", re.I
)
_DISAMBIGUATION = re.compile(r" \([^()]+\)$")
_LONGEST_LABEL = 12
_VAGUE = listed("vague") | listed("dates")

_PERSON = r"[A-ZÀ-Þ][a-zß-ÿ]+(?: [A-Z]\.| [A-ZÀ-Þ][a-zß-ÿ]+)? [A-ZÀ-Þ][\w’'-]+"
_OFFICE = rf"(?i:{'|'.join(sorted(listed('offices')))})\b"
_HONOURED = re.compile(
    rf"\b(?i:{'|'.join(sorted(listed('honorifics')))})\.? (?:{_PERSON}|[A-ZÀ-Þ][\w-]+)"
)
_IN_OFFICE = re.compile(
    rf"({_PERSON})(?:,| is| was| became| (?:has )?serve[sd] as"
    r"| (?:was|has been) (?:named|appointed))"
    rf" (?:our |the |its |as )?(?:[A-Z]\w+ |chief \w+ ){{0,3}}{_OFFICE}"
    rf"|\b{_OFFICE},? (?:is )?({_PERSON})"
)
_MENTIONS_AN_OFFICE = re.compile(_OFFICE)


class Lexicon:
    """Names are held by their keys. In a collection, each record defines its own terms."""

    def __init__(self, content: Content, passages: Sequence[Passage]) -> None:
        self.document = document = content.document
        self.issuer = issuer_of(document)
        self.decimal_mark: DecimalMark = "," if content.decimal_mark == "," else "."
        self.is_collection = document.profile.type == "collection"
        self.is_report = self.issuer is not None and not _is_about_its_title(document)
        prose = "\n".join(paragraph.text for paragraph in content.paragraphs)
        self.common_words = frozenset(_LOWER_CASE_WORD.findall(prose))
        self.titles = {key(short_title(title)): title for title in map(self.topic, passages)}
        labels = (line_item(row.label) for passage in passages for row in passage.rows)
        self.line_items = {key(label): label for label in labels if label}
        self._definitions = self._defined(passages)
        self._people = set() if self.is_collection else set(_people(passages))

    def topic(self, passage: Passage) -> str:
        """The name of what a passage is about, where it does not say."""
        if self.is_collection:
            return passage.section
        return self.issuer.name if self.issuer and self.is_report else title_of(self.document)

    def defines(self, name: str, passage: Passage) -> bool:
        return (self._scope(passage), key(name)) in self._definitions

    def meaning(self, name: str, passage: Passage) -> str | None:
        """The name that a term stands for, unless the document defines it in several ways."""
        meanings = self._definitions.get((self._scope(passage), key(name)), {})
        return next(iter(meanings.values())) if len(meanings) == 1 else None

    def is_person(self, name: str) -> bool:
        words = key_words(name)
        return words in self._people or (len(words) in (2, 3) and words[-1:] in self._people)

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
    """A row's label or a table's title without its notes, or None if it names nothing."""
    name = " ".join(_NOTE.sub(" ", label).split()).strip(":,;—–- ")
    words = key_words(without_periods(without_units(name)))
    if len(words) > _LONGEST_LABEL or all(w in _VAGUE or not w[-1].isalpha() for w in words):
        return None
    return name[0].upper() + name[1:] if name.split()[0].islower() else name


def _is_about_its_title(document: StoredDocument) -> bool:
    profile = document.profile
    return (
        profile.type in _ABOUT_A_PRODUCT
        and bool(profile.title)
        and not REPORT_TITLE.search(profile.title)
        and not same_company(without_periods(profile.title).strip(), profile.company)
    )


def _people(passages: Sequence[Passage]) -> Iterator[tuple[str, ...]]:
    """Full names beside an office, and whatever follows "Mr." or "Ms."."""
    not_names = listed("offices") | listed("owned")
    for sentence in (sentence.text for passage in passages for sentence in passage.sentences):
        names = [name.split(maxsplit=1)[1] for name in _HONOURED.findall(sentence)]
        if _MENTIONS_AN_OFFICE.search(sentence):
            names += map("".join, _IN_OFFICE.findall(sentence))
        yield from (words for words in map(key_words, names) if not_names.isdisjoint(words))
