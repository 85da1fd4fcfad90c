"""From the findings of a document's passages to its part of the graph."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from tieout.domain.knowledge import VALUE, Entity, Knowledge, Link, Naming, Quote, Triple
from tieout.ingest.enrich.entities.findings import Findings, Mention, Relation
from tieout.ingest.enrich.entities.lexicon import Lexicon, short_title
from tieout.ingest.enrich.entities.resolution import PRONOUNS, SPEAKER, Resolver
from tieout.ingest.enrich.entities.words import key
from tieout.ingest.enrich.issuer import entity_id
from tieout.ingest.enrich.passages import Passage
from tieout.text.names import name_words

_DESCRIBING_WORDS = range(6, 60)
_MOST_ALIASES = 10
_AFTER_AN_ARTICLE, _EARLY = 4, 40


def gather(passages: Sequence[Passage], found: Sequence[Findings], lexicon: Lexicon) -> Knowledge:
    gathering = _Gathering(lexicon)
    for passage, findings in zip(passages, found, strict=True):
        gathering.add(passage, findings)
    return Knowledge(list(gathering.namings()), gathering.links(), list(gathering.triples.values()))


class _Gathering:
    def __init__(self, lexicon: Lexicon) -> None:
        self._lexicon = lexicon
        self._resolver = Resolver(lexicon)
        self._readings: dict[str, Counter[Entity]] = defaultdict(Counter)
        self._aliases: dict[str, Counter[str]] = defaultdict(Counter)
        self._descriptions: dict[str, tuple[tuple[bool, ...], Quote]] = {}
        self._neighbours: dict[str, str] = {}
        self._topics: set[tuple[str, str]] = set()
        self._triple_counts: dict[tuple[str, str], int] = {}
        self.triples: dict[tuple[str, str, str, str], Triple] = {}

    def add(self, passage: Passage, findings: Findings) -> None:
        named = []
        if not self._lexicon.is_report and (topic := self._resolver.topic(passage)):
            self._topics.add((passage.chunk.id, topic.id))
            named.append(self._note(topic, topic.name, passage.quotes[0]))
        named += [self._resolved(mention, quote, passage) for mention, quote in findings.mentions]
        for relation in findings.relations:
            self._relate(relation, passage, findings.made_by)
        distinct = list(dict.fromkeys(entity.id for entity in named))
        for entity, before in zip(distinct, distinct[1:2] + distinct, strict=False):
            if entity != before:
                self._neighbours.setdefault(entity, before)

    def links(self) -> list[Link]:
        return [Link(*pair, n, pair in self._topics) for pair, n in self._triple_counts.items()]

    def namings(self) -> Iterator[Naming]:
        chunks = Counter(entity for _, entity in self._triple_counts)
        topics = {entity for _, entity in self._topics}
        for identity, readings in self._readings.items():
            ((entity, _),) = readings.most_common(1)
            kind = next((e.type for e, _ in readings.most_common() if e.type != "name"), "name")
            yield Naming(
                replace(entity, type=kind),
                tuple(alias for alias, _ in self._aliases[identity].most_common(_MOST_ALIASES)),
                self._descriptions[identity][1],
                chunks[identity],
                identity in topics,
                self._neighbours.get(identity),
                _short_form(entity),
            )

    def _relate(self, relation: Relation, passage: Passage, made_by: str) -> None:
        first, predicate, second, evidence = relation
        if first.type == VALUE and second.type == VALUE:
            return
        named, other = (second, first) if first.type == VALUE else (first, second)
        entity = self._resolved(named, evidence, passage, counts=False)
        if other.type == VALUE:
            far = self._note(self._resolver.value(other.text, entity), other.text, evidence)
        else:
            far = self._resolved(other, evidence, passage, counts=False)
        subject, object_ = (entity, far) if named is first else (far, entity)
        identity = subject.id, predicate.casefold(), object_.id, passage.chunk.id
        if subject.id != object_.id and identity not in self.triples:
            self.triples[identity] = Triple(subject.id, predicate, object_.id, evidence, made_by)
            self._triple_counts[passage.chunk.id, subject.id] += 1
            self._triple_counts[passage.chunk.id, object_.id] += 1

    def _resolved(
        self, mention: Mention, quote: Quote, passage: Passage, *, counts: bool = True
    ) -> Entity:
        entity = self._resolver.resolve(mention, passage)
        is_known = (quote.chunk, entity.id) in self._triple_counts
        return self._note(entity, mention.text, quote) if counts or not is_known else entity

    def _note(self, entity: Entity, printed: str, quote: Quote) -> Entity:
        self._readings[entity.id][entity] += 1
        self._triple_counts.setdefault((quote.chunk, entity.id), 0)
        if printed.casefold() not in PRONOUNS | SPEAKER:
            self._aliases[entity.id][printed] += 1
        merit = _merit(printed, quote, is_topic=(quote.chunk, entity.id) in self._topics)
        if merit > self._descriptions.get(entity.id, ((), None))[0]:
            self._descriptions[entity.id] = merit, quote
        return entity


def _merit(printed: str, quote: Quote, *, is_topic: bool) -> tuple[bool, ...]:
    """A plain sentence that opens with a name is the likeliest to say what it is."""
    text, position = quote.text, quote.text.lower().find(printed.lower())
    is_plain = len(text.split()) in _DESCRIBING_WORDS and text.endswith(".")
    return is_topic, is_plain, 0 <= position <= _AFTER_AN_ARTICLE, 0 <= position <= _EARLY


def _short_form(entity: Entity) -> str | None:
    """The id that other documents may know it by: "Mercury (planet)", "Costco Wholesale Corp."."""
    if entity.owner or entity.type not in ("title", "organization"):
        return None
    is_title = entity.type == "title"
    short = key(short_title(entity.name)) if is_title else " ".join(name_words(entity.name))
    return entity_id(short) if entity_id(short) != entity.id else None
