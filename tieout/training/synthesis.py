"""Questions made from a corpus's own graph, with no LLM.

They are not for people to read. Each takes a few words from its evidence and leaves out the name
that joins two hops, so that shared words alone cannot find all of it.
"""

import random
import re
from collections.abc import Callable, Iterator
from functools import lru_cache

import numpy as np

from tieout.eval.dataset import Gold, Question
from tieout.graph.projection.arrays import Flags, Indices, Projection
from tieout.retrievers.protocol import CorpusView
from tieout.text.sentences import sentences
from tieout.text.stems import plain_words, stems
from tieout.text.terms import spellings, terms

_TRIES_A_QUESTION = 30
_MOST_HOLDERS = 12
_OPENINGS = ("What is the", "What was the", "Who", "When did the", "Where is the", "Which", "How")
_CHANGES = ("Why did {} change", "What drove the change in {}", "What explains {}")
_INSTRUCTIONS = (
    *[""] * 4,
    "Give the figure in millions.",
    "Round it to one decimal place, and say where it is reported.",
    "I need it for a credit review, so please keep the answer short.",
    "If that is not disclosed, say so.",
)
_KEPT_WORD = 0.65
_YEAR = re.compile(r"\b(?:19|20)\d\d\b")

Draft = tuple[str, list[int]] | None


def synthesise(
    graph: Projection, corpus: CorpusView, is_usable: Flags, count: int, seed: int
) -> list[Question]:
    """At most `count`, whose evidence lies in the usable chunks."""
    writer = _Writer(graph, corpus, is_usable, random.Random(seed))
    questions: dict[str, Question] = {}
    for kind, (text, chunks) in writer.drafts(_TRIES_A_QUESTION * count):
        gold = tuple(dict.fromkeys(_gold(graph, chunk) for chunk in chunks))
        questions.setdefault(text, Question(f"{kind}:{len(questions)}", text, gold))
        if len(questions) == count:
            break
    return list(questions.values())


def _gold(graph: Projection, chunk: int) -> Gold:
    document = str(graph.documents[graph.document_of[chunk]])
    return Gold(document, int(graph.pages[graph.page_of[chunk]]))


class _Writer:
    def __init__(
        self, graph: Projection, corpus: CorpusView, is_usable: Flags, chance: random.Random
    ) -> None:
        self._graph, self._is_usable, self._chance = graph, is_usable, chance
        self._chunks: list[int] = np.flatnonzero(is_usable).tolist()

        @lru_cache(maxsize=4096)
        def text(node: int) -> str:
            return "".join(hit.text for hit in corpus.hits({graph.id_of(node): 0}))

        self._text = text

    def drafts(self, tries: int) -> Iterator[tuple[str, tuple[str, list[int]]]]:
        kinds: dict[str, tuple[int, Callable[[int], Draft]]] = {
            "fact": (2, self._fact),
            "path": (8, lambda chunk: self._path(chunk, hops=2)),
            "long path": (4, lambda chunk: self._path(chunk, hops=3)),
            "comparison": (1, self._comparison),
            "cell": (5, self._cell),
            "statement lines": (3, lambda _: self._statement_lines()),
            "cells across documents": (8, self._cells_across_documents),
            "explanation": (12, self._explanation),
        }
        weights = [weight for weight, _ in kinds.values()]
        if not self._chunks:
            return
        # A long report gets more questions than a short one, but not in proportion.
        documents = self._graph.document_of[self._chunks]
        starts = self._chance.choices(
            self._chunks, np.bincount(documents)[documents] ** -0.5, k=tries
        )
        for kind, start in zip(
            self._chance.choices(list(kinds), weights, k=tries), starts, strict=True
        ):
            if draft := kinds[kind][1](start):
                yield kind, draft

    def _fact(self, chunk: int) -> Draft:
        subject = self._subject(chunk)
        cue = self._cue(chunk, 3, 8, without=subject)
        return (f"{self._chance.choice(_OPENINGS)} {cue} of {subject}?", [chunk]) if cue else None

    def _path(self, first: int, hops: int) -> Draft:
        """Worded from the last hop back to the first, as "the capital of the country of X" is."""
        subject, chunks, cues, hidden = self._subject(first), [first], [], ""
        for _ in range(hops - 1):
            if not (step := self._step(chunks, hidden + subject)):
                return None
            name, following = step
            hidden += f"{name} "
            cues.append(self._cue(chunks[-1], 2, 5, near=name, without=hidden + subject))
            chunks.append(following)
        cues.append(self._cue(chunks[-1], 2, 6, without=hidden + subject))
        if not (subject and all(cues)):
            return None
        asked = " of the ".join(reversed(cues))
        return f"{self._chance.choice(_OPENINGS)} {asked} {subject}?", chunks

    def _comparison(self, first: int) -> Draft:
        graph = self._graph
        others = np.array(self._chance.sample(self._chunks, min(50, len(self._chunks))))
        others = others[graph.page_of[others] != graph.page_of[first]]
        if not len(others):
            return None
        second = int(others[np.argmax(graph.vectors[others] @ graph.vectors[first])])
        one, other = self._subject(first), self._subject(second)
        cue = self._cue(self._chance.choice([first, second]), 1, 4, without=f"{one} {other}")
        if not (one and other and cue) or one == other:
            return None
        form = self._chance.choice(("Are {1} and {2} both {0}?", "Which {0}, {1} or {2}?"))
        return form.format(cue, one, other), [first, second]

    def _cell(self, table: int) -> Draft:
        if not (label := self._row_label(table)):
            return None
        years = _YEAR.findall(self._text(table).partition("\n")[2])
        whose = self._source(table)
        whose = _YEAR.sub(self._chance.choice(years), whose) if years else whose
        return self._padded(f"What was the {label} of {whose}?"), [table]

    def _statement_lines(self) -> Draft:
        """One line item, or the two of a ratio, each in any of the glossary's wordings."""
        graph = self._graph
        statements = np.flatnonzero(graph.is_statement & self._is_usable)
        if not len(statements):
            return None
        first = self._shuffled(statements)[0]
        own = statements[graph.document_of[statements] == graph.document_of[first]]
        tables = [first, *self._shuffled(own)[: self._chance.randint(0, 1)]]
        if not all(labels := list(map(self._row_label, tables))):
            return None
        asked = " divided by ".join(self._chance.choice([t, *spellings(terms(t))]) for t in labels)
        return self._padded(f"What is {asked} for {self._source(first)}?"), tables

    def _cells_across_documents(self, table: int) -> Draft:
        graph = self._graph
        for entity in self._shuffled(graph.mentions.of(np.array([table]))[1][:, 0]):
            others = self._holders(entity)
            others = others[graph.document_of[others] != graph.document_of[table]]
            if len(others) and f"\n{self._text(entity)} |" in self._text(table):
                other = int(others[np.argmax(graph.vectors[others] @ graph.vectors[table])])
                sources = f"{self._source(table)} and {self._source(other)}"
                return f"How does {self._text(entity)} compare between {sources}?", [table, other]
        return None

    def _explanation(self, prose: int) -> Draft:
        _, linked = self._graph.explanations.of(np.array([prose]))
        tables = linked[(linked[:, 1] == 1) & self._is_usable[linked[:, 0]], 0]
        for table in self._shuffled(tables):
            if label := self._row_label(table, among=stems(self._text(prose))):
                asked = self._chance.choice(_CHANGES).format(label)
                return self._padded(f"{asked} at {self._source(prose)}?"), [prose, table]
        return None

    def _step(self, chunks: list[int], known: str) -> tuple[str, int] | None:
        """A name in the last chunk, and another chunk that has it: best one that is about it."""
        graph = self._graph
        entities = graph.mentions.of(np.array(chunks[-1:]))[1][:, 0]
        sizes = graph.holders.sizes(entities)
        is_telling = (sizes <= _MOST_HOLDERS) | (graph.topic_counts[entities] > 0)
        for entity in self._shuffled(entities[(sizes > 1) & is_telling]):
            others = self._holders(entity, int(graph.topic_counts[entity]) or None)
            others = others[~np.isin(graph.page_of[others], graph.page_of[chunks])]
            elsewhere = others[graph.document_of[others] != graph.document_of[chunks[-1]]]
            if len(others) and not stems(self._text(entity)) & stems(known):
                return self._text(entity), self._shuffled(elsewhere if len(elsewhere) else others)[
                    0
                ]
        return None

    def _holders(self, entity: int, most: int | None = None) -> Indices:
        chunks = self._graph.holders.of(np.array([entity]), most)[1][:, 0]
        return chunks[self._is_usable[chunks]]

    def _subject(self, chunk: int) -> str:
        """What it is about, or else one of its rarer names, and whose report it is from."""
        _, mentions = self._graph.mentions.of(np.array([chunk]))
        is_embedded = self._graph.vectors[mentions[:, 0]].any(axis=1)  # A figure is not.
        entities, is_topic = mentions[is_embedded].T
        if not len(entities):
            return ""
        if is_topic[0]:
            return self._text(int(entities[0])).partition(" (")[0]
        rarest = entities[np.argsort(self._graph.holders.sizes(entities), kind="stable")[:3]]
        return f"{self._text(self._shuffled(rarest)[0])} {self._source(chunk)}".strip()

    def _source(self, chunk: int) -> str:
        source, is_named, _ = self._text(chunk).partition("\n")[0].partition(" · ")
        return source if is_named else ""

    def _row_label(self, table: int, among: set[str] | None = None) -> str:
        rows = [line.split(" | ") for line in self._text(table).splitlines()]
        labels = [row[0] for row in rows if len(row) > 1 and re.search(r"\d", row[-1])]
        labels = [text for text in labels if stems(text) and stems(text) <= (among or stems(text))]
        return self._chance.choice(labels).lower() if labels else ""

    def _cue(self, chunk: int, fewest: int, most: int, *, near: str = "", without: str) -> str:
        """Some of the words of one sentence: those that lead up to the name, if it has one."""
        opening, _, body = self._text(chunk).partition("\n")
        found = [s for line in (body or opening).splitlines() for s in sentences(line)]
        leading = [s.partition(near)[0] for s in found if near and near in s]
        words = self._chance.choice(leading or found or [""]).split()
        hidden = stems(without)
        words = [w for w in words if plain_words(w) and not stems(w) & hidden]
        # Questions name one thing, and describe the rest.
        words = [w.strip(',.;:()"') for w in words if w.islower() or self._chance.random() < 0.3]
        words = [w for w in words if self._chance.random() < _KEPT_WORD]
        size = self._chance.randint(fewest, most)
        start = len(words) - size if leading else self._chance.randint(0, max(0, len(words) - size))
        cue = " ".join(words[max(0, start) :][:size])
        return cue if stems(cue) else ""

    def _padded(self, question: str) -> str:
        """People add how they want the answer, which the evidence need not match."""
        return f"{question} {self._chance.choice(_INSTRUCTIONS)}".strip()

    def _shuffled(self, nodes: Indices) -> list[int]:
        return self._chance.sample(nodes.tolist(), len(nodes))
