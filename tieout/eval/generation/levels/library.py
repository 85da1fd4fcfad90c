"""The documents as excerpts that can be quoted, and as summaries in clusters."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from tieout.answer.wording import whose
from tieout.domain.inventory import StoredDocument
from tieout.domain.knowledge import Quote, Statement
from tieout.eval.bench import Bench
from tieout.eval.generation.levels.rules import MOST_QUOTES
from tieout.graph.content import read_content
from tieout.ingest.enrich.passages import read_passages
from tieout.ingest.enrich.progress import Progress
from tieout.ingest.enrich.summaries.brief import Brief
from tieout.ingest.enrich.summaries.extractive import (
    Centrality,
    ExtractiveSummariser,
    content_words,
)

_SUMMARY_TOKENS = 600
_FEWEST_WORDS, _MOST_WORDS = 3, 60
_WORDS_OF_A_TOPIC = 6
_ENOUGH_SENTENCES = 20


@dataclass(frozen=True, slots=True)
class Excerpt:
    """A sentence, or a row of a table. `title` is its table's, or else its section's."""

    quote: Quote
    document: StoredDocument
    title: str
    is_a_row: bool

    @property
    def text(self) -> str:
        return self.quote.text

    @property
    def heading(self) -> str:
        period = self.document.profile.period
        parts = [whose(self.document), period.name if period else "", self.title]
        return ", ".join(filter(None, parts))


@dataclass(frozen=True, slots=True)
class Book:
    """A document's passages, each as its excerpts."""

    document: StoredDocument
    words: int
    passages: Sequence[Sequence[Excerpt]]


@dataclass(frozen=True, slots=True)
class Cluster:
    topic: str
    summaries: Sequence[Sequence[Excerpt]]


class Library:
    def __init__(self, bench: Bench, documents: Sequence[StoredDocument]) -> None:
        self._bench, progress = bench, Progress("Reading", len(documents))
        self.books = []
        for document in sorted(documents, key=lambda d: (whose(d), d.name)):
            if (book := self._book(document)).passages:
                self.books.append(book)
            progress.step()

    @cached_property
    def clusters(self) -> list[Cluster]:
        """The summaries are made here: with RAPTOR's own, the questions would favour it."""
        from tieout.ingest.enrich.clustering import soft_clusters

        summaries = list(map(_summary, self.books))
        if len(summaries) < 2:
            return [Cluster(_topic(summaries, summaries), summaries)] if summaries else []
        embed = self._bench.embedder().embed
        vectors = np.array([embed([e.text for e in own]).mean(axis=0) for own in summaries])
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        groups = soft_clusters(vectors, np.ones(len(vectors), np.intp), most_tokens=MOST_QUOTES)
        members = ([summaries[at] for at in group] for group in groups)
        return [Cluster(_topic(own, summaries), own) for own in members]

    def _book(self, document: StoredDocument) -> Book:
        content = read_content(self._bench.store.connection, document)
        passages = []
        for passage in read_passages(content):
            titles = [(passage.section, False)] * len(passage.sentences)
            titles += [(row.table.title, True) for row in passage.rows]
            every = (Excerpt(q, document, *t) for q, t in zip(passage.quotes, titles, strict=True))
            excerpts = list(filter(_is_worth_quoting, every))
            passages += [excerpts] * bool(excerpts)
        return Book(document, sum(len(chunk.text.split()) for chunk in content.chunks), passages)


def words_of(excerpts: Sequence[Excerpt]) -> frozenset[str]:
    return frozenset().union(*(content_words(excerpt.text) for excerpt in excerpts))


def _is_worth_quoting(excerpt: Excerpt) -> bool:
    fewest = 1 if excerpt.is_a_row else _FEWEST_WORDS
    return len(content_words(excerpt.text)) >= fewest and len(excerpt.text.split()) <= _MOST_WORDS


def _summary(book: Book) -> list[Excerpt]:
    """Of sentences, if it has enough: rows all share their headers' words, and would win."""
    every = [excerpt for passage in book.passages for excerpt in passage]
    prose = [excerpt for excerpt in every if not excerpt.is_a_row]
    chosen = prose if len(prose) >= _ENOUGH_SENTENCES else every
    excerpts = {Statement.quoting(excerpt.quote): excerpt for excerpt in chosen}
    ranked = Centrality(statement.text for statement in excerpts).ranked(list(excerpts))
    summary = ExtractiveSummariser().summary(Brief("cluster", "", ranked, _SUMMARY_TOKENS))
    return [excerpts[statement] for statement in summary.statements]


def _topic(members: Sequence[Sequence[Excerpt]], everyone: Sequence[Sequence[Excerpt]]) -> str:
    """The words that its summaries use most, and the others least."""
    own, spread = (
        Counter(word for summary in group for e in summary for word in content_words(e.text))
        for group in (members, everyone)
    )
    ranked = sorted(own, key=lambda word: (-(own[word] ** 2) / spread[word], word))
    return ", ".join(ranked[:_WORDS_OF_A_TOPIC])
