"""Which entity a name means. Only the document itself is asked, so the order of adding is moot.

Where in doubt, names stay apart: a missed link costs a search little, and a false one puts one
company's facts under another's name.
"""

import re

from tieout.domain.knowledge import VALUE, Entity
from tieout.ingest.enrich.entities.findings import Mention
from tieout.ingest.enrich.entities.lexicon import Lexicon, short_title
from tieout.ingest.enrich.entities.words import is_an_office, key, key_words, legal_form, listed
from tieout.ingest.enrich.issuer import entity_id
from tieout.ingest.enrich.passages import Passage
from tieout.text.names import name_words, without_legal_form

LINE_ITEM = "line item"
_WE = frozenset("we us our ours wir".split())
SPEAKER = _WE | listed("issuer")
PRONOUNS = frozenset("he she it they his her its their".split())

_HONORIFIC = re.compile(rf"^(?:{'|'.join(sorted(listed('honorifics')))})\.? (?=\w)", re.I)
_BY_THE_AUDITOR = re.compile(
    r"\b(?:our audits?\b(?! committee)|we (?:also )?have (?:also )?audited"
    r"|basis for (?:our )?opinion|critical audit matter|key audit matter|unserer? Prüfung)",
    re.I,
)
_DETERMINER = re.compile(r"^(?:the|this|our|its|their|an?) (?=\S)", re.I)


class Resolver:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._issuer_words = name_words(lexicon.issuer.name) if lexicon.issuer else ()

    def topic(self, passage: Passage) -> Entity | None:
        lexicon = self._lexicon
        if lexicon.is_report:
            return lexicon.issuer
        title = lexicon.topic(passage)
        if not title:
            return None
        # "Savings Account" is one product at this bank and another at the next.
        if not lexicon.is_collection and set(key_words(title)) <= lexicon.common_words:
            issuer = lexicon.issuer
            whose = issuer.id if issuer else lexicon.document.name
            return Entity(
                entity_id(whose, key(title)), title, "title", issuer.name if issuer else None
            )
        return Entity(entity_id(key(title)), title, "title")

    def value(self, text: str, of: Entity) -> Entity:
        """Each subject has its own, or all that grew by 5% would be neighbours."""
        return Entity(entity_id(VALUE, of.id, text), text, VALUE, of.name)

    def resolve(self, mention: Mention, passage: Passage) -> Entity:
        lexicon = self._lexicon
        # In a collection, "Dr. No" and "Miss India" are as likely to be titles.
        name = mention.text if lexicon.is_collection else _HONORIFIC.sub("", mention.text)
        is_honoured, kind = name != mention.text, mention.type
        if anaphor := self._anaphor(name, passage):
            return anaphor
        name = lexicon.meaning(name, passage) or lexicon.companies.get(name, name)
        name = _DETERMINER.sub("", name) if name[0].islower() else name
        # In a report, a row that has the issuer's name is a segment or a line of its own.
        is_a_row = kind == LINE_ITEM and lexicon.is_report
        if not is_a_row and (named := self._issuer_or_title(name, passage)):
            return named
        is_company = without_legal_form(name) != name
        if is_company:
            kind = "organization"
        elif person := lexicon.people.full_name(name, is_honoured=is_honoured):
            name, kind = person, "person"
        elif lexicon.defines(name, passage):
            kind = "term"
        owner = None if is_company else self._owner(name, kind, passage)
        if owner is None:
            return Entity(entity_id(key(name)), name, kind)
        if key(name) in lexicon.line_items:
            name, kind = lexicon.line_items[key(name)], LINE_ITEM
        words = key_words(name)
        unique = "board" if words == ("board", "of", "directors") else key(name)
        return Entity(entity_id(owner.id, unique), name, kind, owner.name)

    def _anaphor(self, name: str, passage: Passage) -> Entity | None:
        """The issuer says "we", unless its auditor does. "It" and "the fund" are the topic."""
        lexicon, word = self._lexicon, _DETERMINER.sub("", name).casefold()
        word = word.removesuffix("'s").removesuffix("’s")
        if word in SPEAKER and name != "US":
            speaker = lexicon.issuer or self.topic(passage)
            if speaker and word in _WE and _BY_THE_AUDITOR.search(passage.chunk.text):
                return Entity(
                    entity_id(speaker.id, "auditor"), "Auditor", "organization", speaker.name
                )
            return speaker
        is_short_for_topic = (
            not lexicon.is_report and (word,) == key_words(short_title(lexicon.topic(passage)))[-1:]
        )
        return self.topic(passage) if word in PRONOUNS or is_short_for_topic else None

    def _issuer_or_title(self, name: str, passage: Passage) -> Entity | None:
        lexicon, words = self._lexicon, name_words(name)
        if lexicon.issuer and words and (words == self._issuer_words or self._is_short(name)):
            return _issuer_or_namesake(name, lexicon.issuer)
        if not lexicon.is_report and key(name) == key(short_title(lexicon.topic(passage))):
            return self.topic(passage)
        return None

    def _is_short(self, name: str) -> bool:
        """As "Quill" is for Quill Paper, but not "General" or "American" for any company."""
        word = name.lower()
        is_plain = word in self._lexicon.common_words or word.endswith(("an", "ese", "ish"))
        return len(self._issuer_words) == 2 and word == self._issuer_words[0] and not is_plain

    def _owner(self, name: str, kind: str, passage: Passage) -> Entity | None:
        """Whose it is, for a name that means something else in another's document."""
        lexicon, words = self._lexicon, key_words(name)
        if lexicon.is_collection:
            is_own = kind in (LINE_ITEM, "term") or (is_an_office(name) and len(words) == 1)
            return self.topic(passage) if is_own and key(name) not in lexicon.titles else None
        if kind in ("person", "term") or is_an_office(name):
            return lexicon.issuer or (None if kind == "person" else self.topic(passage))
        is_plain = name.islower() or (lexicon.is_report and set(words) <= lexicon.common_words)
        is_plain = is_plain and not name.isupper()
        return self.topic(passage) if kind == LINE_ITEM or is_plain else None


def _issuer_or_namesake(name: str, issuer: Entity) -> Entity:
    """In the report of Acme Inc., Acme Ltd and Acme Holdings Inc. are other companies."""
    own, issuers = (key(name), legal_form(name)), (key(issuer.name), legal_form(issuer.name))
    if own[1] and issuers[1] and own != issuers:
        return Entity(entity_id(issuer.id, *own), name, "organization", issuer.name)
    return issuer
