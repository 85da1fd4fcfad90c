"""Which excerpts the model is shown for a question of each level.

Related ones are found by their words and not by a search, so that no retriever is favoured.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import cycle
from random import Random
from typing import TypeVar

from tieout.eval.generation.levels.library import Book, Cluster, Excerpt, Library, words_of
from tieout.eval.generation.levels.rules import Rule
from tieout.text.figures import figures_in

Item = TypeVar("Item")
Group = Sequence[Excerpt]

# FinDoc-RAG's short documents have 2,400 words on average, and its long ones 12,000.
SHORT_WORDS = 5000
_TRIES_FOR_A_FIGURE = 4
_PASSAGES_COMPARED = 400
_OF_A_PASSAGE, _BESIDE_OTHERS = 8, 3
_LACKS = {
    "short": f"no document has under {SHORT_WORDS:,} words",
    "long": f"no document has {SHORT_WORDS:,} words",
    "any": "no document has a sentence or a row",
    "sections": "no document has two sections",
    "documents": "it needs two documents",
}


@dataclass(frozen=True, slots=True)
class Material:
    """Each group is from one document. `brief` are lines that go before the excerpts."""

    rule: Rule
    groups: Sequence[Group]
    brief: Sequence[str] = ()

    @property
    def excerpts(self) -> list[Excerpt]:
        return [excerpt for group in self.groups for excerpt in group]


class Picker:
    """A level goes through all its documents or clusters before it comes back to one."""

    def __init__(self, library: Library, personas: Sequence[str], random: Random) -> None:
        self._library, self._random, self._personas = library, random, cycle(personas)
        self._books: dict[Rule, Iterator[Book]] = {}
        self._clusters: dict[Rule, Iterator[Cluster]] = {}
        self._used: set[Excerpt] = set()

    def lack_for(self, rule: Rule) -> str | None:
        if rule.basis != "summaries":
            return None if self._books_for(rule) else _LACKS[rule.basis]
        lack = f"no cluster has {rule.least_documents or 2} documents"
        return None if self._clusters_for(rule) else lack

    def material(self, rule: Rule) -> Material:
        if rule.basis == "summaries":
            turns = self._clusters.setdefault(rule, self._in_turn(self._clusters_for(rule)))
            return self._of_summaries(rule, next(turns))
        book = next(self._books.setdefault(rule, self._in_turn(self._books_for(rule))))
        prose = [own for own in book.passages if rule.has_a_persona and not own[0].is_a_row]
        passage = self._unused(prose or book.passages)[:_OF_A_PASSAGE]
        if rule.basis == "sections":
            others = [own for own in book.passages if own[0].title != passage[0].title]
        elif rule.basis == "documents":
            others = [
                p for other in self._library.books if other is not book for p in other.passages
            ]
        else:
            brief = [f"Asked by: {next(self._personas)}"] if rule.has_a_persona else []
            return Material(rule, [passage], brief)
        related = _nearest(passage, self._some(others, _PASSAGES_COMPARED))[0]
        return Material(rule, [_near(passage, related), _near(related, passage)])

    def _of_summaries(self, rule: Rule, cluster: Cluster) -> Material:
        first, *others = self._some(cluster.summaries, rule.shown or len(cluster.summaries))
        seed = self._unused([[excerpt] for excerpt in first])
        groups = [[*seed, *_near([e for e in first if e not in seed], seed)[:-1]]]
        groups += [_near(summary, seed) for summary in others]
        brief = [f"Topic: {cluster.topic}"] * ("generate-topic" in rule.prompts)
        # Each has a heading of its own, as a summary's excerpts come from many sections.
        return Material(rule, [[excerpt] for group in groups for excerpt in group], brief)

    def _books_for(self, rule: Rule) -> list[Book]:
        books = self._library.books
        fits = {
            "short": lambda book: book.words < SHORT_WORDS,
            "long": lambda book: book.words >= SHORT_WORDS,
            "any": lambda _: True,
            "sections": lambda book: len({own[0].title for own in book.passages}) > 1,
            "documents": lambda _: len(books) > 1,
        }
        return list(filter(fits[rule.basis], books))

    def _clusters_for(self, rule: Rule) -> list[Cluster]:
        least = rule.least_documents or 2
        return [cluster for cluster in self._library.clusters if len(cluster.summaries) >= least]

    def _unused(self, groups: Sequence[Group]) -> Group:
        """Mostly one with a figure, as much of a report is legal wording."""
        fresh = [group for group in groups if group[0] not in self._used] or groups
        tried = self._some(fresh, _TRIES_FOR_A_FIGURE)
        chosen = max(tried, key=lambda group: any(figures_in(excerpt.text) for excerpt in group))
        self._used.add(chosen[0])
        return chosen

    def _some(self, items: Sequence[Item], most: int) -> list[Item]:
        return self._random.sample(items, min(most, len(items)))

    def _in_turn(self, items: Sequence[Item]) -> Iterator[Item]:
        yield from cycle(self._some(items, len(items)))


def _nearest(to: Group, among: Iterable[Group]) -> list[Group]:
    """One that repeats an excerpt comes last: with it, one source would do for any answer."""
    words, texts = words_of(to), {excerpt.text for excerpt in to}

    def merit(group: Group) -> tuple[bool, float]:
        own = words_of(group)
        return texts.isdisjoint(e.text for e in group), len(words & own) / len(words | own)

    return sorted(among, key=merit, reverse=True)


def _near(excerpts: Group, to: Group) -> list[Excerpt]:
    return [excerpt for (excerpt,) in _nearest(to, ([e] for e in excerpts))[:_BESIDE_OTHERS]]
