"""Finding in the text what a model says is there. What cannot be found does not enter the graph."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from tieout.domain.knowledge import VALUE, Quote
from tieout.ingest.enrich.entities.findings import Findings, Mention, Relation
from tieout.ingest.enrich.entities.lexicon import Lexicon, short_title
from tieout.ingest.enrich.entities.resolution import SPEAKER
from tieout.ingest.enrich.entities.words import GRAMMAR, key, listed
from tieout.ingest.enrich.passages import Passage
from tieout.text.amounts import amounts_in
from tieout.text.clean import tidy
from tieout.text.names import same_company, without_legal_form
from tieout.text.numbers import looks_like_figure
from tieout.text.periods import is_period

# Chinese and Japanese have no spaces, so each of their characters is a token.
_TOKEN = re.compile(
    r"[぀-ヿ一-鿿]|(?<![\w%])[-−](?=[$€£]?\d)|\d+(?:[.,]\d+)*|[^\W\d_぀-ヿ一-鿿]+|[%$€£¥]"
)
_NEED_NOT_BE_PRINTED = (GRAMMAR - {"no", "not"}) | listed("light")
_STEM = 4
_MOST_SENTENCES = 3
_LONGEST_NAME = 160


class Locator:
    """Checks proposals against some passages, and adds those that hold to their findings."""

    def __init__(self, found: Sequence[tuple[Passage, Findings]], lexicon: Lexicon) -> None:
        self._found = found
        self._lexicon = lexicon
        self._types: dict[str, str] = {}

    def add_entity(self, name: str, kind: str = "name") -> None:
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
            if _bears_out(f"{heading} {quote.text}", predicate):
                return Relation(first, predicate, second, quote)
        return None

    def _printed(self, name: str, text: str) -> Mention | None:
        """The name as the text has it. A figure is taken whole, with its sign, scale and unit."""
        span = _find(name, text) or _find(without_legal_form(name), text)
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
        return Mention(text[start:end], self._types.get(key(name), "name"))

    def _implied(self, name: str, quote: Quote, heading: str, passage: Passage) -> Mention | None:
        """A name that the quotation stands under, or for which it says "we"."""
        lexicon, topic = self._lexicon, self._lexicon.topic(passage)
        if lexicon.issuer and same_company(name, lexicon.issuer.name):
            if heading or not SPEAKER.isdisjoint(_words(quote.text)):
                return Mention(lexicon.issuer.name, "organization")
        elif not lexicon.is_report:
            opening = passage.sentences[0].text[: len(name) + 4] if passage.sentences else ""
            if key(name) in (key(topic), key(short_title(topic))):
                return Mention(topic, "title")
            # "Ada Mary Quill was born ..." opens the record that is titled "Ada Quill".
            if lexicon.is_collection and _find(name, opening):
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


def _bears_out(text: str, predicate: str) -> bool:
    """Whether the text has all of a predicate's figures and negations, and half of its words."""
    printed = set(_words(text))
    stems = {word[:_STEM] for word in printed}
    wanted = [word for word in _words(predicate) if word not in _NEED_NOT_BE_PRINTED]
    if any(word not in printed for word in wanted if word in ("no", "not") or word[0].isdigit()):
        return False
    return 2 * sum(word[:_STEM] in stems for word in wanted) >= len(wanted)


def _find(name: str, text: str) -> tuple[int, int] | None:
    wanted, words = _words(name), _words(text)
    if wanted[:1] == ("the",):
        wanted = wanted[1:]
    for at in (at for at, word in enumerate(words) if wanted and word == wanted[0]):
        if words[at : at + len(wanted)] == wanted:
            tokens = list(_TOKEN.finditer(text))
            start, end = tokens[at].start(), tokens[at + len(wanted) - 1].end()
            if not _is_inside_a_word(text, start, end):
                return start, end + (
                    text.count("(", start, end) > text.count(")", start, end)
                    and text.startswith(")", end)
                )
    return None


def _is_inside_a_word(text: str, start: int, end: int) -> bool:
    """As "3" is in "3M"."""
    return any(
        edge.isascii() and edge.isalnum()
        for edge in (text[max(start - 1, 0) : start], text[end : end + 1])
        if text[start].isascii()
    )


@lru_cache(maxsize=1024)
def _words(text: str) -> tuple[str, ...]:
    return tuple(map(_folded, _TOKEN.findall(text)))


def _folded(token: str) -> str:
    letters: Iterable[str] = unicodedata.normalize("NFKD", token.casefold().replace("−", "-"))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))
