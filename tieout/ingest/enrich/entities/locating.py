"""Finding in the text what a model says is there. What cannot be found does not enter the graph."""

import re
from collections.abc import Iterator, Sequence

from tieout.domain.knowledge import VALUE, Quote
from tieout.ingest.enrich.entities.findings import Findings, Mention, Relation
from tieout.ingest.enrich.entities.lexicon import Lexicon, short_title
from tieout.ingest.enrich.entities.matching import bears_out, find, words
from tieout.ingest.enrich.entities.resolution import SPEAKER
from tieout.ingest.enrich.entities.verbs import AUXILIARIES
from tieout.ingest.enrich.entities.words import key
from tieout.ingest.enrich.passages import Passage
from tieout.text.amounts import amounts_in
from tieout.text.clean import tidy
from tieout.text.names import same_company, without_legal_form
from tieout.text.numbers import looks_like_figure
from tieout.text.periods import is_period

_VINTAGE = re.compile(r" (?:19|20)\d\d\b(?![.,]\d|[-–/%])")
_MOST_SENTENCES = 3
_LONGEST_NAME = 160


class Locator:
    """Checks proposals against some passages, and adds those that hold to their findings."""

    def __init__(self, found: Sequence[tuple[Passage, Findings]], lexicon: Lexicon) -> None:
        self._found = found
        self._lexicon = lexicon
        self._types: dict[str, str] = {}

    def add_entity(self, name: str, kind: str = "name") -> None:
        if not AUXILIARIES.isdisjoint(name.split()):  # A weak model lists whole sentences.
            return
        self._types[key(name)] = kind
        for passage, findings in self._found:
            for quote in passage.quotes:
                if (mention := self._printed(name, quote.text)) and mention.type != VALUE:
                    findings.mentions.append((mention, quote))
                    break

    def add_triple(self, subject: str, predicate: str, object: str) -> None:
        for passage, findings in self._found:
            if relation := self._located(
                subject, tidy(predicate.replace("_", " ")), object, passage
            ):
                findings.relations.append(relation)
                return
        self.drop()

    def drop(self) -> None:
        self._found[0][1].dropped += 1

    def _located(
        self, subject: str, predicate: str, object: str, passage: Passage
    ) -> Relation | None:
        if not predicate or len(predicate) > _LONGEST_NAME or key(subject) == key(object):
            return None
        for quote, heading in _quotes(passage):
            first, second = (self._printed(name, quote.text) for name in (subject, object))
            if first is None and second is None:
                continue
            first = first or self._implied(subject, quote, heading, passage)
            second = second or self._implied(object, quote, heading, passage)
            if not first or not second or {first.type, second.type} == {VALUE}:
                continue
            if bears_out(quote.text, predicate, is_of_a_figure=VALUE in (first.type, second.type)):
                return Relation(first, predicate, second, quote)
        return None

    def _printed(self, name: str, text: str) -> Mention | None:
        """The name as the text has it. A figure is taken whole, with its sign, scale and unit."""
        span = find(name, text) or find(without_legal_form(name), text)
        if span is None or len(name) > _LONGEST_NAME:
            return None
        start, end = span
        if looks_like_figure(name.strip()) or is_period(name):
            for amount in amounts_in(text, self._lexicon.decimal_mark):
                if amount.start < end and start < amount.end:
                    start, end = min(start, amount.start), max(end, amount.end)
            is_bracketed = text[max(start - 1, 0) : start] + text[end : end + 1] == "()"
            if is_bracketed and not is_period(name):
                start, end = start - 1, end + 1
            return Mention(text[start:end], VALUE)
        issuer = self._lexicon.issuer
        vintage = _VINTAGE.match(text, end) if name.split()[-1][0].isupper() else None
        if vintage and not same_company(name, issuer.name if issuer else None):
            end = vintage.end()  # "Fund A" must not join Fund A 2025 to Fund A 2026.
        return Mention(text[start:end], self._types.get(key(name), "name"))

    def _implied(self, name: str, quote: Quote, heading: str, passage: Passage) -> Mention | None:
        """A name that the quotation stands under, or for which it says "we"."""
        lexicon, topic = self._lexicon, self._lexicon.topic(passage)
        if lexicon.issuer and same_company(name, lexicon.issuer.name):
            if heading or not SPEAKER.isdisjoint(words(quote.text)):
                return Mention(lexicon.issuer.name, "organization")
        elif not lexicon.is_report:
            opening = passage.sentences[0].text[: len(name) + 4] if passage.sentences else ""
            if key(name) in (key(topic), key(short_title(topic))):
                return Mention(topic, "title")
            # "Ada Mary Quill was born ..." opens the record that is titled "Ada Quill".
            if lexicon.is_collection and find(name, opening):
                return self._printed(name, opening)
        mention = self._printed(name, heading)
        return mention if mention and mention.type != VALUE else None


def _quotes(passage: Passage) -> Iterator[tuple[Quote, str]]:
    """Shortest first, each with the title of its table."""
    for row in passage.rows:
        yield from ((passage.quote_cells([cell]), row.table.title or " ") for cell in row.cells)
    for more in range(_MOST_SENTENCES):
        for first, last in zip(passage.sentences, passage.sentences[more:], strict=False):
            if first.paragraph is last.paragraph:
                yield passage.quote(first, last), ""
